"""M1: putting someone on the map, and taking them off it."""

from typing import Annotated, Literal

import attrs

from encounter.grammar.converters import from_params
from encounter.grammar.fields import Whom
from encounter.grammar.kinds import Ruling
from encounter.grammar.params import option
from encounter.model.geometry import Point
from encounter.rules.engine.attempt import rule
from encounter.rules.engine.places import put_at
from encounter.rules.engine.scene import Scene
from encounter.story.event import Ruled
from encounter.story.phrases import phrase
from encounter.wording.language import N_

PLACED = phrase("placed", N_("{who} is at {detail}."), "all")
UNPLACED = phrase(
    "unplaced", N_("{who} is off the map."), "all", several=N_("{who} are off the map.")
)


class Positioned(Ruled): ...


@attrs.frozen(slots=False, field_transformer=from_params)
class Place(Ruling[Positioned]):
    help = N_("Put someone on the map, or take them off it.")
    target: Whom
    point: Annotated[
        Point | tuple[float, ...] | Literal["none"],
        option("point", N_("metres east, south and up, as 3,4; or none"), choices=("none",)),
    ]


@rule(Place)
def place(scene: Scene, command: Place) -> None:
    target = scene[command.target]
    put_at(target, command.point if isinstance(command.point, Point) else None)
    target.say(PLACED if target.place else UNPLACED, detail=target.place and str(target.place))
