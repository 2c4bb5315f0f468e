"""Actors and items exported from Foundry VTT's Witcher system, of any version.

A document is read into `Contents` and fitted to the rules. `commands` turns that into commands,
and `reports` tells what is left to the GM.
"""

from encounter.rosters.foundry.documents import read
from encounter.rosters.foundry.gifts import commands_to_give
from encounter.rosters.foundry.reports import with_report

__all__ = ["commands_to_give", "read", "with_report"]
