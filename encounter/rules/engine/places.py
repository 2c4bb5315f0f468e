"""M2, M5: the one way to ask how far apart two are, and the one way to move someone."""

from encounter.model.geometry import Point
from encounter.model.placed import facts_of_place
from encounter.rules.engine.scene import Fighter


def put_at(fighter: Fighter, place: Point | None) -> None:
    """Give them a place, or with None take them off the map."""
    for field, value in facts_of_place(place).items():
        fighter.put(field, value=value)
