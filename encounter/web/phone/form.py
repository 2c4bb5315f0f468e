"""The options that a phone offers for one action. Each is a piece of the command's line."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from encounter.commands import Command, Use
from encounter.errors import Refused
from encounter.grammar.params import Param
from encounter.model.lists import labelled
from encounter.model.state import Combatant
from encounter.rulebook import Rules
from encounter.rules.engine.pools import cost_range
from encounter.seats import Seat
from encounter.seats.permission import players_params
from encounter.views.players import SeenState
from encounter.views.status import is_down
from encounter.wording.language import term, thing, weapon_label

_MOST_POINTS = 10
_SETTLED = ("fast", "extra", "swap")  # the default, and those that a choice has if it needs them


class Option(NamedTuple):
    text: str
    label: str
    is_chosen: bool = False


class Field(NamedTuple):
    """`control` is `several`, `one` (needed), `maybe` (one or none) or `number`."""

    param: Param
    control: str
    options: list[Option]


def foes_first(view: SeenState) -> list[str]:
    """The likeliest targets lead: other sides, and of them those who are still up."""
    everyone = view.combatants
    return sorted(
        everyone, key=lambda it: (isinstance(everyone[it], Combatant), is_down(everyone[it]))
    )


def form_for(seat: Seat, rules: Rules, command: Command) -> tuple[Command, list[Field]]:
    """The part of a legal command that stays, and the fields for the rest."""
    me = seat.state.combatants.get(command.actor or "")
    if not isinstance(me, Combatant):
        return command, []
    fields = []
    for param in players_params(type(command)):
        if isinstance(command, Use) and param.name == "targets":
            fields += _targets(seat, me, command, param)
        elif param.name == "metres":
            fields.append(Field(param, "number", []))
        elif param.place != "word" and param.name not in (*_SETTLED, *command.options):
            legal = list(_legal(seat, command, param, _values(seat, rules, me, command, param)))
            if legal[param.kind == "weapon" :]:  # one weapon is no choice
                fields.append(Field(param, "several" if param.kind == "flag" else "maybe", legal))
    kept = {key: value for key, value in command.options.items() if key != "targets"}
    return command.of(command.actor, kept), fields


def _targets(seat: Seat, me: Combatant, command: Use, param: Param) -> list[Field]:
    reach, chosen = me.powers[command.power].targets, command.targets or (me.name,)
    if reach == "self":
        return []
    view = seat.state
    living = (name for name in foes_first(view) if view.combatants[name].life != "dead")
    options = [Option(param.write((it,), command.reserved), it, it in chosen) for it in living]
    return [Field(param, "one" if reach == "1" else "several", options)]


def _values(
    seat: Seat, rules: Rules, me: Combatant, command: Command, param: Param
) -> Iterable[tuple[object, str]]:
    if param.kind == "flag":
        return [(True, term(param.name))]
    if param.kind == "weapon":
        owner = seat.state.combatants[command.target or me.name] if param.name == "weapon" else me
        return [(name, weapon_label(name)) for name in owner.weapons]
    if param.name == "boost":
        pools = ((pool, range(1, min(left, _MOST_POINTS) + 1)) for pool, left in me.pools.items())
        return [(((pool, n),), f"{term(pool)} +{n}") for pool, points in pools for n in points]
    if isinstance(command, Use) and param.name == "spend":
        costs = (cost_range(amount) for _pool, amount in labelled(me.powers[command.power].cost))
        return [(n, str(n)) for points in costs if points[1:] for n in points[: 3 * _MOST_POINTS]]
    shape = seat.state.combatants[command.target].shape if command.target else None
    locations = rules.locations_of(shape) if param.kind == "location" else ()
    return [(word, thing(word)) for word in locations]


def _legal(
    seat: Seat, command: Command, param: Param, values: Iterable[tuple[object, str]]
) -> Iterator[Option]:
    for value, label in values:
        try:
            seat.preview(command.of(command.actor, command.options | {param.name: value}))
        except Refused:
            continue
        yield Option(param.write(value, command.reserved), label)
