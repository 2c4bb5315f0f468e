"""A fight as its users hold it: the `Encounter` facade, undo and branches, and amend."""

from encounter.fight.facade import Encounter, Script, Source

__all__ = ["Encounter", "Script", "Source"]
