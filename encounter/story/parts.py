"""The parts of an event: its dice, checks, harm, actions and remarks, and the whole that they make.

In each, the fields that recur from event to event come first: the log stores those once.
"""

from typing import Literal, NamedTuple

import attrs

from encounter.model.dice import Faces
from encounter.model.dice import dice as notation
from encounter.model.facts import Change

CheckKind = Literal["attack", "defence", "escape", "hold", "shove", "skill", "save", "initiative"]
Pool = Literal["hp", "sta"]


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
    kind: CheckKind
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
    kind: CheckKind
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
    pool: Pool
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


@attrs.frozen(slots=False, repr=False)
class EventData:
    """All that a log keeps of an event. `Event` adds its words."""

    fight: str = ""
    id: int = 0
    parent: int = 0
    step: int = 0
    time: int = 0  # seconds since 1970, UTC
    round: int = 0
    type: str = ""
    command: str = ""
    actor: str | None = None
    target: str | None = None
    success: bool | None = None
    metres: int | None = None
    forced: bool = False
    seat: str | None = None  # the player's seat that gave the command, if it wasn't the GM
    rolls: tuple[Roll, ...] = ()
    checks: tuple[Check, ...] = ()
    harm: tuple[Harm, ...] = ()
    actions: tuple[Action, ...] = ()
    remarks: tuple[Remark, ...] = ()
    changes: tuple[Change, ...] = ()
