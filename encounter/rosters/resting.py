"""Someone from an earlier fight, healed and with their own kit again."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import attrs

from encounter.events import Renamed
from encounter.facade import Encounter
from encounter.model.frozen import EMPTY, FrozenMap
from encounter.model.gear import Weapon
from encounter.model.state import Combatant
from encounter.rules.secrets import PARTY
from encounter.wording.spelling import same_side


@attrs.define
class Issue:
    """The armour and weapons that the GM gave someone, before any wear."""

    armour: dict[str, int] = attrs.Factory(dict)
    weapons: dict[str, dict[str, Any]] = attrs.Factory(lambda: defaultdict(dict))

    @property
    def kit(self) -> dict[str, Weapon]:
        whole = ((name, fields) for name, fields in self.weapons.items() if "kind" in fields)
        return {name: Weapon(name=name, **fields) for name, fields in whole}


def issues_in(fight: Encounter) -> dict[str, Issue]:
    issues: dict[str, Issue] = defaultdict(Issue)
    for event in fight.events():
        if isinstance(event, Renamed):
            issues[event.target] = issues.pop(event.old_name, Issue())
        for change in event.changes if event.type in ("add", "give", "set", "carry") else ():
            match change.path:
                case ("combatants", who, "seat"):
                    issues[who] = Issue()
                case ("combatants", who, "armour", location):
                    issues[who].armour[location] = int(change.new or 0)
                case ("combatants", who, "weapons", weapon, field) if change.new is not None:
                    issues[who].weapons[weapon][field] = change.new
                case ("combatants", who, "weapons", weapon, "kind"):
                    issues[who].weapons.pop(weapon, None)
    return issues


def as_rested(everyone: Sequence[Combatant], issues: Mapping[str, Issue]) -> Iterator[Combatant]:
    """Everyone healed, with their own kit back and what they picked up. No weapon is doubled."""
    kits = {one.name: issues[one.name].kit for one in everyone}
    lost = [
        (one, it)
        for one in everyone
        for it in kits[one.name].values()
        if it.name not in one.weapons
    ]
    found = [
        (one, it)
        for one in everyone
        for it in one.weapons.values()
        if it.name not in kits[one.name]
    ]
    for finder, weapon in found:
        claims = [(owner, it) for owner, it in lost if it.kind == weapon.kind]
        if claims:
            owner, own = claim = max(claims, key=lambda it: same_side(it[0].side, finder.side))
            lost.remove(claim)
            if same_side(owner.side, finder.side) or same_side(owner.side, PARTY):
                continue  # it goes back to a friend, or to one of the party
            del kits[owner.name][own.name]
        kits[finder.name][weapon.name] = attrs.evolve(weapon, hand=0)
    for one in everyone:
        weapons, issued = kits[one.name], issues[one.name].armour
        whole = made_good(attrs.evolve(one, weapons=FrozenMap(weapons)))
        armour = ((place, max(it, issued.get(place, 0))) for place, it in whole.armour.items())
        yield attrs.evolve(whole, armour=FrozenMap(armour))


def made_good(one: Combatant) -> Combatant:
    """A combatant healed, with gear mended, loaded and charged. Only `lasting` effects stay."""
    armour = ((place, points + one.worn.get(place, 0)) for place, points in one.armour.items())
    return attrs.evolve(
        one,
        hp=one.max_hp,
        sta=one.max_sta,
        effects=FrozenMap(it for it in one.effects.items() if it[1].lasting),
        powers=FrozenMap(
            (name, attrs.evolve(it, charges=it.max_charges)) for name, it in one.powers.items()
        ),
        weapons=FrozenMap((name, _mended(it)) for name, it in one.weapons.items()),
        armour=FrozenMap(armour),
        worn=EMPTY,
    )


def _mended(weapon: Weapon) -> Weapon:
    whole = (weapon.reliability or 0) + weapon.worn if weapon.worn else weapon.reliability
    return attrs.evolve(weapon, loaded=weapon.shots, reliability=whole, worn=0)
