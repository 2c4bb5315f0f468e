"""B8, B11: the checks and saves that the GM calls for."""

from dataclasses import KW_ONLY
from typing import Annotated

from encounter.errors import Refused
from encounter.grammar.fields import NONE, Die, Difficulty, Force, Mod
from encounter.grammar.kinds import Ruling
from encounter.grammar.params import option
from encounter.model.state import STATS
from encounter.rules.engine.attempt import PLANS, rule
from encounter.rules.engine.checks import plan_check, roll_check, roll_save
from encounter.rules.engine.harm import come_round
from encounter.rules.engine.names import pick
from encounter.rules.engine.planning import Plan
from encounter.rules.engine.scene import Scene
from encounter.rules.rulings.sheets import skills_of
from encounter.story.event import Done
from encounter.story.phrases import phrase
from encounter.wording.language import N_, _

PASSES = phrase("passes", N_("{who} passes a check ({what})."), "own side")
FAILS = phrase("fails", N_("{who} fails a check ({what})."), "own side")


class Checked(Done):
    success: bool

    @property
    def skill(self) -> str:
        return self.checks[0].skill

    @property
    def total(self) -> int:
        return self.checks[0].total


class Check(Ruling[Checked]):
    help = N_("Roll a skill or a stat against a difficulty.")
    actor: str | None
    skill: Annotated[str, option("skill", N_("a skill or a stat"))]
    _: KW_ONLY
    mod: Mod = NONE
    difficulty: Difficulty = None
    force: Force = False
    roll: Die = NONE


def _plan(scene: Scene, command: Check) -> Plan:
    actor = scene[command.actor or ""]
    known = [*skills_of(actor), *STATS]
    skill = pick(command.skill, known, "no-skill", _("There is no skill '{name}'."))
    named = [weapon for weapon in actor.weapons.values() if weapon.skill == skill]
    stat = ("dex" if named[0].shots else "ref") if named else None
    difficulty = scene.rules.check.difficulty if command.difficulty is None else command.difficulty
    return Plan(plan_check(actor, "skill", skill, [*command.mod], difficulty=difficulty, stat=stat))


PLANS[Check] = _plan


@rule(Check)
def check(scene: Scene, command: Check) -> None:
    actor, plan = scene[command.actor or ""], _plan(scene, command)
    scene.success = roll_check(actor, plan.attack, "roll") > plan.bar(None)
    actor.say(PASSES if scene.success else FAILS, what=plan.attack.skill)


class Saved(Done):
    success: bool


class Save(Ruling[Saved]):
    help = N_("Roll a stun save.")
    actor: str | None
    _: KW_ONLY
    mod: Mod = NONE
    force: Force = False
    save: Die = NONE
    roll: Die = NONE


@rule(Save)
def save(scene: Scene, command: Save) -> None:
    """B8: failure stuns, and success brings round whoever can come round."""
    actor = scene[command.actor or ""]
    if actor.life == "dead":
        raise Refused("target-dead", _("{other} is dead.", other=actor.name))
    if (None, "roll") in scene.dice.typed:  # the only die here, by either name
        scene.dice.typed.setdefault((None, "save"), scene.dice.typed.pop((None, "roll")))
    scene.success = roll_save(actor, command.mod)
    if scene.success:
        come_round(actor)
    else:
        actor.ensure("stun")
