"""The part of a sheet that outlasts a fight, and the differences between two such sheets.

A campaign carries heroes between fights as differences. Like a patch, one can be applied to a
sheet that has changed since: amounts such as hp add up, and other values are overwritten.
"""

from collections.abc import Iterable, Sequence
from itertools import takewhile

from encounter.model.departed import Fact, facts_kept
from encounter.model.facts import SHAPES, Path, Value, facts_of
from encounter.model.state import KINDS, STATS, Combatant, State

Lasting = dict[Path, Value]
"""A sheet's facts by their paths. Each weapon, power and effect also has a `name` fact."""

Difference = dict[Path, tuple[Value, Value]]
"""For each fact that differs, what it was and what it is. None means absent."""

NAME, HP, LIFE = ("name",), ("hp",), ("life",)

LASTING_FIELDS = {
    *("name", "gender", "alias", "untold", "notes", "dice", "mook", "shape", "size_dm", "habit"),
    *(*STATS, "stats", "skills", "skill_stats", "rec", "stun", "run", "rate", "threshold", "vigor"),
    *("life", "hp", "max_hp", "sta", "max_sta", "pools", "armour", "natural", "worn"),
    *(*KINDS, "weapons", "powers", "effects"),
}
_PARTS_OF_ONE_FIGHT = ("by", "until", "state", "progress")

_SPENT = {"hp", "sta", "pools", "worn", "ammo", "loaded", "reliability", "charges", "days_rested"}
_SCORES = {*STATS, "stats", "skills", "max_hp", "max_sta", "rec", "stun", "run", "armour"}
_CEILINGS = {"hp": "max_hp", "sta": "max_sta", "loaded": "shots", "charges": "max_charges"}


def lasting_of(one: Combatant) -> Lasting:
    return _lasting(one.name, facts_of(one, ("combatants", one.name)))


def lasting_in(state: State, name: str) -> Lasting:
    """The sheet of someone who is here, or who has left and may return."""
    if name in state.combatants:
        return lasting_of(state.combatants[name])
    return _lasting(name, facts_kept(state, name))


def hero_called(state: State, name: str) -> str | None:
    """The campaign id (`hero`) of a combatant, whether they are in the fight or were removed."""
    if name in state.combatants:
        return state.combatants[name].hero
    hero = dict(facts_kept(state, name)).get(("combatants", name, "hero"))
    return None if hero is None else str(hero)


def is_lasting(path: Path) -> bool:
    return path[0] in LASTING_FIELDS and (len(path) < 3 or path[2] not in _PARTS_OF_ONE_FIGHT)


def _lasting(name: str, facts: Iterable[Fact]) -> Lasting:
    own = {path[2:]: value for path, value in facts if path[0] == "combatants"}
    sheet: Lasting = {NAME: name, LIFE: "alive"}
    for path, value in own.items():
        if is_lasting(path) and not (path[0] == "effects" and _is_fleeting(own, path[:2])):
            sheet[path] = value
            if len(path) == 3:
                sheet[(*path[:2], "name")] = path[1]
    return _without_defaults(sheet)


def _without_defaults(sheet: Lasting) -> Lasting:
    def is_default(path: Path, value: Value) -> bool:
        if len(path) == 2 or path == LIFE:
            return False
        record = SHAPES[Combatant][path[0]][1] if len(path) == 3 else Combatant
        return bool(value == getattr(record, path[-1]))

    return {path: value for path, value in sheet.items() if not is_default(path, value)}


def _is_fleeting(facts: Lasting, effect: Path) -> bool:
    """Whether an effect ends with the fight: cover, or one with `until` or no rounds left."""
    is_cover = effect[1] == "cover" and (*effect, "cover") in facts
    is_local = (is_cover or (*effect, "until") in facts) and (*effect, "lasting") not in facts
    return is_local or facts.get((*effect, "rounds")) == 0


def between(old: Lasting, new: Lasting) -> Difference:
    pairs = ((path, (old.get(path), new.get(path))) for path in old | new)
    return {path: pair for path, pair in pairs if pair[0] != pair[1]}


def reversed_(difference: Difference) -> Difference:
    return {path: (new, old) for path, (old, new) in difference.items()}


def in_sum(differences: Iterable[Difference]) -> Difference:
    total: Difference = {}
    for difference in differences:
        for path, (old, new) in difference.items():
            first, last = total.get(path, (old, old))
            if last != old and is_amount(path):
                new = number_in(last) + number_in(new) - number_in(old)
            total[path] = first, new
    return {path: pair for path, pair in total.items() if pair[0] != pair[1]}


def way_from(old: Sequence[Difference], new: Sequence[Difference]) -> list[Difference]:
    """The differences that turn a sheet patched with `old` into one patched with `new`."""
    shared = sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], zip(old, new, strict=False)))
    return [*map(reversed_, reversed(old[shared:])), *new[shared:]]


