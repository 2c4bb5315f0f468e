"""Someone from an earlier fight, healed and with their own kit again."""

from collections import defaultdict
from typing import Any

import attrs

from encounter.events import Renamed
from encounter.fight import Encounter
from encounter.model.frozen import EMPTY, FrozenMap
from encounter.model.gear import Weapon
from encounter.model.state import Combatant


@attrs.define
class Issue:
    """The armour and weapons that the GM gave someone, before any wear."""

    armour: dict[str, int] = attrs.Factory(dict)
    weapons: dict[str, dict[str, Any]] = attrs.Factory(lambda: defaultdict(dict))


def issues_in(fight: Encounter) -> dict[str, Issue]:
    issues: dict[str, Issue] = defaultdict(Issue)
    for event in fight.events():
        if isinstance(event, Renamed):
            issues[event.target] = issues.pop(event.old_name, Issue())
        for change in event.changes if event.type in ("add", "give", "set") else ():
            match change.path:
                case ("combatants", who, "seat"):
                    issues[who] = Issue()
                case ("combatants", who, "armour", location):
                    issues[who].armour[location] = int(change.new or 0)
                case ("combatants", who, "weapons", weapon, field) if change.new is not None:
                    issues[who].weapons[weapon][field] = change.new
    return issues


def as_rested(one: Combatant, issue: Issue) -> Combatant:
    """They have their own kit again, and keep what they picked up and what is `lasting`."""
    weapons = {name: Weapon(**fields) for name, fields in issue.weapons.items() if "kind" in fields}
    for name, weapon in one.weapons.items():
        weapons.setdefault(name, attrs.evolve(weapon, hand=0))
    loaded = {name: _mended(attrs.evolve(it, name=name)) for name, it in weapons.items()}
    armour = {
        place: max(points + one.worn.get(place, 0), issue.armour.get(place, 0))
        for place, points in one.armour.items()
    }
    return attrs.evolve(
        one,
        hp=one.max_hp,
        sta=one.max_sta,
        effects=FrozenMap(it for it in one.effects.items() if it[1].lasting),
        powers=FrozenMap(
            (name, attrs.evolve(it, charges=it.max_charges)) for name, it in one.powers.items()
        ),
        weapons=FrozenMap(loaded),
        armour=FrozenMap(armour),
        worn=EMPTY,
    )


def _mended(weapon: Weapon) -> Weapon:
    whole = (weapon.reliability or 0) + weapon.worn if weapon.worn else weapon.reliability
    return attrs.evolve(weapon, loaded=weapon.shots, reliability=whole, worn=0)
