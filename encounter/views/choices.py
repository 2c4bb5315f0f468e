"""What can be done right now: the commands behind completions and buttons.

Nothing here knows a rule. Each candidate is put to the rules themselves, through `preview`.
"""

from collections.abc import Iterator

from encounter.commands import VERBS, Command, table
from encounter.commands.params import ALL, Param
from encounter.errors import Refused
from encounter.model.state import STATS, State
from encounter.rulebook import Rules
from encounter.rules import preview
from encounter.rules.decide import Preview
from encounter.rules.planning import POINT_BLANK


def if_legal(state: State, rules: Rules, command: Command) -> Preview | None:
    try:
        return preview(state, command, rules)
    except Refused:
        return None


def candidates(state: State, rules: Rules, row: type[Command], actor: str) -> Iterator[Command]:
    """One verb, with each value that its first word could have."""
    first = next((param for param in row.params if param.place == "word"), None)
    if first is None:
        yield row.of(actor, {})
        return
    for value in values_for(state, rules, first, actor):
        word = ALL if value == "all" and value not in state.combatants else value
        yield row.of(actor, {first.name: (word,) if first.many else word})


def legal_moves(state: State, rules: Rules, actor: str) -> list[Preview]:
    """Every action and free choice open to a combatant, in the order of the table of commands."""
    rows = [row for row in VERBS.values() if issubclass(row, table.Act | table.Free)]
    commands = (command for row in rows for command in candidates(state, rules, row, actor))
    return [legal for command in commands if (legal := if_legal(state, rules, command))]


def values_for(
    state: State, rules: Rules, param: Param, actor: str | None, target: str | None = None
) -> list[str]:
    """The values worth offering for a parameter. Empty where it takes a number or free text."""
    people = [one for name in (actor, target) if (one := state.combatants.get(name or ""))]
    by_kind = {
        "combatant": lambda: [name for name in state.order if name != actor],
        "weapon": lambda: [*(name for one in people for name in one.weapons), *state.ground],
        "weapon-kind": lambda: [*rules.weapons],
        "bestiary": lambda: [*rules.bestiary],
        "location": lambda: [*rules.locations] if rules.damage.use_locations else [],
        "range": lambda: [POINT_BLANK, *rules.ranges],
        "skill": lambda: [*rules.skills, *(s for one in people for s in one.skills), *STATS],
        "effect": lambda: [name for one in people for name in one.effects],
    }
    offered = by_kind[param.kind]() if param.kind in by_kind else []
    return list(dict.fromkeys([*offered, *param.choices]))
