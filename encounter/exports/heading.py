"""What stands at the head of a recap or a replay."""

import time

from encounter.events import Event
from encounter.facade import Encounter
from encounter.views import titles
from encounter.views.players import Players


def export_title(fight: Encounter, players: Players | None) -> str | None:
    """Its file's name, which is the GM's own text and may give the story away to the players."""
    return titles.file_title(fight.path) if fight.path and not players else None


def date_of(event: Event) -> str:
    """By the local clock, or an evening's play could be dated tomorrow."""
    return time.strftime("%Y-%m-%d", time.localtime(event.time))
