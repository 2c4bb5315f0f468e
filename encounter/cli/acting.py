"""`do`, `undo` and `redo`: one step at a time. They import little, so as to start quickly."""

import click

from encounter.cli.options import AS_JSON, LOG
from encounter.cli.printing import print_results
from encounter.commands import parse
from encounter.errors import Refused
from encounter.facade import Encounter
from encounter.views.status import headline, offer_to_end
from encounter.views.story import passage
from encounter.wording.language import _

_DISTANCE = click.argument("distance", metavar="[N|turn|round]", default="")


@click.command()
@LOG
@click.argument("commands", nargs=-1, required=True)
@AS_JSON
def do(log: str, commands: tuple[str, ...], as_json: bool) -> None:
    """Carry out commands, each in its own quotes: all of them, or none."""
    with Encounter.open(log) as fight:
        try:
            results = [fight.do(commands[0])] if len(commands) == 1 else fight.run(commands)
        except Refused as refusal:
            if refusal.code == "syntax" and commands[1:] and " " not in "".join(commands):
                refusal.hint = _("Put each whole command in quotes.")
            raise
    print_results(results, as_json=as_json)
    print_offer_to_end(fight, as_json=as_json)


def print_offer_to_end(fight: Encounter, *, as_json: bool) -> None:
    if not as_json and (offer := offer_to_end(fight.state, fight.rules)):
        click.echo(offer)


@click.command()
@LOG
@_DISTANCE
def undo(log: str, distance: str) -> None:
    """Take back the last thing done, or N steps, or the turn or round so far."""
    _travel(log, "undo", distance)


@click.command()
@LOG
@_DISTANCE
def redo(log: str, distance: str) -> None:
    """Go forward again after an undo."""
    _travel(log, "redo", distance)


def _travel(log: str, verb: str, distance: str) -> None:
    try:
        command = parse(f"{verb} {distance}")
    except Refused as refusal:
        raise click.BadParameter(str(refusal)) from None
    with Encounter.open(log) as fight:
        start = fight.state.step
        moved = fight.do(command)
        for line in passage(fight, start, [moved]):
            click.echo(line)
        click.echo(f"{moved.text} {headline(fight.state)}.")
