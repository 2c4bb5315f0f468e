"""The parts of an event: its dice, checks, harm, actions and remarks.

In each, the fields that recur from event to event come first: the log stores those once.
"""

from typing import NamedTuple

from encounter.model.dice import Faces
from encounter.model.dice import dice as notation


class Roll(NamedTuple):
    """One throw of the dice, known by who made it and what for."""

    who: str
    purpose: str
    dice: str
    typed: bool
    faces: Faces


class Modifier(NamedTuple):
    """`detail` says which: the range band, the effect's name, the GM's own words."""

    rule: str
    value: int
    detail: str = ""


class Planned(NamedTuple):
    """A check before its dice, which play, previews and odds all share."""

    who: str
    against: str | None
    kind: str
    skill: str
    opposed: bool
    base: int
    modifiers: tuple[Modifier, ...]
    difficulty: int | None

    @property
    def bonus(self) -> int:
        """All that is added to the dice."""
        bonus = self.base
        for modifier in self.modifiers:
            bonus += modifier.value
        return bonus


class Check(NamedTuple):
    """A planned check, rolled. A save's total is the number to roll under."""

    who: str
    against: str | None
    kind: str
    skill: str
    opposed: bool
    base: int
    modifiers: tuple[Modifier, ...]
    difficulty: int | None
    die: str
    typed: bool
    total: int
    dice: Faces

    @property
    def rolled(self) -> int:
        """What the dice came to."""
        return notation(self.die).value(self.dice)


class Harm(NamedTuple):
    """`amount` is after armour and location, and before any floor on the pool."""

    source: str | None
    target: str
    pool: str
    location: str | None
    weapon: str | None
    cause: str
    critical: str | None
    amount: int
    absorbed: int


class Action(NamedTuple):
    """What one combatant did. In a contest, `total` had to beat `bar`."""

    verb: str
    actor: str
    target: str | None
    success: bool | None
    weapon: str | None = None
    defence: str | None = None
    metres: int | None = None
    total: int | None = None
    bar: int | None = None


class Remark(NamedTuple):
    """Anything else worth telling. `who` and `other` are the only fields that hold names."""

    kind: str
    who: str | None = None
    other: str | None = None
    what: str | None = None
    detail: str | None = None
    number: int | None = None
