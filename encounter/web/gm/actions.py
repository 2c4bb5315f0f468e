"""The GM's panel: who acts and on whom, and which actions go where on it."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from encounter.commands import VERBS, Act, Command, Free
from encounter.events import Event
from encounter.model.state import Combatant, State
from encounter.rulebook import Rules
from encounter.rules.engine.pools import can_boost
from encounter.rules.engine.victory import last_standing
from encounter.rules.schedulers import scheduler_now
from encounter.rules.schedulers.order import owed
from encounter.views import status
from encounter.views.choices import groups_in, if_legal, values_for
from encounter.views.manual import rows_in
from encounter.web.fields import Field, die_field, field_for, offers
from encounter.web.form_words import spoken
from encounter.web.forms import DIE
from encounter.web.gm.buttons import Button, ButtonMaker
from encounter.wording.language import _, term
from encounter.wording.spelling import same_side

_MOVES = rows_in(Act) + rows_in(Free)
_FLOW = [VERBS[verb] for verb in ("start", "next", "resolve")]

# These keep their places, and say why not. The pressing ones appear when they can be done.
_LIKELY = ("attack", "shoot", "hurl", "punch", "kick", "grapple")
_TURN = ("move", "recover", "ready")
_RARE = ("charge", "push", "trip", "disarm")
_HOLDS = ("escape", "pin", "choke", "throw", "release")
_PRESSING = (*_HOLDS, "stabilise", "stand", "reload", "draw", "sheathe", "pickup", "wait")
_PLACED = (*_LIKELY, *_TURN, *_RARE, *_PRESSING, "use", "delay")

OPTIONS = {
    param.name: param
    for row in reversed(_MOVES)
    for param in row.params
    if param.place != "word" and param.name != "swap"
}
_FIRST_OPTIONS = ("with", "aim", "mod", "roll", "vs", "strong", "extra", "force")
_ROLLS = list(dict.fromkeys(purpose for row in _MOVES for purpose in row.rolls))
_OWN_DICE = ("roll", "location", "wound", "damage")
_MOST_GROUPS = 8


class Panel(NamedTuple):
    """`picked` are all the targets, and `target` is the one for an action that takes only one."""

    actor: str
    target: str | None
    picked: tuple[str, ...]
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

    @property
    def why_not(self) -> str:
        """The one reason, when it is the same for all of the likely actions."""
        reasons = {it.refusal.message if it.refusal else "" for it in self.likely}
        return reasons.pop() if len(reasons) == 1 else ""


def flow(state: State, rules: Rules) -> list[type[Command]]:
    """The command that moves the fight on, if any can: start, next or resolve."""
    return [row for row in _FLOW if if_legal(state, rules, row())]


def all_down(state: State) -> str:
    """A hint for rules that let the dying fight on, under which no one has won yet."""
    side = last_standing(state) if state.round or state.ended else None
    return _("Only {side} still stands: the rest are down.", side=side) if side else ""


def panel(
    state: State,
    rules: Rules,
    actor: str | None,
    picked: Iterable[str],
    options: Iterable[tuple[str, str]],
    lately: Iterable[Event] = (),
) -> Panel | None:
    """An actor or a target who isn't here gives way to the likeliest. `lately` runs backwards."""
    if not state.combatants:
        return None
    if actor is None or actor not in state.combatants:
        actor = state.turn or next(iter(status.yet_to_declare(state, rules)), _fittest(state))
    one = state.combatants[actor]
    picked = tuple(dict.fromkeys(name for name in picked if name in state.combatants))
    target = next((name for name in picked if name != actor), None)
    target = target or _likeliest_target(state, one, lately)
    picked = picked or (target or actor,)
    maker, whom = ButtonMaker(state, rules, actor, dict(options)), target or actor
    others = [row.verb for row in _MOVES if row.verb not in _PLACED]
    fields = _options(state, rules, one, target)
    first = [fields.pop(key) for key in (*_FIRST_OPTIONS, *_boosts(rules, one)) if key in fields]
    return Panel(
        actor,
        target,
        picked,
        state.order,
        _groups(state),
        scheduler_now(state, rules).awaited(state, rules),
        [maker.button(verb, in_full=True, target=whom) for verb in _LIKELY],
        [maker.power(power, picked) for power in one.powers.values()],
        [maker.button(verb) for verb in _TURN],
        _delay(maker, [whom, *owed(state)]) if state.turn else None,
        _legal(maker, _PRESSING, target),
        [maker.button(verb, target=whom) for verb in _RARE],
        _legal(maker, others, target),
        first,
        [*fields.values()],
    )


