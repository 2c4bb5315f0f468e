"""Giving a fight a map, setting its scale and its picture, and taking it away."""

import json
import re
from collections.abc import Callable
from operator import add
from typing import Annotated, Any, Literal

import attrs

from encounter.errors import Refused, try_this
from encounter.grammar.converters import from_params
from encounter.grammar.kinds import Ruling
from encounter.grammar.params import flag, option
from encounter.grammar.parser import parse
from encounter.grammar.readers import read_value
from encounter.grammar.tokens import Item
from encounter.model.departed import facts_kept
from encounter.model.geometry import Point, decimetres, written
from encounter.model.placed import PLACE_FACTS, facts_of_place
from encounter.model.state import Figure
from encounter.rules.engine.attempt import rule
from encounter.rules.engine.departures import keep_sheet
from encounter.rules.engine.distances import are_out_of_reach
from encounter.rules.engine.places import set_place
from encounter.rules.engine.scene import Fighter, Scene
from encounter.rules.rulings.lining_up import line_up, melees, tied_to
from encounter.story.event import Event
from encounter.story.phrases import phrase
from encounter.wording.language import N_, _

USUAL_WIDTH, USUAL_HEIGHT, USUAL_SQUARE = 30.0, 22.0, 2.0  # metres
_FACTS = ("map_width_dm", "map_height_dm", "map_square_dm", "map_picture")
_PICTURE = re.compile(r"none|[0-9a-f]{20}")

MAPPED = phrase("mapped", N_("The map is {detail} m."), "all")
PICTURED = phrase("pictured", N_("The map gets a picture."), "gm")
UNPICTURED = phrase("unpictured", N_("The map's picture is taken away."), "gm")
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
    places: Annotated[str | None, option("json", N_("where it put them before an amend"))] = None


@rule(Map)
def map_(scene: Scene, command: Map) -> None:
    """Make, change or remove the map. Rescaling keeps everyone's spot on its picture."""
    if command.hidden is not None:
        scene.set("map_hidden", command.hidden)
        scene.say(VEILED if command.hidden else UNVEILED)
        if len(command.options) == 1:
            return
    if command.away:
        scene.unused += [key for key in command.options if key not in ("away", "hidden")]
        for fact in _FACTS:
            scene.set(fact, None)
        _move_everything(scene, lambda _at: None)
        scene.say(UNMAPPED)
        return
    if command.picture and not _PICTURE.fullmatch(command.picture):
        raise Refused("no-picture", _("A picture comes from a file."), try_this("import cave.png"))
    now, before = scene.now, scene.now.map_size
    grid = (now.map_square_dm or 0) / 10
    is_rescaled = bool(before and now.map_picture and command.picture in (None, now.map_picture))
    width, height = _new_size(command, before, keeps_shape=is_rescaled)
    square = command.square
    if square is None:
        square = grid if before else USUAL_SQUARE
        if before and is_rescaled and (width, height) != before:
            width, height, square = _regridded(before, grid, width, height)
    scene.set("map_width_dm", decimetres(width))
    scene.set("map_height_dm", decimetres(height))
    scene.set("map_square_dm", decimetres(square) or None)
    if command.picture:
        scene.set("map_picture", None if command.picture == "none" else command.picture)
        scene.say(UNPICTURED if command.picture == "none" else PICTURED)
    scene.say(MAPPED, detail=f"{written(width)} × {written(height)}")
    everyone = [scene[one.name] for one in scene.everyone()]
    # Places scale with the picture. In a started fight, it must have had a grid and held everyone.
    is_under_way = now.round or now.ended
    overflows = before and any(_is_outside(one, *before) for one in everyone if not one.hidden)
    if before and is_rescaled and not (is_under_way and (overflows or not grid)):
        _stretch(scene, everyone, width / before[0], height / before[1])
    if before and command.picture not in (None, "none") and not (is_rescaled or is_under_way):
        _take_off_the_outliers(everyone, width, height)
    elif before and command.options.keys() - {"places"}:
        return
    kept = _places_in(command.places or "{}")
    for are_hidden in (False, True):  # M9: the hidden go last, so they displace no one
        line_up([one for one in everyone if not one.hidden or are_hidden], width, height, kept)


