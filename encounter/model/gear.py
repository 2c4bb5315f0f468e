"""A sheet's weapons, powers and effects. The field names are part of the log's format."""

from typing import Any, Literal

import attrs

from encounter.model import lists
from encounter.model.audience import anyone, own_side, reworded
from encounter.model.machines import Load
from encounter.model.placed import PLACE_FACTS, Placed
from encounter.model.sparse import Sparse, sparse
from encounter.wording.spelling import fold

Takes = Literal["action", "move", "turn", "free"]
# The facts that say which weapon this is and how it is held, rather than what it does.
HANDLING = ("name", "kind", "hand", "rank", "state", "progress", *PLACE_FACTS)


@sparse
@attrs.frozen(slots=False, eq=False, repr=False)
class Harmful(Sparse):
    """The fields that weapons and powers have in common (P4, P5).

    A list is stored as one string, such as `bleeding:25,prone`, which a property parses.
    """

    name: str = reworded("")
    damage: str = own_side("0")
    rating: int = own_side(0)
    nonlethal: bool = own_side(False)
    skill: str | None = own_side(None)
    accuracy: int = own_side(0)
    deals: str | None = own_side(None)  # the damage types (X7)
    made_of: str | None = own_side(None)
    bane: str | None = own_side(None)
    inflicts: str | None = own_side(None)
    penetration: int = own_side(0)
    wear: str | None = own_side(None)
    bypass: bool = own_side(False)
    bypass_worn: bool = own_side(False)  # only `natural` armour stops the damage
    crushing: bool = own_side(False)  # armour and blocks wear twice as fast
    stun: int | None = own_side(None)  # modifier on the stun save forced by a wound to the vitals
    against: str | None = own_side(None)  # the defences allowed against an attack

    @property
    def damage_types(self) -> tuple[str, ...]:
        return lists.words(self.deals)

    @property
    def substances(self) -> tuple[str, ...]:
        return lists.words(self.made_of)

    @property
    def banes(self) -> tuple[lists.BaneDice, ...]:
        return lists.banes(self.bane)

    @property
    def risks(self) -> tuple[lists.Risk, ...]:
        return lists.risks(self.inflicts)

    @property
    def defences(self) -> tuple[str, ...]:
        return lists.words(self.against)

    def to_dict(self) -> dict[str, Any]:
        return attrs.asdict(self)


@sparse
@attrs.frozen(slots=False, eq=False, repr=False)
class Power(Harmful):
    """A spell, bomb, potion or manoeuvre (P6)."""

    takes: Takes = own_side("action")
    targets: str = own_side("1")  # how many targets, or `self` or `any`
    cost: str | None = own_side(None)
    charges: int | None = own_side(None)
    max_charges: int | None = own_side(None)
    difficulty: int | None = own_side(None)
    healing: str | None = own_side(None)
    location: str | None = own_side(None)
    leaves: str | None = reworded(None)  # the effect on a target, such as `absorb=3 rounds=10`
    cures: str | None = own_side(None)
    per_point: bool = own_side(False)
    chance_per_point: bool = own_side(False)
    stun_step: int = own_side(0)  # extra cost that buys each further -1 to the stun save
    stun_holds: bool = own_side(False)  # it stuns outright, and `stun` is on the saves to recover
    aimable: bool = own_side(False)  # `aim=` is allowed, though with `location` only point-blank
    per_margin: int = own_side(0)  # roll damage once per point of margin, up to this many times
    rounds: str | None = own_side(None)  # how long the inflicted conditions last
    range: int | None = own_side(None)  # how far the power reaches, in metres (M7)
    area: str | None = own_side(None)  # a shape and its metres, as `circle:3`

    @property
    def extent(self) -> lists.Area | None:
        return lists.area(self.area)

    @property
    def costs(self) -> tuple[lists.Cost, ...]:
        return lists.costs(self.cost)

    @property
    def grows_with_cost(self) -> bool:
        return bool(self.per_point or self.chance_per_point or self.stun_step)

    def ends(self, effect: "ActiveEffect") -> bool:
        """Whether `cures` names the effect, or lists `toxicity` and the effect is toxic."""
        cured = lists.words(self.cures)
        return fold(effect.name) in cured or bool(effect.toxicity and "toxicity" in cured)


