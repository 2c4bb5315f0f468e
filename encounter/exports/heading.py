"""What stands at the head of a recap or a replay."""

import time

from encounter.events import Event
from encounter.facade import Encounter
from encounter.views import titles
from encounter.views.players import Players


def export_title(fight: Encounter, players: Players | None) -> str | None:
    """The fight's title. None for the players, since a title may give the story away."""
    return titles.file_title(fight.path) if fight.path and not players else None


def date_of(event: Event) -> str:
    """An event's date in local time. In UTC, an evening's play could be dated tomorrow."""
    return time.strftime("%Y-%m-%d", time.localtime(event.time))
