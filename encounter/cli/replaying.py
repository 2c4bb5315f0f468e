"""`replay`: a past fight, told round by round."""

from collections.abc import Iterable
from typing import Any

import click

from encounter.cli.options import LOG
from encounter.fight import Encounter
from encounter.views import story

_STYLES: dict[str, dict[str, Any]] = {
    "heading": {"bold": True},
    "check": {"dim": True},
    "standing": {"bold": True, "fg": "cyan"},
    "news": {"fg": "yellow"},
}


@click.command()
@LOG
def replay(log: str) -> None:
    """Tell the fight round by round, with the reason for every modifier."""
    with Encounter.open(log) as fight:
        print_lines(story.replay(fight.events()))


def print_lines(lines: Iterable[story.Line]) -> None:
    for role, text in lines:
        click.secho(text, **_STYLES.get(role, {}))
