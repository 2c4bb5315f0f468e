"""`rules` and `help`: the rules in force, and the command language."""

import click

from encounter.cli.options import ENCODING
from encounter.fight.rules_source import rules_from
from encounter.rulebook.printing import as_toml
from encounter.views import manual


@click.command()
@click.argument("source", metavar="[NAME|FILE|LOG]", default="standard")
@ENCODING
def rules(source: str, encoding: str | None) -> None:
    """Print the rules in force, as a file that can be edited."""
    click.echo(as_toml(rules_from(source, encoding)), nl=False)


@click.command("help")
@click.argument("verb", required=False)
def language(verb: str | None) -> None:
    """List the commands of a fight, or explain one."""
    click.echo(manual.explain(verb) if verb else manual.overview())
