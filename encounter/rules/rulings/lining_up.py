"""Finding starting places on a new map for the combatants who have none."""

from collections.abc import Iterator, Mapping
from math import ceil, isqrt

from encounter.model.geometry import Point, on_bearing, spread
from encounter.model.state import Combatant
from encounter.rules.engine.places import set_place
from encounter.rules.engine.scene import Fighter
from encounter.story.phrases import phrase
from encounter.wording.language import N_

_STEP = 2.0  # metres between neighbours in a rank
_FROM_THE_MIDDLE = 4.0  # metres to each side's front rank
_BRAWL = 1.4  # metres: the radius of a circle small enough that all on it can reach each other

LINED_UP = phrase(
    "lined-up", N_("{who} is put on the map."), "gm", several=N_("Put on the map: {who}.")
)


def line_up(cast: list[Fighter], width: float, height: float, kept: Mapping[str, Point]) -> None:
    """Place those not on the map: each side in rows facing the middle, those in melee together.

    `kept` has the places that some of them were given before an amend.
    """
    middle = Point(*(side / 2 // _STEP * _STEP + _STEP / 2 for side in (width, height)))
    waiting = [one for one in cast if not one.place]
    for one in waiting:
        set_place(one, kept.get(one.name))
    taken = [at for one in cast if (at := one.place)]
    for melee in melees(cast):
        if newcomers := [one for one in melee if not one.place]:
            anchor = next((one.place for one in melee if one.place), None)
            centre = anchor or next(spread(middle, 3 * _STEP, taken))
            for number, one in enumerate(newcomers):
                taken.append(on_bearing(centre, 270 + 360 * number / len(newcomers), _BRAWL))
                set_place(one, taken[-1].rounded())
    sides: dict[str, list[Fighter]] = {}
    for one in sorted(cast, key=lambda it: it.hidden):
        sides.setdefault(one.side, []).extend([] if one.place else [one])
    used = {_cell(it) for it in taken}
    for number, members in enumerate(sides.values()):
        for one, spot in zip(members, _ranks(number, members, middle, used), strict=False):
            used.add(_cell(spot))
            set_place(one, spot)
    for one in waiting:
        one.say(LINED_UP)


def _cell(point: Point) -> tuple[float, float]:
    return point.x // _STEP, point.y // _STEP


def _ranks(
    side: int, members: list[Fighter], middle: Point, used: set[tuple[float, float]]
) -> Iterator[Point]:
    """Free places for a side, front row first. Sides 0 to 3 stand west, east, north and south."""
    east, south = ((-1, 0), (1, 0), (0, -1), (0, 1))[side % 4]
    depth, breadth = middle[:2] if east else middle[1::-1]
    front = max(min(_FROM_THE_MIDDLE, depth - 3), _STEP)
    abreast = max(min(int(breadth) - 2, 5), ceil(1.5 * isqrt(len(members))))
    while True:
        for file in range(abreast):
            aside = _STEP * ((file + 1) // 2) * (1 if file % 2 else -1)
            x, y = east * front + abs(south) * aside, south * front + abs(east) * aside
            if _cell(spot := Point(middle.x + x, middle.y + y)) not in used:
                yield spot
        front += _STEP


def melees(cast: list[Fighter]) -> Iterator[list[Fighter]]:
    """The groups of two or more combatants who are linked by contacts and holds."""
    left = {one.name: one for one in reversed(cast)}
    while left:
        melee = [left.popitem()[1]]
        for one in melee:
            melee += map(left.pop, sorted(tied_to(one) & left.keys()))
        if len(melee) > 1:
            yield melee


def tied_to(one: Combatant) -> set[str]:
    return {*one.contacts, *one.holds, *filter(None, [one.held_by])}
