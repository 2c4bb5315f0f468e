"""The map as one SVG drawing, in metres, for the GM, the players and the replay alike.

A token is a `<g data-token="NAME" data-at="X,Y,Z" transform="translate(X Y)">`. `data-at` is its
place, and `transform` is where it is drawn: a little aside, if it would cover another token.
"""

import math
from collections.abc import Iterator, Mapping
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

from markupsafe import Markup

from encounter.model.frozen import Same
from encounter.model.geometry import Point
from encounter.rulebook import Rules
from encounter.views import status
from encounter.views.pages.cards import side_hues
from encounter.views.pages.elbow_room import drawn_places
from encounter.views.pages.picture import Tie, ties
from encounter.views.pages.templating import kept
from encounter.views.players import AnyCombatant, AnyState, Stranger, health_word
from encounter.views.players.seen import HEALTH, health_of
from encounter.views.short_labels import short_labels
from encounter.wording.language import language, weapon_label

UNITS = 40  # SVG units in a metre; scaled up because browsers draw tiny text badly
_MARGIN = 4  # metres of ground drawn around a token that stands off the map
_MOST_LINES = 500  # the most grid lines to draw; more would blur into grey
_LABEL = 12  # the most letters in a token's label
_NARROW = 7  # the most letters that fit in a label between two neighbouring tokens
_WIDE = 32  # a map wider than this many metres gets larger labels


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float


class Token(NamedTuple):
    """What is needed to draw a combatant, except their position. `health` is a percentage."""

    name: str
    label: str
    initials: str
    hue: int
    radius: int  # in SVG units, of which `UNITS` make a metre
    health: int
    health_text: str
    conditions: tuple[str, ...]
    size: float
    classes: str


def has_map(state: AnyState) -> bool:
    placed = (one.x_dm is not None for one in state.combatants.values())
    return state.map_width_dm is not None or any(placed)


def map_svg(state: AnyState, rules: Rules, picture_url: str | None = None) -> Markup:
    """The whole map as SVG, or nothing if the fight has none. `picture_url` is its background."""
    return Markup("".join(map_parts(state, rules, picture_url)) if has_map(state) else "")


def map_parts(
    state: AnyState, rules: Rules, picture_url: str | None, marks: str = "", view: Box | None = None
) -> list[str]:
    """The map's SVG in parts, one per token. `view` crops it; `marks` is SVG put under tokens."""
    everyone, hues = state.combatants, side_hues(state)
    places = drawn_places(state)
    labels, waiting = _labels(tuple(everyone)), set(status.yet_to_declare(state, rules))
    tokens, flanked = [], _flanked(places)
    for one in sorted(filter(attrgetter("place"), everyone.values()), key=_layer):
        name = one.name
        classes = ["has-turn"] * (name == state.turn) + ["undeclared"] * (name in waiting)
        classes += ["crowded"] * (name in flanked and len(labels[name]) > _NARROW)
        looks = labels[name], hues[one.side], tuple(classes)
        tokens.append(_drawn(language.get(), Same(one), places[name], *looks))
    dropped = [
        kept("map.html:dropped", name, status.weapon_text(it, weapon_label), *at[:2])
        for name, it in state.ground.items()
        if (at := it.place)
    ]
    ground = Box(0, 0, *(state.map_size or (0, 0)))
    lying = [at for it in state.ground.values() if (at := it.place)]
    box = view or _extent(ground, [*places.values(), *lying])
    square = (state.map_square_dm or 0) / 10
    picture = picture_url if state.map_picture else None
    floor = kept("map.html:floor", ground if ground.width else box, picture, _grid(ground, square))
    opening = kept("map.html:opening", box, square, max(box[2:]) > _WIDE, floor)
    lines = f'<g class="ties" transform="scale({1 / UNITS})">{"".join(_ties(state, places))}</g>'
    return [opening, lines, "<g>", *dropped, "</g>", marks, "<g>", *tokens, "</g></svg>"]


