"""Laying out the picture of relations: each knot of combatants as two facing columns."""

import math
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from encounter.model.state import State
from encounter.views.pages.cards import side_hues

_WIDTH, _NODE_WIDTH, _NODE_HEIGHT, _ROW, _MARGIN = 320, 104, 26, 36, 2
_LONGEST_LABEL = 13
_APART = 11  # between two lines at one node
_BOW = 44

Point = tuple[float, float]


class Tie(NamedTuple):
    """`kind` is `fight`, which is mutual, or `hold`, `aim` or `ignore`."""

    kind: str
    source: str
    target: str


class Node(NamedTuple):
    name: str
    label: str
    hue: int
    has_turn: bool
    x: float
    y: float
    width: int = _NODE_WIDTH
    height: int = _NODE_HEIGHT


class Stroke(NamedTuple):
    """A tie as an SVG path, and the transform that puts a mark on its far end."""

    tie: Tie
    path: str
    end: str


class Skirmish(NamedTuple):
    nodes: list[Node]
    strokes: list[Stroke]
    height: int
    width: int = _WIDTH


def ties(state: State) -> Iterator[Tie]:
    """A hold stands for its contact. Ignoring all is drawn only to those who threaten them."""
    for name, one in state.combatants.items():
        for other in one.contacts:
            if name < other and other not in (one.holding, one.held_by):
                yield Tie("fight", name, other)
        if one.holding:
            yield Tie("hold", name, one.holding)
        if one.aim:
            yield Tie("aim", name, one.aim)
        for other in dict.fromkeys((*one.contacts, *one.aimed_by, *one.ignores)):
            if one.is_ignoring(other):
                yield Tie("ignore", name, other)


def skirmishes(state: State) -> list[Skirmish]:
    """One for each group that is tied together, so that a big battle is many small pictures."""
    links: dict[str, dict[str, list[Tie]]] = defaultdict(dict)
    for tie in ties(state):
        if tie.target in state.combatants:
            between = links[tie.source].setdefault(tie.target, [])
            links[tie.target][tie.source] = between
            between.append(tie)
    hues, found = side_hues(state), []
    placed: set[str] = set()
    for one in sorted(state.combatants.values(), key=lambda one: hues[one.side]):
        if one.name in links and one.name not in placed:
            columns = _columns(one.name, links)
            placed.update(*columns)
            found.append(_draw(state, hues, columns, links))
    return found


def _columns(first: str, links: dict[str, dict[str, list[Tie]]]) -> list[list[str]]:
    """Each goes opposite the one through whom they were reached, so that few lines cross."""
    column, reached = {first: 0}, [first]
    for name in reached:
        for other in links[name]:
            if other not in column:
                column[other] = 1 - column[name]
                reached.append(other)
    return [[name for name in reached if column[name] == side] for side in (0, 1)]


def _draw(
    state: State,
    hues: dict[str, int],
    columns: list[list[str]],
    links: dict[str, dict[str, list[Tie]]],
) -> Skirmish:
    height = _ROW * max(map(len, columns))
    nodes = {}
    for x, names in zip((_MARGIN, _WIDTH - _MARGIN - _NODE_WIDTH), columns, strict=True):
        for row, name in enumerate(names):
            y = round(height * (row + 0.5) / len(names) - _NODE_HEIGHT / 2, 1)
            hue = hues[state.combatants[name].side]
            nodes[name] = Node(name, _label(name), hue, name == state.turn, x, y)
    ports = {name: _ports(node, nodes, links[name]) for name, node in nodes.items()}
    strokes = [
        _stroke(tie, ports[name][tie], ports[tie.target][tie])
        for name in nodes
        for tie in ports[name]
        if tie.source == name
    ]
    return Skirmish([*nodes.values()], strokes, height)


def _label(name: str) -> str:
    """A long name keeps its end, which is often all that tells `Watchman1` from `Watchman2`."""
    return name if len(name) <= _LONGEST_LABEL else f"{name[: _LONGEST_LABEL - 4]}…{name[-3:]}"


def _ports(node: Node, nodes: dict[str, Node], links: dict[str, list[Tie]]) -> dict[Tie, Point]:
    """Where each line meets a node: spread along its inner edge, in the order of the far ends."""
    fanned = [
        tie for other in sorted(links, key=lambda name: nodes[name].y) for tie in links[other]
    ]
    x = node.x + _NODE_WIDTH + 3 if node.x == _MARGIN else node.x - 3
    gap, middle = min(_APART, _NODE_HEIGHT / len(fanned)), (len(fanned) - 1) / 2
    y = node.y + _NODE_HEIGHT / 2
    return {tie: (x, y + (place - middle) * gap) for place, tie in enumerate(fanned)}


def _stroke(tie: Tie, start: Point, end: Point) -> Stroke:
    """Straight across, or bowed between two in one column."""
    (x1, y1), (x2, y2) = start, end
    bow = 0 if x1 != x2 else math.copysign(_BOW, _WIDTH / 2 - x1)
    via_x, via_y = (x1 + x2) / 2 + bow, (y1 + y2) / 2
    angle = math.degrees(math.atan2(y2 - via_y, x2 - via_x))
    path = f"M{x1:.0f} {y1:.1f}Q{via_x:.0f} {via_y:.1f} {x2:.0f} {y2:.1f}"
    return Stroke(tie, path, f"translate({x2:.0f} {y2:.1f}) rotate({angle:.0f})")
