"""A fight at one moment. The field names are part of the log's format (see `facts.py`)."""

from collections.abc import Iterable
from functools import cached_property
from math import inf
from typing import Any, Literal, get_args

import attrs

from encounter.model.audience import anyone, own_side, reworded
from encounter.model.frozen import EMPTY, FrozenMap
from encounter.model.gear import ActiveEffect, Power, Weapon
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
from encounter.model.placed import Placed
from encounter.model.sparse import Sparse, sparse
from encounter.wording import notebook
from encounter.wording.agreement import Gender
from encounter.wording.language import _, capital, term

Defence = Literal["dodge", "reposition", "block", "parry"]
DiceMode = Literal["rolled", "table"]

STATS = ("ref", "dex", "body", "spd", "will")
DEFENCES: tuple[Defence, ...] = get_args(Defence)
HANDS = 2
RELATIONS = ("heeds", "ignores", "contacts", "aimed_by", "holds")
KINDS = ("tags", "resists", "vulnerable", "immune")
UNPLAYED = "unplayed"  # the key in `notes` for traits that the GM must apply by hand

# Fields that `to_dict` gives as a list of their keys, without the values.
_SETS = (*KINDS, *RELATIONS, "untold", "effects", "freely_used", "order")


def _as_plain(record: Any) -> dict[str, Any]:
    """A record's fields as JSON values. A table of records becomes a table of their dicts."""

    def plain(field: str, value: Any) -> Any:
        if field in _SETS:
            return list(value)
        if not isinstance(value, dict):
            return value
        return {key: it.to_dict() if attrs.has(type(it)) else it for key, it in value.items()}

    return {it.name: plain(it.name, getattr(record, it.name)) for it in attrs.fields(type(record))}


@attrs.frozen(slots=False, eq=False, repr=False)
class Figure(Placed):
    """The visible part of a combatant, which the players know even of a foe."""

    name: str = reworded("")
    seat: int = reworded(0)  # 1 for the first combatant added, and so on
    side: str = reworded("")
    gender: Gender | None = reworded(None)  # for languages whose words agree with gender
    shape: str | None = anyone(None)
    size_dm: int = anyone(10)  # the combatant's width, in tenths of a metre

    x_dm: int | None = anyone(None)  # their place, in decimetres east, south and up (M1)
    y_dm: int | None = anyone(None)
    z_dm: int = anyone(0)

    posture: Posture = anyone("standing")
    hold: Hold = anyone("free")
    breath: Breath = anyone("breathing")
    attention: Attention = anyone("alert")
    activity: Activity = anyone("ready")
    wits: Wits = anyone("clear")
    life: Life = anyone("alive")
    staggered: bool = anyone(False)
    evading: bool = anyone(False)
    surprised: bool = anyone(False)  # caught unawares when the rounds began (G6)
    readied: bool = anyone(False)  # has saved their action, to take it out of turn (G5)

    held_by: str | None = reworded(None)
    aim: str | None = reworded(None)
    aim_range: str | None = reworded(None)
    ignores_all: bool = anyone(False)
    heeds: FrozenMap[bool] = reworded(EMPTY)  # the exceptions to `ignores_all`
    ignores: FrozenMap[bool] = reworded(EMPTY)

    # Derived indexes, for quick look-up: `aimed_by`, say, is the reverse of others' `aim`.
    contacts: FrozenMap[bool] = reworded(EMPTY)
    aimed_by: FrozenMap[bool] = reworded(EMPTY)
    holds: FrozenMap[bool] = reworded(EMPTY)

    @property
    def size(self) -> float:
        """Their width in metres."""
        return self.size_dm / 10

    @property
    def holding(self) -> str | None:
        return next(iter(self.holds), None)

    @property
    def focus(self) -> str | None:
        return next(iter(self.heeds), None) if self.attention == "focused" else None

    def is_ignoring(self, name: str) -> bool:
        return name not in self.heeds if self.ignores_all else name in self.ignores

    def to_dict(self) -> dict[str, Any]:
        plain = _as_plain(self)
        del plain["holds"]
        worked_out = {"holding": self.holding, "focus": self.focus}
        return plain | worked_out | self.coordinates | {"size": self.size}