def _flanked(places: Mapping[str, Point]) -> set[str]:
    """The names of those who have a neighbour in the 2 m square to their east or west."""
    squares = {name: (at.x // 2, at.y // 2) for name, at in places.items()}
    taken = set(squares.values())
    return {name for name, (x, y) in squares.items() if (x - 1, y) in taken or (x + 1, y) in taken}


def _layer(one: AnyCombatant) -> tuple[bool, float]:
    """The order of drawing: the fallen beneath the rest, and the large beneath the small."""
    return not status.is_down(one), -one.size


@lru_cache(maxsize=1024)
def _drawn(
    _language: str, one: Same[AnyCombatant], at: Point, label: str, hue: int, marks: tuple[str, ...]
) -> Markup:
    """A token's SVG, cached by identity, since a step leaves most combatant objects unchanged."""
    return kept("map.html:token", _token(one.it, label, hue, [*marks]), one.it.place, at)


def _token(one: AnyCombatant, label: str, hue: int, classes: list[str]) -> Token:
    if isinstance(one, Stranger):
        health, health_text = 25 * HEALTH.index(health_of(one)), health_word(one)
    else:
        health = min(max(math.ceil(100 * one.hp / (one.max_hp or 1)), 0), 100)
        health_text = f"{one.hp}/{one.max_hp}"
        classes += ["unseen"] * (one.hidden or one.unshown)
    classes += ["low" if health <= 25 else "half" if health <= 50 else "hale"]
    classes += ["out"] * (one.life == "dead" or one.wits == "unconscious")
    conditions = tuple(status.conditions(one, with_guise=False))
    looks = _initials(one.name), hue, _radius(one), health, health_text, conditions
    return Token(one.name, label, *looks, one.size, " ".join(classes))


def _radius(one: AnyCombatant) -> int:
    """A token's radius. Small creatures are drawn larger than life, so that they can be read."""
    return round(UNITS * max(one.size / 2, min(0.4 + 0.3 * one.size, 1)))


@lru_cache(maxsize=8)
def _labels(names: tuple[str, ...]) -> Mapping[str, str]:
    return short_labels(names, _LABEL)


def _initials(name: str) -> str:
    """`Ma` for Marta, `OT` for Old Tom, and `G12` for Guard12."""
    stem = name.rstrip("0123456789")
    if number := name[len(stem) :][-2:]:
        return stem[:1] + number
    first, *rest = name.split() or [""]
    return first[:1] + rest[-1][:1] if rest else first[:2]


def _extent(ground: Box, places: list[Point]) -> Box:
    """The whole map, widened for anyone or any weapon that is off it."""
    off = [it for it in places if not (0 < it.x < ground.width and 0 < it.y < ground.height)]
    corners = [(it.x + by, it.y + by) for it in off for by in (-_MARGIN, _MARGIN)]
    xs, ys = zip(*corners, *[(0, 0), ground[2:]] * bool(ground.width), strict=True)
    left, top = math.floor(min(xs)), math.floor(min(ys))
    return Box(left, top, round(max(xs) - left, 1), round(max(ys) - top, 1))


def view_of(size: tuple[float, float] | None, places: list[Point]) -> Box:
    """The part of a map of this size that holds these places, with some ground around them."""
    whole, near = _extent(Box(0, 0, *(size or (0, 0))), places), _extent(Box(0, 0, 0, 0), places)
    x, y = max(whole.x, near.x), max(whole.y, near.y)
    right, bottom = (min(it[n] + it[n + 2] for it in (whole, near)) for n in (0, 1))
    return Box(x, y, round(right - x, 1), round(bottom - y, 1))


@lru_cache(maxsize=8)
def _grid(ground: Box, square: float) -> str:
    """The grid as an SVG path. Lines are at multiples of `square`, so rounding can't add up."""
    if not square or max(ground[2:]) / square > _MOST_LINES:
        return ""
    across, down = (range(1, math.ceil(side / square)) for side in ground[2:])
    lines = [f"M{n * square:g} 0V{ground.height:g}" for n in across]
    return "".join(lines + [f"M0 {n * square:g}H{ground.width:g}" for n in down])


def _ties(state: AnyState, places: Mapping[str, Point]) -> Iterator[Markup]:
    everyone = state.combatants
    for name, start in places.items():
        for tie in ties(everyone[name]):
            if end := places.get(tie.target):
                radii = _radius(everyone[name]), _radius(everyone[tie.target])
                yield kept("stroke", tie.kind, *_line(tie, start, end, *radii), tie.text)


def _line(tie: Tie, start: Point, end: Point, leaving: int, arriving: int) -> tuple[str, str]:
    """The SVG path between two related tokens, rim to rim, and the transform of its arrowhead.

    A one-way relation, such as an aim, is drawn off centre, so that two opposite ones both show.
    """
    angle = math.atan2(end.y - start.y, end.x - start.x)
    east, south = math.cos(angle), math.sin(angle)
    aside = 0 if tie.kind in ("fight", "hold") else 9
    (x1, y1), (x2, y2) = (
        (at.x * UNITS + east * along - south * aside, at.y * UNITS + south * along + east * aside)
        for at, along in ((start, leaving), (end, -arriving - 3 * (tie.kind != "fight")))
    )
    path = f"M{x1:.0f} {y1:.0f}L{x2:.0f} {y2:.0f}"
    return path, f"translate({x2:.0f} {y2:.0f}) rotate({math.degrees(angle):.0f})"