def overtaking(waiting: Difference, later: Difference) -> tuple[Difference, Difference]:
    """Split two differences into (apply now, postpone), so that `later` can go before `waiting`.

    A value that `later` overwrites is dropped from `waiting`. An edit to a weapon, power or effect
    that `waiting` adds is postponed with it.
    """
    to_come = {path[:2] for path, (_old, new) in waiting.items() if path[2:] == NAME and new}
    held = {path: pair for path, pair in later.items() if path[:2] in to_come}
    now = {path: pair for path, pair in later.items() if path not in held}
    still = {path: pair for path, pair in waiting.items() if path not in now or is_amount(path)}
    return now, in_sum([still, held])


def patched(sheet: Lasting, difference: Difference) -> Lasting:
    """The sheet with a difference applied, even if the sheet has changed since it was taken."""
    result = dict(sheet)
    for path, (old, new) in _aimed_at(result, difference).items():
        value = _merged(path, result.pop(path, None), old, new)
        if value is not None:
            result[path] = value
    for path in [path for path in result if _field(path) in _CEILINGS]:
        ceiling = (*path[:-1], _CEILINGS[_field(path)])
        if ceiling in result and result[path] != difference.get(path, (None, sheet.get(path)))[1]:
            result[path] = min(number_in(result[path]), number_in(result[ceiling]))
    if result.get(LIFE) != "dead" and (HP in difference or LIFE in difference):
        is_down = number_in(result.get(HP)) <= 0
        result[LIFE] = "alive" if not is_down else "dead" if ("mook",) in result else "dying"
    return _without_defaults(result)


def uncapped(sheet: Lasting, difference: Difference) -> Lasting:
    """The amounts that `patched` would change, as they would be with no floor or ceiling."""
    return {
        path: number_in(sheet.get(path)) + number_in(new) - number_in(old)
        for path, (old, new) in difference.items()
        if len(path) < 3 and is_amount(path) and sheet.get(path) != old
    }


def missing_from(sheet: Lasting, difference: Difference) -> list[str]:
    """The weapons, powers and effects that a difference changes or removes, but a sheet lacks."""
    markers = dict.fromkeys((*path[:2], "name") for path in difference if len(path) == 3)
    added = {path for path, (old, _new) in difference.items() if old is None}
    return [marker[1] for marker in markers if marker not in sheet and marker not in added]


def _aimed_at(sheet: Lasting, difference: Difference) -> Difference:
    """Return the difference without its changes to weapons, powers or effects that are gone.

    `sheet` is changed too: whatever the difference removes or replaces is deleted from it. A new
    weapon is renamed if the sheet already has one of that name.
    """
    places: dict[Path, Path | None] = {}
    for thing in dict.fromkeys(path[:2] for path in difference if len(path) == 3):
        marker = (*thing, "name")
        if marker not in difference:
            places[thing] = thing if marker in sheet else None
        elif difference[marker][1] and thing[0] == "weapons":
            places[thing] = _free_place(thing, sheet, difference)
        else:
            for path in [path for path in sheet if path[:2] == thing]:
                del sheet[path]
            places[thing] = thing if difference[marker][1] else None
    aimed: Difference = {}
    for path, pair in difference.items():
        if len(path) < 3:
            aimed[path] = pair
        elif place := places[path[:2]]:
            aimed[(*place, path[2])] = (None, place[1]) if path[2] == "name" else pair
    return aimed


def _free_place(weapon: Path, sheet: Lasting, difference: Difference) -> Path:
    kind, place, number = difference.get((*weapon, "kind"), (None, weapon[1]))[1], weapon, 1
    while (*place, "name") in sheet or (place != weapon and (*place, "name") in difference):
        number += 1
        place = (weapon[0], f"{kind}-{number}")
    return place


def _merged(path: Path, now: Value, old: Value, new: Value) -> Value:
    if now == old:
        return new
    if path == LIFE and now == "dead":
        return now
    is_done = now == new and _field(path) not in _SPENT
    if is_done or not is_amount(path):
        return new
    total = number_in(now) + number_in(new) - number_in(old)
    if path[0] in ("hp", "skills"):
        return total
    total = max(total, 1 if path[0] in ("max_hp", "max_sta") else 0)
    return total if total or new is not None else None


def _field(path: Path) -> str:
    return path[2] if len(path) == 3 else path[0]


def is_amount(path: Path) -> bool:
    return _field(path) in _SPENT or path[0] in _SCORES


def number_in(value: Value) -> int:
    return value if isinstance(value, int) else 0


def as_rows(difference: Difference) -> list[list[Value]]:
    return [[*path, old, new] for path, (old, new) in difference.items()]


def from_rows(rows: Iterable[Sequence[Value]]) -> Difference:
    return {tuple(map(str, path)): (old, new) for *path, old, new in rows}
