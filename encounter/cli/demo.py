"""`demo`: a short fight, played, undone and redone. It leaves no file behind."""

from pathlib import Path

import click

from encounter.cli.looking import print_board
from encounter.cli.replaying import print_lines
from encounter.fight import Encounter
from encounter.views import story
from encounter.wording.language import N_, _, terms

_CAST = (N_("Marta"), N_("Osip"), N_("Thug"), N_("party"), N_("gang"))


@click.command()
def demo() -> None:
    """Play a bundled fight, then undo and redo part of it."""
    fight = Encounter(seed=1)
    script = Path(__file__).with_name("demo.fight").read_text("utf-8")
    for name in _CAST:
        script = script.replace(name, _(name))
    fight.run(script)
    print_lines(story.replay(fight.events()))
    click.echo()
    print_board(fight.state, fight.rules)
    for command in map(terms, ("undo round", "redo round")):
        click.secho(f"\n> {command}", bold=True)
        click.echo(fight.do(command).text)
        print_board(fight.state, fight.rules)
    click.echo("\n" + _("Run your own: encounter serve fight.msgpack (or play, for a prompt)"))
