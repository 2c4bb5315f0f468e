"""A combatant without what changes from blow to blow, so that what is found of them can be kept."""

from functools import lru_cache
from operator import attrgetter
from typing import Any

import attrs

from encounter.analysis.cache_keys import Same, key_of
from encounter.model.frozen import FrozenMap, altered
from encounter.model.state import KINDS, STATS, Combatant, Effect, Power, Weapon
from encounter.rulebook import Rules
from encounter.rules.engine.locations import on_body

PLENTY = 10**7  # of hit points, stamina and pools: no blow or cost comes near it
_KEPT = (
    *STATS,
    *KINDS,
    "stats",
    "skills",
    "rate",
    "shape",
    "natural",
    "habit",
    "posture",
    "wits",
    "staggered",
)
_kept = attrgetter(*_KEPT)
_PASSING: dict[type, dict[str, Any]] = {
    Weapon: {"loaded": 1, "ammo": 0, "progress": 0, "reliability": None, "worn": 0, "state": None},
    Power: {"charges": None},
    Effect: {"rounds": None, "uses": None, "until": None, "by": None, "absorb": 0},
}


@attrs.frozen(eq=False)
class Build:
    """Equal fighters share one: unhurt, alone, and armoured all over as they are at the centre."""

    sheet: Combatant
    rules: Rules


def build_of(one: Combatant, rules: Rules) -> Build:
    tables = (_lasting(Same(table)) for table in (one.weapons, one.powers, one.effects))
    armour = one.armour.get(on_body(rules, one, None), 0) if one.armour else 0
    return _build(key_of(rules), _kept(one), armour, *tables)


@lru_cache(maxsize=1024)
def _build(
    rules: Same[Rules], kept: tuple[Any, ...], armour: int, *tables: Same[FrozenMap[Any]]
) -> Build:
    facts: dict[str, Any] = dict(zip(_KEPT, kept, strict=True))
    facts |= zip(("weapons", "powers", "effects"), (table.it for table in tables), strict=True)
    facts["armour"] = dict.fromkeys(rules.it.locations_of(facts["shape"]), armour)
    facts |= dict.fromkeys(("hp", "max_hp", "sta", "max_sta"), PLENTY)
    return Build(Combatant(seat=1, **facts), rules.it)


@lru_cache(maxsize=1024)
def _lasting(table: Same[FrozenMap[Any]]) -> Same[FrozenMap[Any]]:
    usable = {name: it for name, it in table.it.items() if is_usable(it)}
    return key_of(
        FrozenMap({name: altered(it, **_PASSING[type(it)]) for name, it in usable.items()})
    )


def is_usable(record: Weapon | Power | Effect) -> bool:
    """A power that can be defended against but has no check is waiting for the GM's difficulty."""
    if isinstance(record, Weapon):
        return not record.broken and bool(record.loaded or record.ammo or not record.shots)
    if isinstance(record, Power):
        is_unfinished = record.against and not record.skill and record.difficulty is None
        return record.charges != 0 and not is_unfinished
    return True
