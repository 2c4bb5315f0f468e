"""`export` and `stats`: fights for other tools, and what they add up to."""

import click

from encounter.cli.options import print_json
from encounter.fight import Encounter
from encounter.views.players import Players

LOGS = click.argument("logs", metavar="LOG...", nargs=-1, required=True)


@click.command()
@LOGS
@click.option("--format", "kind", type=click.Choice(["jsonl"]), default="jsonl")
@click.option("--players", is_flag=True, help="Only what the players may see.")
def export(logs: tuple[str, ...], kind: str, players: bool) -> None:
    """Write fights as JSON Lines."""
    for log in logs:
        with Encounter.open(log) as fight:
            for event in (e for e, _view in Players().walk(fight)) if players else fight.events():
                print_json(event.to_dict())


@click.command()
@LOGS
def stats(logs: tuple[str, ...]) -> None:
    """Count the events of fights."""
    for log in logs:
        with Encounter.open(log) as fight:
            click.echo(f"{log}: {fight.state.step}")
