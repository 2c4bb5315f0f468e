"""`demo`: a short fight, played, undone and redone. It leaves no file behind."""

import click

from encounter.campaign.example import example_fight
from encounter.cli.looking import print_board
from encounter.cli.replaying import print_lines
from encounter.views import story
from encounter.wording.language import _, terms


@click.command()
def demo() -> None:
    """Play a bundled fight, then undo and redo part of it."""
    fight = example_fight()
    print_lines(story.replay(fight.events()))
    click.echo()
    print_board(fight.state, fight.rules)
    for command in map(terms, ("undo round", "redo round")):
        click.secho(f"\n> {command}", bold=True)
        click.echo(fight.do(command).text)
        print_board(fight.state, fight.rules)
    click.echo("\n" + _("Run your own: encounter serve (or play, for a prompt)"))
