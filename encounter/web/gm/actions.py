"""The GM's panel: who acts and on whom, and which actions go where on it."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain, tee
from typing import NamedTuple

from encounter.commands import VERBS, Act, Charge, Command, Free
from encounter.events import Event
from encounter.model.state import Combatant, State
from encounter.offers.fields import Field, die_field, field_for, with_labels
from encounter.offers.filling import command_from, texts_of
from encounter.offers.legality import if_legal
from encounter.offers.listing import Offer, likeliest_target, offers
from encounter.offers.values import begin, groups_in
from encounter.rulebook import Rules
from encounter.rules.decide import Preview, preview
from encounter.rules.engine.pools import can_boost
from encounter.rules.engine.victory import last_standing
from encounter.rules.schedulers import scheduler_now
from encounter.rules.schedulers.order import owed
from encounter.views import status
from encounter.views.manual import rows_in
from encounter.web.gm.buttons import RARE, Button, button
from encounter.web.table.map_handling import without_targets
from encounter.wording.language import _, side_name, term
from encounter.wording.spelling import same_side

_MOVES = rows_in(Act) + rows_in(Free)
_FLOW = [VERBS[verb] for verb in ("start", "next", "resolve")]

# These actions always have a button, which says why if the action is refused.
_LIKELY = ("attack", "shoot", "hurl", "punch", "kick", "grapple")
_TURN = ("move", "recover", "ready")
# These actions have a button only while they are legal.
_HOLDS = ("escape", "pin", "choke", "throw", "release")
_FIRST_AID = ("stabilise", "treat")
_PRESSING = (*_HOLDS, *_FIRST_AID, "stand", "reload", "draw", "sheathe", "pickup", "wait")
_PLACED = (*_LIKELY, *_TURN, *RARE, *_PRESSING, "use", "delay")

OPTIONS = {
    param.name: row
    for row in reversed(_MOVES)
    for param in row.params
    if param.place != "word" and param.name not in ("swap", "each")
}
_FIRST_OPTIONS = ("with", "aim", "mod", "roll", "vs", "strong", "extra", "force")
_ROLLS = list(dict.fromkeys(purpose for row in _MOVES for purpose in row.rolls))
_OWN_DICE = ("roll", "location", "wound", "damage")
_MOST_GROUPS = 8


class Panel(NamedTuple):
    """The GM's action buttons. `picked` is the `ticked` targets, or a default if none is ticked.

    `untaken` maps each verb to the options that the GM filled in but that the verb doesn't accept.
    A power that can't be aimed has its own entry, as `use bomb`.
    """

    actor: str
    target: str | None
    picked: tuple[str, ...]
    ticked: tuple[str, ...]
    names: tuple[str, ...]
    groups: dict[str, list[str]]
    undeclared: list[str] | None
    likely: list[Button]
    powers: list[Button]
    turn: list[Button]
    delay: Button | None
    pressing: list[Button]
    rare: list[Button]
    others: list[Button]
    options: list[Field]
    more_options: list[Field]
    untaken: dict[str, list[str]]
    judge: Callable[[Command], Preview]  # previews a command with the GM's chosen options

    @property
    def why_not(self) -> str:
        """The refusal message shared by all the buttons in `likely`, or "" if there is none."""
        reasons = {it.refusal.message if it.refusal else "" for it in self.likely}
        return reasons.pop() if len(reasons) == 1 else ""


def flow(state: State, rules: Rules) -> list[type[Command]]:
    """The command that moves the fight on, if any can: start, next or resolve."""
    return [row for row in _FLOW if if_legal(state, rules, row())]


def all_down(state: State) -> str:
    """A notice that only one side has anyone who is conscious and not dying, or else ""."""
    side = last_standing(state) if state.round or state.ended else None
    return _("Only {side} still stands: the rest are down.", side=side_name(side)) if side else ""


def panel(
    state: State,
    rules: Rules,
    actor: str | None,
    picked: Iterable[str],
    options: Iterable[tuple[str, str]],
    lately: Iterable[Event] = (),
    guess: str = "",
) -> Panel | None:
    if not state.combatants:
        return None
    if actor is None or actor not in state.combatants:
        actor = state.turn or next(iter(status.yet_to_declare(state, rules)), _fittest(state))
    one = state.combatants[actor]
    ticked = tuple(dict.fromkeys(name for name in picked if name in state.combatants))
    kept = [guess] * (guess in state.combatants and not status.is_down(state.combatants[guess]))
    target = next((name for name in (*ticked, *kept) if name != actor), None)
    target = target or likeliest_target(state, one, lately)
    picked = ticked or (target or actor,)
    filled, whom, targets = dict(options), [target or actor], [target] if target else []
    dying = [it.name for it in state.combatants.values() if it.life == "dying"]
    unaimable = [name for name, power in one.powers.items() if not power.aimable]

    def judge(command: Command) -> Preview:
        whole = command_from(filled | texts_of(command), rules) if filled else command
        if "aim" in whole.options and command.options.get("power") in unaimable:
            whole = command_from(filled | texts_of(command) | {"aim": ""}, rules)
        return preview(state, whole, rules)

    def listed(verbs: Iterable[str], names: list[str]) -> Iterator[Offer[Preview]]:
        for verb in verbs:
            at = dying if verb == "stabilise" else names
            rows, weapon = [VERBS[verb]], filled.get("with")
            yield from offers(state, rules, one.name, judge, rows, at, group=picked, weapon=weapon)

    def tiles(*verbs: str) -> list[Button]:
        unaimed = (without_targets(it, one, judge) for it in listed(verbs, whom))
        return [button(state, rules, it, is_tile=True) for it in unaimed]

    def legal(verbs: Iterable[str]) -> list[Button]:
        return [button(state, rules, it) for it in listed(verbs, targets) if it.answer]

    # Offer the first legal delay, or else the first refused one, which says why.
    why_not, delays = tee(listed(["delay"], [*whom, *owed(state)][::-1] if state.turn else []))
    delay = next(chain((it for it in delays if it.answer), why_not), None)
    fields = _options(state, rules, one, target)
    first = [fields.pop(key) for key in (*_FIRST_OPTIONS, *_boosts(rules, one)) if key in fields]
    likely, pressing, rare = tiles(*_LIKELY), legal(_PRESSING), tiles(*RARE)
    usual = {it.fields.get("with", "punch") for it in rare if it.verb == "charge"}
    blows = (it for it in Charge.keys["with"].choices if it not in usual)
    unarmed = chain.from_iterable(
        offers(state, rules, one.name, judge, [Charge], whom, weapon=it) for it in blows
    )
    # The target is out of reach, so show the charge among the main buttons.
    if any(it.refusal and it.refusal.code == "too-far" for it in likely):
        pressing += [it for it in rare if it.verb == "charge" and it.plan]
        rare = [it for it in rare if it not in pressing]
    return Panel(
        actor,
        target,
        picked,
        ticked,
        state.order,
        _groups(state),
        scheduler_now(state, rules).awaited(state, rules),
        likely,
        tiles("use"),
        [button(state, rules, it) for it in listed(_TURN, whom)],
        button(state, rules, delay) if delay else None,
        pressing,
        rare + [button(state, rules, it, is_tile=True) for it in unarmed if it.answer],
        legal(row.verb for row in _MOVES if row.verb not in _PLACED),
        first,
        [*fields.values()],
        {row.verb: left for row in _MOVES if (left := _untaken(row, filled))}
        | {f"use {name}": [*_untaken(VERBS["use"], filled), "aim"] for name in unaimable},
        judge,
    )


def _untaken(row: type[Command], filled: Iterable[str]) -> list[str]:
    names = dict.fromkeys([*filled, "at"])  # the page always sends `at`: the step being viewed
    return sorted(name for name in names if name.partition(":")[0] not in row.keys)


def _fittest(state: State) -> str:
    def unfitness(name: str) -> tuple[bool, bool]:
        one = state.combatants[name]
        return status.is_down(one), state.ended and not same_side(one.side, "party")

    return min(state.order, key=unfitness)


def _groups(state: State) -> dict[str, list[str]]:
    """The living members of each side and group (`Wolf*`), by label, omitting duplicate lists."""
    found: dict[tuple[str, ...], str] = {}
    for word, names in groups_in(state).items():
        living = tuple(name for name in names if state.combatants[name].life != "dead")
        title = _("Everyone") if word == "all" else side_name(word.removeprefix("@"))
        found.setdefault(living, title)
    groups = [(word, [*names]) for names, word in found.items() if names[1:]]
    return dict(groups[:_MOST_GROUPS])


def _boosts(rules: Rules, one: Combatant, key: str = "boost") -> dict[str, str]:
    return {f"{key}:{it}": it for it, left in one.pools.items() if left and can_boost(rules, it)}


def _options(state: State, rules: Rules, one: Combatant, target: str | None) -> dict[str, Field]:
    """The option fields of the panel, less those that this actor or these rules can't use."""
    fields = {
        key: field_for(state, rules, begin(row, one.name, target), row.keys[key])
        for key, row in OPTIONS.items()
    }
    fields["range"] = fields["range"]._replace(widget="select")
    at_hand = (it.name for it in one.weapons.values() if it.hand or not it.hands)
    fields["with"] = fields["with"]._replace(offered=with_labels(at_hand))
    fields["weapon"] = fields["weapon"]._replace(label=_("Disarm them of"))
    del fields["spend"]
    if not rules.stamina.extra_actions:
        del fields["extra"]
    for key, spender in (("boost", one), ("vs-boost", state.combatants.get(target or ""))):
        whole = fields.pop(key)
        for name, pool in _boosts(rules, spender, key).items() if spender else ():
            fields[name] = Field(name, f"{whole.label} ({term(pool)})", hint=whole.hint, least=1)
    rollers = dict.fromkeys(_OWN_DICE, one) | {"vs": state.combatants.get(target or "")}
    return fields | {it: _die(it, rollers.get(it)) for it in _ROLLS}


def _die(purpose: str, roller: Combatant | None) -> Field:
    is_real = roller and roller.dice == "table"
    hint = _("A real die from the table. Left blank, it is asked for.") if is_real else ""
    return die_field(purpose)._replace(hint=hint)
