"""`odds` and `simulate`: what may happen next. Neither writes to the log."""

import click

from encounter.cli.options import AS_JSON, AT, LOG, print_json
from encounter.fight import Encounter


@click.command()
@LOG
@click.argument("command", nargs=-1, required=True)
@AT
@AS_JSON
def odds(log: str, command: tuple[str, ...], at: int | None, as_json: bool) -> None:
    """Work out an action's exact chance of success, and the damage to expect."""
    from encounter.analysis.odds import odds as work_out

    with Encounter.open(log) as fight:
        found = work_out(
            fight.state if at is None else fight.at(at), " ".join(command), fight.rules
        )
    if as_json:
        print_json(found.to_dict(), indent=2)
    else:
        click.echo(found.text)


@click.command()
def simulate() -> None:
    """Play the fight out many times, and report who wins."""
    raise click.UsageError("simulate isn't built yet")
