"""`rules` and `help`: the rules in force, and the command language."""

import click

from encounter.fight import Encounter
from encounter.log.file import is_log_file
from encounter.rulebook import read_rules
from encounter.rulebook.printing import as_toml
from encounter.views import manual


@click.command()
@click.argument("source", metavar="[NAME|FILE|LOG]", default="standard")
def rules(source: str) -> None:
    """Print the rules in force, as a file that can be edited."""
    if is_log_file(source):
        with Encounter.open(source) as fight:
            data = fight.header.rules_data()
    else:
        data = read_rules(source)
    click.echo(as_toml(data), nl=False)


@click.command("help")
@click.argument("verb", required=False)
def language(verb: str | None) -> None:
    """List the commands of a fight, or explain one."""
    click.echo(manual.explain(verb) if verb else manual.overview())
