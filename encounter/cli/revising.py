"""`amend`, `branches`, `switch` and `mark`: correcting a fight, and moving between its lines."""

import re

import click

from encounter.cli.options import AS_JSON, LOG
from encounter.cli.printing import print_json, print_results
from encounter.commands import parse
from encounter.fight import Encounter
from encounter.grammar.tokens import quote
from encounter.views.status import headline
from encounter.views.tree import limbs, tree
from encounter.wording.language import _

_LAST_VALUE = re.compile(r'(^|[=:,])([^\s=:,"]+(?: +[^\s=:,"]+)+)$')


@click.command()
@LOG
@click.argument("step", type=click.IntRange(1))
@click.argument("change", nargs=-1)
@click.option("--drop", is_flag=True, help="Leave the step out.")
@click.option("--skip", is_flag=True, help="Leave out later steps that are no longer legal.")
@AS_JSON
def amend(
    log: str, step: int, change: tuple[str, ...], drop: bool, skip: bool, as_json: bool
) -> None:
    """Correct a step, and play the later ones again with the same dice.

    CHANGE is options to merge, such as mod=+2, or a whole new command. The old line is kept.
    """
    if bool(change) == drop:
        raise click.UsageError(_("Give either a change or --drop."))
    words = change if len(change) == 1 else map(_quoted_again, change)
    command = parse(" ".join(["amend", str(step), "--drop" * drop, "--skip" * skip, *words]))
    with Encounter.open(log) as fight:
        print_results([fight.do(command)], as_json=as_json)


def _quoted_again(word: str) -> str:
    """The shell took the quotes off `"Old Tom"` and `mod=+2:"high ground"`."""
    return _LAST_VALUE.sub(lambda found: found[1] + quote(found[2]), word)


@click.command()
@LOG
@AS_JSON
def branches(log: str, as_json: bool) -> None:
    """Show every line of history: where it parted, and how it ended."""
    with Encounter.open(log) as fight:
        if as_json:
            print_json([limb.to_dict() for limb in limbs(fight)], indent=2)
        else:
            click.echo(tree(fight))


@click.command()
@LOG
@click.argument("branch")
def switch(log: str, branch: str) -> None:
    """Go to the end of a branch, by its number, or to a named point."""
    with Encounter.open(log) as fight:
        click.echo(f"{fight.switch(branch).text} {headline(fight.state)}.")


@click.command()
@LOG
@click.argument("name")
def mark(log: str, name: str) -> None:
    """Name the present step, to come back to it with switch."""
    with Encounter.open(log) as fight:
        click.echo(fight.mark(name).text)
