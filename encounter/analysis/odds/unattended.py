"""A fight with no one at the table, for asking what would happen."""

from encounter.model.draft import apply
from encounter.model.facts import Change
from encounter.model.state import State


def with_dice_rolled(state: State) -> State:
    at_the_table = [one.name for one in state.combatants.values() if one.dice == "table"]
    changes = [Change(("combatants", name, "dice"), "table", "rolled") for name in at_the_table]
    return apply(state, changes)