def _places_in(text: str) -> dict[str, Point]:
    """Read the `places` option: a JSON object of each name's metres east and south."""
    try:
        rows = ((name, [Item(str(it)) for it in at]) for name, at in json.loads(text).items())
        return {name: Point(*read_value(option("point", ""), at)) for name, at in rows}
    except (ValueError, TypeError, IndexError, AttributeError, RecursionError):
        raise Refused("syntax", _("That isn't a list of places as an amend writes it.")) from None


def _new_size(
    command: Map, before: tuple[float, float] | None, *, keeps_shape: bool
) -> tuple[float, float]:
    width, height = before or (USUAL_WIDTH, USUAL_HEIGHT)
    scale = (command.width or 0) / width or (command.height or 0) / height if keeps_shape else 0
    return (
        command.width or max(round(width * (scale or 1), 1), 1),
        command.height or max(round(height * (scale or 1), 1), 1),
    )


def _regridded(
    before: tuple[float, float], square: float, width: float, height: float
) -> tuple[float, float, float]:
    """The width, height and grid square, in metres, of a picture resized from `before`.

    If the old squares fitted the picture exactly and it keeps its shape, they are scaled with it.
    """
    if not square or any(decimetres(side) % decimetres(square) for side in before):
        return width, height, square or USUAL_SQUARE
    across, down = (round(side / square) for side in before)
    if abs(width / across - height / down) > 0.1:  # the aspect ratio has changed
        return width, height, square
    square = max(round(width / across, 1), 0.1)
    return across * square, down * square, square  # resize the map to fit the rounded squares


def _is_outside(one: Fighter, width: float, height: float) -> bool:
    return bool((at := one.place) and not (0 <= at.x <= width and 0 <= at.y <= height))


def _take_off_the_outliers(cast: list[Fighter], width: float, height: float) -> None:
    """Take off the map whoever is outside its new size, and everyone in melee with them."""
    off = {one.name for one in cast if _is_outside(one, width, height)}
    for melee in melees(cast):
        if any(one.name in off and not one.hidden for one in melee):
            off.update(one.name for one in melee)
    for one in cast:
        if one.name in off:
            set_place(one, None)


def _stretch(scene: Scene, cast: list[Fighter], east: float, south: float) -> None:
    """Rescale everyone's place. Those in melee move together, so that they stay within reach."""

    def stretched(at: Point) -> Point:
        return Point(at.x * east, at.y * south, at.z).rounded()

    if east == south == 1:
        return
    was = {one.name: at for one in cast if (at := one.place)}
    _move_everything(scene, stretched)
    for melee in melees([one for one in cast if one.place]):
        pairs = ((one, scene[name]) for one in melee for name in tied_to(one))
        if any(are_out_of_reach(scene.rules, *pair) for pair in pairs):
            in_sight = [one for one in melee if not one.hidden] or melee  # M9: reveal no one hidden
            xs, ys, _zs = zip(*(was[one.name] for one in in_sight), strict=True)
            x, y = sum(xs) / len(xs), sum(ys) / len(ys)
            shift = Point(x * east - x, y * south - y).rounded()
            for one in melee:
                set_place(one, Point(*map(add, was[one.name], shift)))
    for one in cast:
        for slot, line in [*one.declared.items()]:
            act = parse(line, stored=True)
            points = {key: stretched(it) for key, it in act.options.items() if type(it) is Point}
            if points:
                again = act.of(act.actor, act.options | points, act.typed)
                one.put("declared", slot, value=str(again))


def _move_everything(scene: Scene, moved: Callable[[Point], Point | None]) -> None:
    """Apply `moved` to the place of every combatant, even a removed one, and dropped weapon."""
    for one in scene.everyone():
        if at := one.place:
            set_place(scene[one.name], moved(at))
    for name, weapon in [*scene.now.ground.items()]:
        if at := weapon.place:
            for fact, value in facts_of_place(moved(at)).items():
                scene.change(("ground", name, fact), value)
    for name in scene.now.removed:
        facts = dict(facts_kept(scene.now, name))
        paths = {fact: ("combatants", name, fact) for fact in PLACE_FACTS}
        held: dict[str, Any] = {fact: facts.pop(at) for fact, at in paths.items() if at in facts}
        if at := Figure(**held).place:
            place = facts_of_place(moved(at)).items()
            facts |= {paths[fact]: value for fact, value in place if value is not None}
            keep_sheet(scene, name, facts.items())
