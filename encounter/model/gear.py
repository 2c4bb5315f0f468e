"""Weapons, powers and effects, as a sheet holds them. Every field is a public path in the log."""

from typing import Any, Literal

import attrs

from encounter.model.machines import (
    Load,
)
from encounter.model.sparse import Sparse, sparse

Takes = Literal["action", "move", "turn", "free"]


@sparse
@attrs.frozen(slots=False, eq=False, repr=False)
class Harmful(Sparse):
    """What weapons and powers have in common (P4, P5). Its lists are text: see `lists.py`."""

    name: str = ""
    damage: str = "0"
    rating: int = 0
    nonlethal: bool = False
    skill: str | None = None
    accuracy: int = 0
    deals: str | None = None  # its damage types (X7)
    made_of: str | None = None
    bane: str | None = None
    inflicts: str | None = None
    penetration: int = 0
    wear: str | None = None
    bypass: bool = False
    bypass_worn: bool = False  # only `natural` armour stops it
    crushing: bool = False  # armour and blocks wear twice as fast
    stun: int | None = None  # a wound to the vitals forces a stun save, with this modifier
    against: str | None = None  # the defences that may meet it

    def to_dict(self) -> dict[str, Any]:
        return attrs.asdict(self)


@sparse
@attrs.frozen(slots=False, eq=False, repr=False)
class Power(Harmful):
    """A spell, bomb, potion or manoeuvre (P6)."""

    takes: Takes = "action"
    targets: str = "1"  # or `self` or `any`
    cost: str | None = None
    charges: int | None = None
    max_charges: int | None = None
    difficulty: int | None = None
    healing: str | None = None
    location: str | None = None
    leaves: str | None = None  # the keys of `effect`
    cures: str | None = None
    per_point: bool = False
    chance_per_point: bool = False
    rounds: str | None = None  # how long the conditions that it inflicts last


@sparse
@attrs.frozen(slots=False, eq=False, repr=False)
class Weapon(Harmful):
    """One weapon. It carries its own numbers and its load wherever it goes (B13)."""

    kind: str = ""
    hands: int = 1  # 0 for claws and the like: always ready, never dropped
    missile: int = 0
    shots: int = 0
    reload: int = 0  # turns; 0 loads as it shoots (X2)
    firearm: bool = False
    shield: bool = False
    reach: bool = False
    strong: bool = False  # may shoot a strong shot (X2)
    flat: bool = False  # the body bonus doesn't add to its damage
    range: int | None = None
    reliability: int | None = None
    worn: int = 0  # the reliability that `refit` would give back
    rate: int | None = None
    hand: int = 0  # the order in which it was taken in hand; 0 when it is not
    rank: int = 0  # of their weapons that need no hands, how many were given before it
    state: Load | None = None
    loaded: int = 0
    ammo: int = 0
    progress: int = 0

    @property
    def cold(self) -> bool:
        return not self.shots and not self.shield

    @property
    def broken(self) -> bool:
        return self.reliability == 0


@sparse
@attrs.frozen(slots=False, eq=False, repr=False)
class Effect(Sparse):
    """A condition, spell or talent (B12, P3). `rounds` counts the bearer's turns yet to start."""

    name: str = ""
    attack: int = 0
    defence: int = 0
    damage: int = 0
    rounds: int | None = None
    by: str | None = None
    secret: bool = False
    heal: int = 0
    stats: str | None = None
    skills: str | None = None
    bonus: int = 0
    bane: str | None = None
    absorb: int = 0
    uses: int | None = None
    until: str | None = None  # whose next turn ends it
    then: str | None = None  # weaker doses that may outlast this one; see `doses.py`
    lasting: bool = False
    deals: str | None = None  # these three are of its `damage`
    location: str | None = None
    bypass: bool = False
