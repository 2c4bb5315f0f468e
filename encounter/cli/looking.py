"""`show`: the fight at one moment."""

import click

from encounter.cli.options import AS_JSON, AT, LOG
from encounter.cli.printing import print_drawn, print_json
from encounter.facade import Encounter
from encounter.rulebook import Rules
from encounter.views.players import AnyState
from encounter.views.sheet import sheet, whose_sheet


@click.command()
@LOG
@click.argument("who", required=False)
@click.argument("about", metavar="[TOPIC]", nargs=-1)
@AT
@AS_JSON
def show(log: str, who: str | None, about: tuple[str, ...], at: int | None, as_json: bool) -> None:
    """Show everyone's health, states, holds and weapons, or someone's whole sheet."""
    with Encounter.open(log) as fight:
        state = fight.state if at is None else fight.at(at)
    if as_json:
        print_json((whose_sheet(state, who) if who else state).to_dict(), indent=2)
    elif who:
        click.echo(sheet(whose_sheet(state, who), " ".join(about)))
    else:
        print_board(state, fight.rules)


def print_board(state: AnyState, rules: Rules) -> None:
    from encounter.views.board import board

    print_drawn(board(state, rules))
