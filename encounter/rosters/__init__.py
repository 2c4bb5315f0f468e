"""Rosters: characters from a table, a TOML file, Foundry VTT or an earlier fight; and maps."""

from encounter.rosters.importing import Enlistment, enlist, give_items
from encounter.rosters.maps import import_map
from encounter.rosters.reading import load_roster, read_roster
from encounter.rosters.roster import Roster

__all__ = [
    "Enlistment",
    "Roster",
    "enlist",
    "give_items",
    "import_map",
    "load_roster",
    "read_roster",
]
