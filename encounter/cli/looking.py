"""`show`: the fight at one moment."""

import click

from encounter.cli.options import AS_JSON, AT, LOG
from encounter.cli.printing import print_drawn, print_json
from encounter.fight import Encounter
from encounter.rulebook import Rules
from encounter.views.players import AnyState


@click.command()
@LOG
@AT
@AS_JSON
def show(log: str, at: int | None, as_json: bool) -> None:
    """Show everyone's health, states, holds and weapons, and whose turn it is."""
    with Encounter.open(log) as fight:
        state = fight.state if at is None else fight.at(at)
    if as_json:
        print_json(state.to_dict(), indent=2)
    else:
        print_board(state, fight.rules)


def print_board(state: AnyState, rules: Rules) -> None:
    from encounter.views.board import board

    print_drawn(board(state, rules))
