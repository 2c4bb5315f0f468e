"""Rules files: every number and switch of the game, as data."""

from encounter.rulebook.loading import BUNDLED, load_rules, read_rules
from encounter.rulebook.schema import Rules

__all__ = ["BUNDLED", "Rules", "load_rules", "read_rules"]
