"""The rules of the game. `decide` is pure: nothing here opens a file or reads a clock."""

# Importing a module enters its verbs, and help lists them in this order.
# isort: off
from encounter.rules.actions import strikes, wrestling, missiles, movement, handling, stances
from encounter.rules.actions import powers, first_aid
from encounter.rules.rulings import joining, gear, teaching, rounds, health, adjusting, effects
from encounter.rules.rulings import checks, downtime, rules_file_checks
from encounter.rules.rulings import melee_limit, maps, placing, hiding, notes
from encounter.rules.rulings import renaming, returning, carrying
from encounter.grammar import revisions

# isort: on
from encounter.rules.decide import Preview, Stamp, decide, preview
from encounter.rules.engine.rolling import Luck

__all__ = ["Luck", "Preview", "Stamp", "decide", "preview"]