@sparse
@attrs.frozen(slots=False, eq=False, repr=False)
class Combatant(Sparse, Figure):
    """One combatant: their sheet, their states (such as prone), and whom they fight or hold."""

    hero: str | None = None  # their id in a campaign, which survives a change of name or side
    hidden: bool = own_side(False)
    unshown: bool = False  # they joined while the map was hidden, and are yet to be shown (M9)
    was_seen: bool = False  # the players saw them before they hid (G9)
    mook: bool = own_side(False)  # a minor foe, who dies at 0 hp (G10)
    alias: str | None = None  # the only name that the players see (G9)
    untold: FrozenMap[bool] = EMPTY  # names on this sheet that the players haven't learnt
    dice: DiceMode = own_side("rolled")
    ref: int = own_side(0)
    dex: int = own_side(0)
    body: int = own_side(0)
    spd: int = own_side(0)
    will: int = own_side(0)
    stats: FrozenMap[int] = own_side(EMPTY)  # the extra stats that the rules add (P1)
    skills: FrozenMap[int] = own_side(EMPTY)
    skill_stats: FrozenMap[str] = own_side(EMPTY)  # skill not in the rules -> its stat or `none`
    pools: FrozenMap[int] = own_side(EMPTY)
    hp: int = own_side(0)
    max_hp: int = own_side(0)
    sta: int = own_side(0)
    max_sta: int = own_side(0)
    rec: int = own_side(0)
    stun: int = own_side(0)
    run: int = own_side(0)
    rate: int | None = own_side(None)
    threshold: int | None = own_side(None)  # they are wounded below this many hp (X6)
    vigor: int = own_side(0)  # the sta that they can safely spend on powers in a round (K5)
    tags: FrozenMap[bool] = own_side(EMPTY)
    resists: FrozenMap[bool] = own_side(EMPTY)
    vulnerable: FrozenMap[bool] = own_side(EMPTY)
    immune: FrozenMap[bool] = own_side(EMPTY)
    armour: FrozenMap[int] = own_side(EMPTY)
    natural: FrozenMap[int] = own_side(EMPTY)  # how much of `armour` is skin or scales
    worn: FrozenMap[int] = own_side(EMPTY)  # armour lost to wear, which `refit` gives back
    weapons: FrozenMap[Weapon] = reworded(EMPTY)
    powers: FrozenMap[Power] = reworded(EMPTY)
    effects: FrozenMap[ActiveEffect] = reworded(EMPTY)
    notes: FrozenMap[str] = EMPTY  # the GM's notes, by topic

    # The fields below, except `habit`, aren't carried to the next fight (see `lasting.py`).
    ranges: FrozenMap[str] = EMPTY  # the range band last given for each target (O10)
    habit: Defence = own_side("dodge")
    limit: int | None = own_side(None)
    initiative: int | None = reworded(None)
    declared: FrozenMap[str] = reworded(EMPTY)  # `melee`, `ranged` or `other` -> a command (S3)
    # A key of `declared` -> "contact" or "aim", if making that declaration started one.
    tentative: FrozenMap[str] = EMPTY
    initiative_die: str | None = None  # dice typed before `start`, as faces with commas (G3)
    initiative_kept: bool = False  # `initiative` was set by hand, for the next `start`
    tiebreak: int = 0  # rank among equal initiatives, set by a delay (G4)
    passed_in: int = 0  # the last round in which they had a turn; see `State.reached`
    delayed: bool = own_side(False)  # their turn began, but they put it off until later (G4)
    readied_blows: int = own_side(0)
    # "action", "extra" or "readied" -> the fast blows made with it so far, if 2 or more (B3).
    struck: FrozenMap[int] = EMPTY
    idle: bool = own_side(False)  # they have declared that they do nothing this round (S3)
    stance_used: bool = own_side(False)
    freely_used: FrozenMap[bool] = EMPTY  # the free powers used since their turn began
    defended_in: int = own_side(0)  # the last round in which they defended (X3)
    channelled: int = own_side(0)  # the sta spent on powers in the round `channelled_in` (K5)
    channelled_in: int = own_side(0)
    steady: int = own_side(0)
    stray: str | None = None  # a fumbled weapon or power that is about to hit an ally (K4)
    stun_held: int = own_side(0)  # the modifier on saves to recover from the present stun (B8)
    winded: bool = own_side(False)
    death_saves: int = own_side(0)

    @property
    def in_hand(self) -> list[Weapon]:
        held = [weapon for weapon in self.weapons.values() if weapon.hand]
        return held if len(held) < 2 else sorted(held, key=lambda weapon: weapon.hand)

    @property
    def hands(self) -> tuple[str, ...]:
        return tuple(weapon.name for weapon in self.in_hand)

    @property
    def free_hands(self) -> int:
        return self.usable_hands - sum(weapon.hands for weapon in self.in_hand)

    @property
    def usable_hands(self) -> int:
        """K1: how many hands this combatant can use, after effects such as a broken arm."""
        return max(HANDS + sum(min(effect.hands, 0) for effect in self.effects.values()), 0)

    @property
    def toxicity(self) -> int:
        return sum(effect.toxicity for effect in self.effects.values())

    @property
    def _unusual(self) -> list[str]:
        states = ((getattr(self, name), STATES[name][0]) for name in COMBATANT_MACHINES)
        return [*(state for state, first in states if state != first), *self.effects]

    def __repr__(self) -> str:
        pools = f"{self.hp}/{self.max_hp} hp", f"{self.sta}/{self.max_sta} sta"
        return f"<Combatant {self.name} ({self.side}): {', '.join([*pools, *self._unusual])}>"

    def to_dict(self) -> dict[str, Any]:
        terms = {name: attrs.asdict(effect) for name, effect in self.effects.items()}
        return self.stats | super().to_dict() | {"effect_terms": terms, "hands": list(self.hands)}


