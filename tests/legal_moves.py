"""Every legal move, found by brute force, to hold the shorter lists of the front ends against."""

from collections.abc import Iterator

from encounter.commands import VERBS, Act, Command, Free
from encounter.model.state import State
from encounter.offers.legality import if_legal
from encounter.offers.values import values_for, with_value
from encounter.rulebook import Rules
from encounter.rules.decide import Preview


def candidates(state: State, rules: Rules, row: type[Command], actor: str) -> Iterator[Command]:
    """One verb, with each value that its first word could have, and a power with each target."""
    first = row.first_word
    if first is None:
        yield row.of(actor, {})
        return
    for value in values_for(state, rules, row.of(actor, {}), first):
        yield (command := with_value(state, row.of(actor, {}), first, value))
        if (whom := row.keys.get("targets")) and value in state.combatants[actor].powers:
            others = values_for(state, rules, command, whom)
            yield from (with_value(state, command, whom, name) for name in others)


def legal_moves(state: State, rules: Rules, actor: str) -> list[Preview]:
    """Every action and free choice open to a combatant, in the order of the table of commands."""
    rows = [row for row in VERBS.values() if issubclass(row, Act | Free)]
    commands = (command for row in rows for command in candidates(state, rules, row, actor))
    return [legal for command in commands if (legal := if_legal(state, rules, command))]
