"""Actors and items exported from Foundry VTT's Witcher system, of any version.

A document is read into `Contents`, which `commands` turns into commands and `reports` into words.
"""

from encounter.rosters.foundry.documents import read
from encounter.rosters.foundry.gifts import Gift, give_items
from encounter.rosters.foundry.reports import with_report

__all__ = ["Gift", "give_items", "read", "with_report"]
