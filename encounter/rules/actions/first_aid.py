"""X10: stabilising the dying."""

from dataclasses import KW_ONLY

from encounter.grammar.fields import NONE, Mod, Whom
from encounter.grammar.kinds import Rolled
from encounter.rules.engine.attempt import Attempt, Contest, Steps, rule
from encounter.story.event import Contested
from encounter.wording.language import N_, _


class Stabilised(Contested): ...


class Stabilise(Rolled[Stabilised]):
    help = N_("Give first aid to someone who is dying.")
    told = N_("{who} stabilises {other}"), N_("{who} fails to stabilise {other}")
    target: Whom
    _: KW_ONLY
    mod: Mod = NONE


@rule(Stabilise)
def stabilise(move: Attempt[Stabilise]) -> Steps:
    """The check has to beat the hit points that they are below 0, and brings them to 1."""
    skill, target = move.rules.wounds.first_aid, move.target
    if skill is None:
        raise move.refuse("not-in-rules", _("These rules have no {verb}."))
    move.spend_action()
    move.require_can(target, "revive", _("{other} isn't dying."), code="not-dying")
    move.mod, move.difficulty = move.command.mod, -target.hp
    if (yield Contest(skill, met_by=(), kind="skill")):
        target.set("hp", max(target.hp, 1))
        target.trigger("revive")