@attrs.frozen(slots=False, eq=False, repr=False)
class Wielded(Placed):
    """The visible part of a weapon, which the players know even of a foe's."""

    kind: str = reworded("")
    hands: int = anyone(1)  # hands needed; 0 for claws and the like, which are always ready
    hand: int = anyone(0)  # the order in which weapons were drawn, from 1; 0 if not in hand
    rank: int = anyone(0)  # orders an owner's natural weapons, such as claws, by when gained
    state: Load | None = anyone(None)
    x_dm: int | None = anyone(None)  # where the weapon lies, if it is on the ground (M5)
    y_dm: int | None = anyone(None)
    z_dm: int = anyone(0)

    def to_dict(self) -> dict[str, Any]:
        return attrs.asdict(self) | self.coordinates


@sparse
@attrs.frozen(slots=False, eq=False, repr=False)
class Weapon(Wielded, Harmful):
    """One weapon. Its stats and loaded shots stay with it when it is dropped or taken (B13)."""

    missile: int = own_side(0)
    shots: int = own_side(0)
    reload: int = own_side(0)  # turns to reload; with 0 the weapon reloads as it shoots (X2)
    firearm: bool = own_side(False)
    shield: bool = own_side(False)
    reach: bool = own_side(False)
    strong: bool = own_side(False)  # whether it can make a strong shot (X2)
    flat: bool = own_side(False)  # the body bonus doesn't add to its damage
    range: int | None = own_side(None)
    reliability: int | None = own_side(None)
    worn: int = own_side(0)  # reliability lost to wear, which `refit` gives back
    rate: int | None = own_side(None)
    loaded: int = own_side(0)
    ammo: int = own_side(0)
    progress: int = own_side(0)

    @property
    def cold(self) -> bool:
        return not self.shots and not self.shield

    @property
    def broken(self) -> bool:
        return self.reliability == 0


@sparse
@attrs.frozen(slots=False, eq=False, repr=False)
class ActiveEffect(Sparse):
    """A condition, spell or talent (B12, P3). `rounds` counts the bearer's turns yet to start."""

    name: str = anyone("")
    attack: int = own_side(0)
    defence: int = own_side(0)
    damage: int = own_side(0)
    rounds: int | None = own_side(None)
    by: str | None = reworded(None)
    secret: bool = False
    open_doses: str | None = None  # if the effect is secret, the doses that the players did see
    heal: int = own_side(0)
    stats: str | None = own_side(None)
    skills: str | None = own_side(None)
    bonus: int = own_side(0)
    bane: str | None = own_side(None)
    absorb: int = own_side(0)
    uses: int | None = own_side(None)
    until: str | None = reworded(None)  # the combatant whose next turn ends the effect
    later: str | None = own_side(None)  # weaker doses that may outlast this one; see `doses.py`
    lasting: bool = own_side(False)
    deals: str | None = own_side(None)  # the damage types of the effect's `damage`
    location: str | None = own_side(None)
    bypass: bool = own_side(False)
    checks: int = own_side(0)  # a modifier to all the bearer's checks except saves (K1)
    hands: int = own_side(0)
    cover: int = own_side(0)
    trait: bool = own_side(False)
    fatal: bool = own_side(False)
    toxicity: int = own_side(0)  # how much it counts towards an overdose (K5)
    overdose: bool = own_side(False)  # the effect is an overdose, and ends when toxicity falls
    treat: str | None = own_side(None)  # a skill and the number to beat, as `firstaid:12` (K2)
    then: str | None = None  # the effect that this one becomes, as a name and options
    days: int | None = own_side(None)
    days_rested: int = own_side(0)
    origin: str | None = None  # a wound's id in a campaign, which is the same at every stage
    note: str | None = None  # any part of the effect that the GM must apply by hand

    @property
    def treatment(self) -> tuple[str, int] | None:
        """The skill that treats this effect, and the number to beat."""
        return next((shift[:2] for shift in lists.shifts(self.treat)), None)

    @property
    def outlasts_rest(self) -> bool:
        return self.lasting or self.trait or self.days is not None

    @property
    def damage_types(self) -> tuple[str, ...]:
        return lists.words(self.deals)

    @property
    def banes(self) -> tuple[lists.BaneDice, ...]:
        return lists.banes(self.bane)

    @property
    def stat_shifts(self) -> tuple[lists.Shift, ...]:
        return lists.shifts(self.stats)

    @property
    def skill_shifts(self) -> tuple[lists.Shift, ...]:
        return lists.shifts(self.skills)
