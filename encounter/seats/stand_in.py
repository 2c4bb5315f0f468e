"""A state that the rules can be asked about, made only of what the players know.

A seat's refusals and modifiers come from it, so they have nothing to give away. The numbers that
it makes up for strangers are never shown, and it is never written.
"""

from collections.abc import Iterator, Mapping
from contextlib import suppress

import attrs

from encounter.commands import parse
from encounter.errors import Refused
from encounter.model.frozen import EMPTY, FrozenMap
from encounter.model.gear import Weapon
from encounter.model.state import Combatant, State
from encounter.views.players import SeenState, Stranger
from encounter.views.players.fields import FIELDS
from encounter.views.players.seen import SeenWeapon

_SHARED = [it.name for it in attrs.fields(Stranger) if it.name not in ("health", "effects")]


def stand_in(view: SeenState, turn: str | None, ties: Mapping[str, FrozenMap[str]]) -> State:
    """`ties` are the `tentative` tables of the seat's own, whose declarations alone are kept."""
    ranks = {name: len(view.order) - at for at, name in enumerate(view.order)}
    combatants = {}
    for name, one in view.combatants.items():
        if isinstance(one, Stranger):
            facts = {field: getattr(one, field) for field in _SHARED}
            facts["weapons"] = _weapons(one.weapons)
            combatants[name] = Combatant(**facts, hp=1, max_hp=1, sta=1, initiative=ranks[name])
        else:
            declared = FrozenMap(_whole(one.declared)) if name in ties else EMPTY
            tentative = {slot: tie for slot, tie in ties.get(name, {}).items() if slot in declared}
            combatants[name] = attrs.evolve(
                one, initiative=ranks[name], declared=declared, tentative=FrozenMap(tentative)
            )
    known = (*FIELDS[State].anyone, *FIELDS[State].own_side)
    return State(
        **{field: value for field in known if (value := getattr(view, field)) is not None},
        turn=turn,
        combatants=FrozenMap(combatants),
        ground=_weapons(view.ground),
        removed=view.removed,
    )


def _whole(declared: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    """The players' copy has no options, and some verbs can't do without theirs."""
    for slot, line in declared.items():
        with suppress(Refused):
            yield slot, parse(line, stored=True).line


def _weapons(seen: Mapping[str, SeenWeapon]) -> FrozenMap[Weapon]:
    return FrozenMap((name, _weapon(weapon)) for name, weapon in seen.items())


def _weapon(seen: SeenWeapon) -> Weapon:
    looks = attrs.asdict(seen, filter=lambda field, _value: field.name != "broken")
    shots, loaded = int(seen.state is not None), int(seen.state == "loaded")
    return Weapon(**looks, shots=shots, loaded=loaded, reliability=0 if seen.broken else None)
