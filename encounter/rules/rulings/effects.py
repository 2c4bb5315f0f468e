"""B12: putting an effect on someone, and ending it."""

from dataclasses import KW_ONLY
from typing import Annotated

from encounter.errors import Refused
from encounter.grammar.fields import By, Whom
from encounter.grammar.kinds import Ruling
from encounter.grammar.params import count, flag, option
from encounter.rules.engine.attempt import rule
from encounter.rules.engine.names import pick
from encounter.rules.engine.scene import Scene
from encounter.rules.engine.upkeep import EFFECT_ENDS, end_effect
from encounter.story.event import Ruled
from encounter.story.phrases import phrase
from encounter.wording.language import N_, _
from encounter.wording.spelling import fold

EFFECT = phrase(
    "effect",
    N_("{who} comes under an effect: {detail}."),
    "all",
    several=N_("{who} come under an effect: {detail}."),
)


class Affected(Ruled):
    @property
    def effect(self) -> str:
        return self._remark(EFFECT).detail or ""


class Effect(Ruling[Affected]):
    help = N_("Put a spell, poison or talent on someone.")
    spares_the_dead = True
    target: Whom
    name: Annotated[str, option("name", N_("what to call it"))]
    _: KW_ONLY
    attack: Annotated[int | None, option("number", N_("its modifier on attacks"))] = None
    defence: Annotated[int | None, option("number", N_("its modifier on defence"))] = None
    damage: Annotated[int | None, count(N_("hit points lost as each of their turns starts"))] = None
    rounds: Annotated[int | None, count(N_("how many of their turns it lasts"), least=1)] = None
    by: By = None
    secret: Annotated[bool | None, flag(N_("the players aren't told of it"))] = None


@rule(Effect)
def effect(scene: Scene, command: Effect) -> None:
    """B12: a second effect of the same name replaces the first."""
    target = scene[command.target]
    name = next((n for n in target.effects if fold(n) == fold(command.name)), command.name)
    for key in ("attack", "defence", "damage"):
        target.put("effects", name, key, value=getattr(command, key) or 0)
    for key in ("rounds", "by"):
        target.put("effects", name, key, value=getattr(command, key))
    if command.secret is not None:  # renewing a secret doesn't tell it
        target.put("effects", name, "secret", value=command.secret)
    target.say(EFFECT, detail=name)


class Cured(Ruled):
    @property
    def effect(self) -> str:
        return self._remark(EFFECT_ENDS).detail or ""


class Cure(Ruling[Cured]):
    help = N_("End an effect.")
    target: Whom
    name: Annotated[str | None, option("effect", N_("which effect"))] = None


@rule(Cure)
def cure(scene: Scene, command: Cure) -> None:
    target = scene[command.target]
    if not target.effects:
        raise Refused("no-effect", _("{who} is under no effect.", who=target.name))
    missing = _("{who} has no '{name}'.", who=target.name, name="{name}")
    end_effect(target, pick(command.name or "", target.effects, "no-effect", missing))
