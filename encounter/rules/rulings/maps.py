"""Giving a fight a map, setting its scale and its picture, and taking it away."""

import re
from collections.abc import Callable, Iterator
from math import ceil, isqrt
from typing import Annotated, Any, Literal

import attrs

from encounter.errors import Refused, try_this
from encounter.grammar.converters import from_params
from encounter.grammar.kinds import Ruling
from encounter.grammar.params import flag, option
from encounter.model.departed import facts_kept
from encounter.model.geometry import Point, decimetres, on_bearing, spread, written
from encounter.model.placed import PLACE_FACTS, facts_of_place
from encounter.model.state import Figure
from encounter.rules.engine.attempt import rule
from encounter.rules.engine.places import moving_together, put_at
from encounter.rules.engine.scene import Fighter, Scene
from encounter.rules.rulings.returning import keep_sheet
from encounter.story.event import Event
from encounter.story.phrases import phrase
from encounter.wording.language import N_, _

USUAL_WIDTH, USUAL_HEIGHT, USUAL_SQUARE = 30.0, 22.0, 2.0  # metres
_FACTS = ("map_width_dm", "map_height_dm", "map_square_dm", "map_picture")
_PICTURE = re.compile(r"none|[0-9a-f]{20}")
_STEP = 2.0  # metres between neighbours in a rank
_FROM_THE_MIDDLE = 4.0  # metres to each side's front rank
_BRAWL = 1.4  # the radius of a ring on which everyone is within everyone's reach

MAPPED = phrase("mapped", N_("The map is {detail} m."), "all")
LINED_UP = phrase(
    "lined-up", N_("{who} is put on the map."), "gm", several=N_("Put on the map: {who}.")
)
UNMAPPED = phrase("unmapped", N_("The map is put away."), "all")
VEILED = phrase("map-hidden", N_("The map is hidden from the players."), "gm")
UNVEILED = phrase("map-shown", N_("The map is shown to the players."), "gm")


class Mapped(Event): ...


@attrs.frozen(slots=False, kw_only=True, field_transformer=from_params)
class Map(Ruling[Mapped]):
    help = N_("Give the fight a map and put everyone on it, set its scale, or take it away.")
    away: Annotated[
        Literal["none"] | None,
        option("choice", N_("none takes the map and all places away"), choices=("none",)),
    ] = attrs.field(default=None, kw_only=False)
    width: Annotated[float | None, option("metres", N_("metres from west to east"), least=1)] = None
    height: Annotated[float | None, option("metres", N_("metres from north to south"), least=1)] = (
        None
    )
    square: Annotated[
        float | None, option("metres", N_("metres to a square of the grid; 0 for no grid"), least=0)
    ] = None
    picture: Annotated[str | None, option("word", N_("an imported picture's id, or none"))] = None
    hidden: Annotated[bool | None, flag(N_("keep the map and all places from the players"))] = None


@rule(Map)
def map_(scene: Scene, command: Map) -> None:
    """A change of scale leaves everyone on the same spot of the picture."""
    if command.hidden is not None:
        scene.set("map_hidden", command.hidden)
        scene.say(VEILED if command.hidden else UNVEILED)
        if len(command.options) == 1:
            return
    if command.away:
        scene.unused += [key for key in command.options if key not in ("away", "hidden")]
        _put_away(scene)
        return
    if command.picture and not _PICTURE.fullmatch(command.picture):
        raise Refused("no-picture", _("A picture comes from a file."), try_this("import cave.png"))
    now, before = scene.now, _size(scene)
    is_rescaled = bool(before and now.map_picture and command.picture in (None, now.map_picture))
    width, height = _new_size(command, before, keeps_shape=is_rescaled)
    scene.set("map_width_dm", decimetres(width))
    scene.set("map_height_dm", decimetres(height))
    if command.square is not None or not before:
        square = USUAL_SQUARE if command.square is None else command.square
        scene.set("map_square_dm", decimetres(square) or None)
    if command.picture:
        scene.set("map_picture", None if command.picture == "none" else command.picture)
    scene.say(MAPPED, detail=f"{written(width)} × {written(height)}")
    if before and is_rescaled:
        _stretch(scene, width / before[0], height / before[1])
    everyone = [scene[one.name] for one in scene.everyone()]
    if before and command.picture and not is_rescaled:  # their places were on another map
        for one in everyone:
            if (at := one.place) and not (0 <= at.x <= width and 0 <= at.y <= height):
                put_at(one, None)
    elif before and command.options:
        return
    for are_hidden in (False, True):  # M9: the hidden change no one else's place
        _line_up([one for one in everyone if not one.hidden or are_hidden], width, height)


