"""`import`, and the `--roster` options that `new` and `run` share with it."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

import click

from encounter import limits
from encounter.cli import complain
from encounter.cli.options import AS_JSON, LOG
from encounter.cli.printing import print_results
from encounter.fight import Encounter

if TYPE_CHECKING:
    from encounter.rosters import Enlistment

ROSTERS = click.option(
    "--roster",
    "files",
    multiple=True,
    metavar="FILE",
    help="Add those in a CSV, XLSX, TOML or Foundry file, a folder or an earlier log. Repeatable.",
)
SIDE = click.option(
    "--side", metavar="SIDE", help="Take only this side from a roster; those with none join it."
)
RESTED = click.option(
    "--rested", is_flag=True, help="A roster's wounds, armour wear and ammunition are made good."
)


@click.command("import")
@LOG
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@SIDE
@RESTED
@click.option(
    "--count",
    type=click.IntRange(1, limits.COMBATANTS),
    metavar="N",
    help="Add so many of each, numbered.",
)
@AS_JSON
def import_(
    log: str,
    files: tuple[str, ...],
    side: str | None,
    rested: bool,
    count: int | None,
    as_json: bool,
) -> None:
    """Add characters from CSV, XLSX, TOML, Foundry JSON, a folder or an earlier log."""
    with Encounter.open(log) as fight:
        joined = bring_in(fight, files, side, rested, count=count)
    announce(joined, as_json=as_json)
    if not as_json:
        click.echo(joined.way_back)


def bring_in(
    fight: Encounter,
    files: Iterable[str],
    side: str | None,
    rested: bool,
    *,
    count: int | None = None,
    then: str = "",
) -> "Enlistment":
    from encounter.rosters import enlist, load_roster

    rosters = [load_roster(file, fight.rules, side=side, rested=rested) for file in files]
    return enlist(fight, *(one.times(count) if count else one for one in rosters), then=then)


def announce(joined: "Enlistment", *, as_json: bool = False) -> None:
    for line in joined.skipped:
        complain(line)
    if as_json:
        print_results(joined.events, as_json=True)
    else:
        click.echo(joined.text)
