"""A fight at one moment. Every field here is a public path in the log (see `facts.py`)."""

from collections.abc import Iterable
from functools import cached_property
from math import inf
from typing import Any, Literal, get_args

import attrs

from encounter.model.frozen import EMPTY, FrozenMap
from encounter.model.gear import Effect, Power, Weapon
from encounter.model.machines import (
    COMBATANT_MACHINES,
    STATES,
    Activity,
    Attention,
    Breath,
    Hold,
    Life,
    Posture,
    Wits,
)
from encounter.model.regard import Regard
from encounter.model.sparse import Sparse, sparse
from encounter.wording import notebook
from encounter.wording.agreement import Gender
from encounter.wording.language import _, capital, term

Defence = Literal["dodge", "reposition", "block", "parry"]
Roller = Literal["rolled", "table"]

STATS = ("ref", "dex", "body", "spd", "will")
DEFENCES: tuple[Defence, ...] = get_args(Defence)
HANDS = 2
KINDS = ("tags", "resists", "vulnerable", "immune")
UNPLAYED = "unplayed"  # the topic of a note on what changes their fight, but only a GM can play

_TABLES = (
    *("stats", "skills", "skill_stats", "pools", "armour", "natural", "worn"),
    *("notes", "declared", "tentative", "ranges"),
)
_SETS = (*KINDS, "untold", "effects", "heeds", "ignores", "contacts", "aimed_by", "freely_used")


@sparse
@attrs.frozen(slots=False, eq=False, repr=False)
class Combatant(Sparse, Regard):
    """One combatant: the sheet, a state name for each machine, and relations by name."""

    name: str = ""
    seat: int = 0  # the order of adding, from 1
    hero: str | None = None  # who they are in a campaign, whatever their name or side
    side: str = ""
    hidden: bool = False
    was_seen: bool = False  # before they hid, so the players know their name (G9)
    mook: bool = False  # dead at 0 hp (G10)
    alias: str | None = None  # the only name that the players see (G9)
    untold: FrozenMap[bool] = EMPTY  # words on this sheet that are kept from the players
    gender: Gender | None = None  # for languages whose words agree with it
    dice: Roller = "rolled"
    ref: int = 0
    dex: int = 0
    body: int = 0
    spd: int = 0
    will: int = 0
    stats: FrozenMap[int] = EMPTY  # those that the rules add (P1)
    skills: FrozenMap[int] = EMPTY
    skill_stats: FrozenMap[str] = EMPTY  # the stat of each skill that the rules lack, or `none`
    pools: FrozenMap[int] = EMPTY
    hp: int = 0
    max_hp: int = 0
    sta: int = 0
    max_sta: int = 0
    rec: int = 0
    stun: int = 0
    run: int = 0
    rate: int | None = None
    threshold: int | None = None  # they are wounded below this many hp (X6)
    shape: str | None = None
    tags: FrozenMap[bool] = EMPTY
    resists: FrozenMap[bool] = EMPTY
    vulnerable: FrozenMap[bool] = EMPTY
    immune: FrozenMap[bool] = EMPTY
    armour: FrozenMap[int] = EMPTY
    natural: FrozenMap[int] = EMPTY  # how much of their armour is their own hide
    worn: FrozenMap[int] = EMPTY  # the armour that `refit` would give back
    weapons: FrozenMap[Weapon] = EMPTY
    powers: FrozenMap[Power] = EMPTY
    effects: FrozenMap[Effect] = EMPTY
    notes: FrozenMap[str] = EMPTY  # the GM's own, by topic

    posture: Posture = "standing"
    hold: Hold = "free"
    breath: Breath = "breathing"
    attention: Attention = "alert"
    activity: Activity = "ready"
    wits: Wits = "clear"
    life: Life = "alive"

    held_by: str | None = None
    aim: str | None = None
    aim_range: str | None = None
    ranges: FrozenMap[str] = EMPTY  # the band that was last given for each target (O10)
    ignores_all: bool = False
    heeds: FrozenMap[bool] = EMPTY  # the exceptions to `ignores_all`
    ignores: FrozenMap[bool] = EMPTY
    habit: Defence = "dodge"
    limit: int | None = None
    initiative: int | None = None
    declared: FrozenMap[str] = EMPTY  # `melee`, `ranged` or `other` -> a command (S3)
    tentative: FrozenMap[str] = EMPTY  # the same slots -> the `contact` or `aim` that it made
    initiative_die: str | None = None  # faces, with commas between, that wait for `start` (G3)
    initiative_kept: bool = False  # the total was set for the coming `start`
    tiebreak: int = 0  # their place among equal initiatives, once a delay has fixed it (G4)
    passed_in: int = 0  # while the state has `reached`: the round whose turn they have had
    delayed: bool = False  # their turn has begun, and waits to go on (G4)
    readied: bool = False  # G5
    readied_blows: int = 0
    surprised: bool = False  # G6
    stance_used: bool = False
    freely_used: FrozenMap[bool] = EMPTY  # the free powers used since their turn began
    staggered: bool = False
    defended_in: int = 0  # the last round in which they defended (X3)
    evading: bool = False
    steady: int = 0
    winded: bool = False
    death_saves: int = 0

    # The far ends of relations that are stored once, kept here so that no one has to search.
    contacts: FrozenMap[bool] = EMPTY
    aimed_by: FrozenMap[bool] = EMPTY
    holds: FrozenMap[bool] = EMPTY

    @property
    def in_hand(self) -> list[Weapon]:
        held = [weapon for weapon in self.weapons.values() if weapon.hand]
        return held if len(held) < 2 else sorted(held, key=lambda weapon: weapon.hand)

    @property
    def hands(self) -> tuple[str, ...]:
        return tuple(weapon.name for weapon in self.in_hand)

    @property
    def free_hands(self) -> int:
        return HANDS - sum(weapon.hands for weapon in self.in_hand)

    @property
    def _unusual(self) -> list[str]:
        """Their effects, and each machine that isn't in its first state."""
        states = ((getattr(self, name), STATES[name][0]) for name in COMBATANT_MACHINES)
        return [*(state for state, first in states if state != first), *self.effects]

    def __repr__(self) -> str:
        pools = f"{self.hp}/{self.max_hp} hp", f"{self.sta}/{self.max_sta} sta"
        return f"<Combatant {self.name} ({self.side}): {', '.join([*pools, *self._unusual])}>"

    def to_dict(self) -> dict[str, Any]:
        plain = {field.name: getattr(self, field.name) for field in attrs.fields(Combatant)}
        del plain["holds"]
        return {
            **self.stats,
            **plain,
            **{key: dict(plain[key]) for key in _TABLES},
            **{key: list(plain[key]) for key in _SETS},
            "weapons": {name: weapon.to_dict() for name, weapon in self.weapons.items()},
            "powers": {name: power.to_dict() for name, power in self.powers.items()},
            "effect_terms": {name: attrs.asdict(effect) for name, effect in self.effects.items()},
            "hands": list(self.hands),
            "holding": self.holding,
            "focus": self.focus,
        }