def _size(scene: Scene) -> tuple[float, float] | None:
    width, height = scene.now.map_width_dm, scene.now.map_height_dm
    return (width / 10, height / 10) if width and height else None


def _new_size(
    command: Map, before: tuple[float, float] | None, *, keeps_shape: bool
) -> tuple[float, float]:
    width, height = before or (USUAL_WIDTH, USUAL_HEIGHT)
    scale = (command.width or 0) / width or (command.height or 0) / height if keeps_shape else 0
    return (
        command.width or max(round(width * (scale or 1), 1), 1),
        command.height or max(round(height * (scale or 1), 1), 1),
    )


def _put_away(scene: Scene) -> None:
    for fact in _FACTS:
        scene.set(fact, None)
    for one in scene.everyone():
        if one.place:
            put_at(scene[one.name], None)
    for name in [*scene.now.ground]:
        for fact in PLACE_FACTS:
            scene.change(("ground", name, fact), None)
    _move_the_absent(scene, lambda _at: None)
    scene.say(UNMAPPED)


def _stretch(scene: Scene, east: float, south: float) -> None:
    def stretched(at: Point) -> Point:
        return Point(at.x * east, at.y * south, at.z)

    if east == south == 1:
        return
    _move_the_absent(scene, stretched)
    with moving_together(scene):
        for one in scene.everyone():
            if at := one.place:
                put_at(scene[one.name], stretched(at))
    for name, weapon in [*scene.now.ground.items()]:
        if lies := weapon.place:
            for fact, value in facts_of_place(stretched(lies)).items():
                scene.change(("ground", name, fact), value)


def _move_the_absent(scene: Scene, moved: Callable[[Point], Point | None]) -> None:
    """Change the places to which those who have left would `return`."""
    for name in scene.now.removed:
        facts = dict(facts_kept(scene.now, name))
        paths = {fact: ("combatants", name, fact) for fact in PLACE_FACTS}
        held: dict[str, Any] = {fact: facts.pop(at) for fact, at in paths.items() if at in facts}
        if at := Figure(**held).place:
            place = facts_of_place(moved(at)).items()
            facts |= {paths[fact]: value for fact, value in place if value is not None}
            keep_sheet(scene, name, facts.items())


def _line_up(cast: list[Fighter], width: float, height: float) -> None:
    """Place the unplaced: each side in ranks that face the middle, and those in melee together."""
    middle = Point(*(side / 2 // _STEP * _STEP + _STEP / 2 for side in (width, height)))
    waiting = [one for one in cast if not one.place]
    taken = [at for one in cast if (at := one.place)]
    for melee in _melees(cast):
        if newcomers := [one for one in melee if not one.place]:
            anchor = next((one.place for one in melee if one.place), None)
            centre = anchor or next(spread(middle, 3 * _STEP, taken))
            for number, one in enumerate(newcomers):
                taken.append(on_bearing(centre, 270 + 360 * number / len(newcomers), _BRAWL))
                put_at(one, taken[-1].rounded())
    sides: dict[str, list[Fighter]] = {}
    for one in sorted(cast, key=lambda it: it.hidden):
        sides.setdefault(one.side, []).extend([] if one.place else [one])
    used = {_cell(it) for it in taken}
    for number, members in enumerate(sides.values()):
        for one, spot in zip(members, _ranks(number, members, middle, used), strict=False):
            used.add(_cell(spot))
            put_at(one, spot)
    for one in waiting:
        one.say(LINED_UP)


def _cell(point: Point) -> tuple[float, float]:
    return point.x // _STEP, point.y // _STEP


def _ranks(
    side: int, members: list[Fighter], middle: Point, used: set[tuple[float, float]]
) -> Iterator[Point]:
    """Free spots for a side, front rank first. Sides stand west, east, north and south in turn."""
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


def _melees(cast: list[Fighter]) -> Iterator[list[Fighter]]:
    """Each group of two or more that contacts and holds tie together."""
    left = {one.name: one for one in reversed(cast)}
    while left:
        melee = [left.popitem()[1]]
        for one in melee:
            tied = sorted({*one.contacts, *one.holds, one.held_by or ""} & left.keys())
            melee += map(left.pop, tied)
        if len(melee) > 1:
            yield melee
