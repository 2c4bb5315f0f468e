"""Encounter: a combat engine for tabletop role-playing games, with a replayable msgpack log."""

from encounter.errors import (
    DamagedLog,
    EncounterError,
    LogUnavailable,
    Refused,
    TornTail,
    UnreadableFile,
)
from encounter.events import Event
from encounter.fight import Encounter
from encounter.fight.amending import Amendment
from encounter.log.records import HeadMove
from encounter.model.state import Combatant, State
from encounter.wording.language import speaking

__all__ = [
    "Amendment",
    "Combatant",
    "DamagedLog",
    "Encounter",
    "EncounterError",
    "Event",
    "HeadMove",
    "LogUnavailable",
    "Refused",
    "State",
    "TornTail",
    "UnreadableFile",
    "speaking",
]