@attrs.frozen(slots=False, eq=False, repr=False)
class Progress:
    """How far a fight has come. The players' state has these facts too."""

    step: int = reworded(0)
    round: int = anyone(0)
    turn: str | None = reworded(None)
    ended: bool = anyone(False)
    outcome: str | None = reworded(None)
    winner: str | None = reworded(None)  # the winning side, if the outcome is a victory (G11)
    limit: int | None = anyone(None)
    removed: FrozenMap[str] = reworded(EMPTY)  # name -> reason
    move_left: bool = anyone(False)
    action_left: bool = anyone(False)

    map_width_dm: int | None = anyone(None)
    map_height_dm: int | None = anyone(None)
    map_square_dm: int | None = anyone(None)  # None: no grid is drawn
    map_picture: str | None = anyone(None)  # the picture's id; None: the map is blank

    @property
    def map_size(self) -> tuple[float, float] | None:
        """The map's width and height in metres."""
        width, height = self.map_width_dm, self.map_height_dm
        return (width / 10, height / 10) if width and height else None

    def to_dict(self) -> dict[str, Any]:
        plain = _as_plain(self)
        return plain | {"ground": list(plain["ground"]), "ground_weapons": plain["ground"]}


@sparse
@attrs.frozen(slots=False, eq=False, repr=False)
class State(Sparse, Progress):
    """The whole fight after `step` events. `round` is 0 while no rounds are being played."""

    # Set only if the turn order changed this round: the lowest initiative that has had its turn.
    reached: int | None = None
    combatants: FrozenMap[Combatant] = reworded(EMPTY)  # in the order of adding
    ground: FrozenMap[Weapon] = reworded(EMPTY)
    map_hidden: bool = False  # the players see no map and no places, while the GM lays it out
    departed: FrozenMap[str] = EMPTY  # removed combatants' sheets, as JSON; see `departed.py`
    renamed: FrozenMap[str] = EMPTY  # a former name -> the present one

    # The fast blows, extra action and escape attempt that are left in this turn (B10, X3).
    blows_left: int = own_side(0)
    extra_left: bool = own_side(False)
    extra_blows: int = own_side(0)
    escape_used: bool = own_side(False)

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
        plain = super().to_dict() | {"order": list(self.order)}
        del plain["departed"], plain["renamed"]
        return plain


def turn_order(combatants: Iterable[Combatant]) -> tuple[str, ...]:
    """B9: sort by highest initiative, then higher ref, then who was added first."""
    return tuple(one.name for one in sorted(combatants, key=place_in_order))


def place_in_order(one: Combatant) -> tuple[float, ...]:
    if one.initiative is None:
        return 0, inf, 0, one.seat
    return -one.initiative, one.tiebreak or inf, -one.ref, one.seat
