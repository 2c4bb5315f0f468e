"""The GM's buttons: what one combatant may do to another now, with the modifiers and the odds."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from encounter.analysis.odds import chance
from encounter.commands import VERBS, Act, Command, Free, Ruling
from encounter.errors import Refused
from encounter.events import Event
from encounter.model.state import Combatant, State
from encounter.rulebook import Rules
from encounter.rules import preview
from encounter.rules.decide import Preview
from encounter.rules.engine.planning import Plan
from encounter.rules.schedulers import scheduler_now
from encounter.story.narration import weapon_name
from encounter.views import status
from encounter.views.choices import if_legal, values_for
from encounter.views.manual import rows_in
from encounter.web.forms import Field, command_from, field_for
from encounter.wording.language import term

_MOVES = rows_in(Act) + rows_in(Free)
_FLOW = [VERBS[verb] for verb in ("start", "next", "resolve")]

OPTIONS = {p.name: p for row in reversed(_MOVES) for p in row.params if p.place != "word"}
_ROLLS = list(dict.fromkeys(purpose for row in _MOVES for purpose in row.rolls))


class Button(NamedTuple):
    """`fields` make the command, together with whatever options and dice the GM has filled in."""

    row: type[Command]
    fields: dict[str, str]
    detail: str = ""
    plan: Plan | None = None
    chance: str = ""


class Panel(NamedTuple):
    """`why_not` is the reason when there is no action to take."""

    actor: str
    target: str | None
    names: tuple[str, ...]
    undeclared: list[str] | None
    contests: list[Button]
    others: list[Button]
    free: list[Button]
    why_not: str
    options: list[Field]
    rolls: list[str]
    rulings: list[type[Command]]


def flow(state: State, rules: Rules) -> list[type[Command]]:
    """The commands that move the fight on: start, next or resolve, and end once it is decided."""
    rows = (*_FLOW, VERBS["end"]) if status.verdict(state, rules) else _FLOW
    return [row for row in rows if if_legal(state, rules, row())]


def panel(
    state: State,
    rules: Rules,
    actor: str | None,
    target: str | None,
    options: Iterable[tuple[str, str]],
    lately: Iterable[Event] = (),
) -> Panel | None:
    """An actor or a target who isn't here gives way to the likeliest. `lately` runs backwards."""
    if not state.combatants:
        return None
    undeclared = status.yet_to_declare(state, rules)
    if actor is None or actor not in state.combatants:
        actor = state.turn or next(iter(undeclared), state.order[0])
    if target == actor or target not in state.combatants:
        target = _likeliest_target(state, state.combatants[actor], lately)
    buttons, refusals = [], Counter[str]()
    for row in _MOVES:
        for fields, detail in _variants(state, rules, row, actor, target):
            try:
                legal = preview(state, command_from(row, dict(options) | fields, rules), rules)
            except Refused as refusal:
                refusals[str(refusal)] += 1
            else:
                buttons.append(_button(legal, fields, detail, target, rules))
    acts = [button for button in buttons if issubclass(button.row, Act)]
    contests = [button for button in acts if button.plan]
    return Panel(
        actor,
        target,
        state.order,
        scheduler_now(state, rules).awaited(state, rules),
        contests,
        [button for button in acts if not button.plan],
        [button for button in buttons if issubclass(button.row, Free)],
        refusals.most_common(1)[0][0] if target and refusals and not contests else "",
        [
            field_for(param, state, rules, actor, target if param.name == "weapon" else None)
            for param in OPTIONS.values()
        ],
        _ROLLS,
        [row for row in rows_in(Ruling) if row not in _FLOW or (row.params and not state.round)],
    )


def _likeliest_target(state: State, one: Combatant, lately: Iterable[Event]) -> str | None:
    """Someone they deal with, by choice their last target; or else an enemy still standing."""
    theirs = (it.target for event in lately for it in event.actions if it.actor == one.name)
    last = next(filter(None, theirs), None) if len(one.contacts) + bool(one.aim) > 1 else None
    again = last if last in (*one.contacts, one.aim) else None
    tied = (one.holding, one.held_by, one.focus, again, *one.contacts, one.aim, *one.aimed_by)
    others = [state.combatants[name] for name in state.order if name != one.name]
    others.sort(key=lambda other: (other.side == one.side, other.life != "alive"))
    return next(filter(None, (*tied, *(other.name for other in others))), None)


def _variants(
    state: State, rules: Rules, row: type[Command], actor: str, target: str | None
) -> Iterator[tuple[dict[str, str], str]]:
    """A verb with each first word worth offering, and how that word reads."""
    fields = {"verb": row.verb, "actor": actor}
    first = next((param for param in row.params if param.place == "word"), None)
    if first is None or (first.kind == "combatant" and not first.required):
        yield fields, ""
    elif first.kind == "combatant":
        if target:
            yield fields | {first.name: target}, ""
        yield from ((fields | {first.name: word}, term(word)) for word in first.choices)
    else:
        for word in values_for(state, rules, first, actor):
            yield fields | {first.name: word}, weapon_name(word)


def _button(
    legal: Preview, fields: dict[str, str], detail: str, target: str | None, rules: Rules
) -> Button:
    row, plan, move = VERBS[legal.command.verb], legal.plan, legal.move
    if plan and move:
        weapon = move.contest.weapon
        other = move.target_name if move.target_name != target else None
        detail = other or (weapon_name(weapon.name) if weapon else detail)
    return Button(row, fields, detail, plan, _percent(chance(legal, rules)))


def _percent(share: float | None) -> str:
    """To the whole number, without making the unlikely impossible or the likely certain."""
    if share is None:
        return ""
    return "<1%" if 0 < share < 0.01 else ">99%" if 0.99 < share < 1 else f"{share:.0%}"
