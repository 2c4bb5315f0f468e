"""One fight: its commands and states, undo and branches, and amend."""

from encounter.fight.writer import Fight, Script, Source

__all__ = ["Fight", "Script", "Source"]