def _delay(maker: ButtonMaker, names: list[str]) -> Button:
    """Until after the last of them for whom it is legal."""
    buttons = (maker.button("delay", target=name) for name in reversed(names))
    return next((it for it in buttons if not it.refusal), maker.button("delay", target=names[-1]))


def _fittest(state: State) -> str:
    """The first who isn't down and, once the fight is over, is of the party."""

    def unfitness(name: str) -> tuple[bool, bool]:
        one = state.combatants[name]
        return status.is_down(one), state.ended and not same_side(one.side, "party")

    return min(state.order, key=unfitness)


def _likeliest_target(state: State, one: Combatant, lately: Iterable[Event]) -> str | None:
    """Someone they deal with, by choice their last target; or else an enemy still standing."""
    theirs = (it.target for event in lately for it in event.actions if it.actor == one.name)
    last = next(filter(None, theirs), None) if len(one.contacts) + bool(one.aim) > 1 else None
    again = last if last in (*one.contacts, one.aim) else None
    tied = (one.holding, one.held_by, one.focus, again, *one.contacts, one.aim, *one.aimed_by)
    others = [state.combatants[name] for name in state.order if name != one.name]
    others.sort(key=lambda other: (other.side == one.side, other.life != "alive"))
    return next(filter(None, (*tied, *(other.name for other in others))), None)


def _groups(state: State) -> dict[str, list[str]]:
    """Sides and numbered groups to pick at once, without their dead, and no two the same."""
    found: dict[tuple[str, ...], str] = {}
    for word, names in groups_in(state).items():
        living = tuple(name for name in names if state.combatants[name].life != "dead")
        found.setdefault(living, _("Everyone") if word == "all" else word.removeprefix("@"))
    groups = [(word, [*names]) for names, word in found.items() if names[1:]]
    return dict(groups[:_MOST_GROUPS])


def _legal(maker: ButtonMaker, verbs: Iterable[str], target: str | None) -> list[Button]:
    buttons = (button for verb in verbs for button in _variants(maker, verb, target))
    return [button for button in buttons if not button.refusal]


def _variants(maker: ButtonMaker, verb: str, target: str | None) -> Iterator[Button]:
    """A verb with each first word worth offering."""
    first = VERBS[verb].first_word
    if verb == "stabilise":
        dying = (one.name for one in maker.state.combatants.values() if one.life == "dying")
        yield from (maker.button(verb, name, target=name) for name in dying)
    elif first is None or (first.kind == "combatant" and not first.required):
        yield maker.button(verb)
    elif first.kind == "combatant":
        whom = [(target, target)] if target else []
        for word, detail in (*whom, *offers(first.choices)):
            yield maker.button(verb, detail, in_full=False, **{first.name: word})
    else:
        for word in values_for(maker.state, maker.rules, first, maker.actor):
            button = maker.button(verb, spoken(word), in_full=False, **{first.name: word})
            if verb == "draw" and button.refusal and button.refusal.code == "hands-full":
                button = maker.button(verb, button.detail, weapon=word, swap="true")
                button = button._replace(label=_("Swap to"))
            yield button


def _boosts(rules: Rules, one: Combatant, key: str = "boost") -> dict[str, str]:
    return {f"{key}:{it}": it for it, left in one.pools.items() if left and can_boost(rules, it)}


def _options(state: State, rules: Rules, one: Combatant, target: str | None) -> dict[str, Field]:
    """What may go with an action. Those that this actor or these rules can't use are left out."""
    fields = {}
    for key, param in OPTIONS.items():
        owner = None if key == "weapon" else one.name
        field = field_for(param, state, rules, "", owner, None if key == "with" else target)
        fields[key] = field._replace(widget="select") if key == "range" else field
    at_hand = (it.name for it in one.weapons.values() if it.hand or not it.hands)
    fields["with"] = fields["with"]._replace(offered=offers(at_hand))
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
    return die_field(purpose)._replace(name=DIE + purpose, hint=hint)