@sparse
@attrs.frozen(slots=False, eq=False, repr=False)
class State(Sparse):
    """The whole fight after `step` events. `round` is 0 outside rounds."""

    step: int = 0
    round: int = 0
    turn: str | None = None
    ended: bool = False
    outcome: str | None = None
    winner: str | None = None  # a side, where that is the outcome (G11)
    reached: int | None = None  # how far down initiative a round has come, if its order changed
    limit: int | None = None
    combatants: FrozenMap[Combatant] = EMPTY  # in the order of adding
    ground: FrozenMap[Weapon] = EMPTY
    removed: FrozenMap[str] = EMPTY  # name -> reason
    departed: FrozenMap[str] = EMPTY  # their facts as they left; see `departed.py`
    renamed: FrozenMap[str] = EMPTY  # a former name -> the present one

    # What is left of the turn (B10, X3).
    move_left: bool = False
    action_left: bool = False
    blows_left: int = 0
    extra_left: bool = False
    extra_blows: int = 0
    escape_used: bool = False

    @cached_property
    def order(self) -> tuple[str, ...]:
        return turn_order(self.combatants.values())

    def __repr__(self) -> str:
        return f"<State at step {self.step}: round {self.round}, {len(self.combatants)} combatants>"

    def _repr_html_(self) -> str:
        pools = (capital(term(pool)) for pool in ("hp", "sta"))
        rows = (
            (
                *("▶" * (one.name == self.turn), one.name, one.side),
                *(f"{one.hp}/{one.max_hp}", f"{one.sta}/{one.max_sta}"),
                *(", ".join(map(term, words)) for words in (one.hands, one._unusual)),
            )
            for one in map(self.combatants.__getitem__, self.order)
        )
        when = _("Round {number}", number=self.round) if self.round else ""
        caption = f"{when} {_('(step {step})', step=self.step)}".strip()
        headings = ("", _("Name"), _("Side"), *pools, _("In hand"), _("State"))
        return notebook.table(caption, headings, rows)

    def to_dict(self) -> dict[str, Any]:
        plain = {field.name: getattr(self, field.name) for field in attrs.fields(State)}
        del plain["departed"], plain["renamed"]
        return plain | {
            "order": list(self.order),
            "combatants": {name: one.to_dict() for name, one in self.combatants.items()},
            "ground": list(self.ground),
            "ground_weapons": {name: weapon.to_dict() for name, weapon in self.ground.items()},
            "removed": dict(self.removed),
        }


def turn_order(combatants: Iterable[Combatant]) -> tuple[str, ...]:
    """B9: highest initiative, then higher ref, then first added. With no initiative, as added."""
    return tuple(one.name for one in sorted(combatants, key=place_in_order))


def place_in_order(one: Combatant) -> tuple[float, ...]:
    if one.initiative is None:
        return 0, inf, 0, one.seat
    return -one.initiative, one.tiebreak or inf, -one.ref, one.seat
