"""B8, B11: the checks and saves that the GM calls for."""

from dataclasses import KW_ONLY
from typing import Annotated

from encounter.errors import Refused
from encounter.grammar.fields import NONE, Die, Difficulty, Force, Mod, Read, VsMod
from encounter.grammar.kinds import Ruling
from encounter.grammar.params import option
from encounter.model.state import STATS
from encounter.rules.engine.attempt import PLANS, rule
from encounter.rules.engine.checks import plan_check, roll_check, roll_save
from encounter.rules.engine.harm import come_round
from encounter.rules.engine.names import pick
from encounter.rules.engine.planning import Plan
from encounter.rules.engine.scene import Fighter, Scene
from encounter.rules.rulings.sheets import skills_of
from encounter.story.event import Done
from encounter.story.parts import Modifier, Planned
from encounter.story.phrases import phrase
from encounter.wording.language import N_, _

PASSES = phrase("passes", N_("{who} passes a check ({what})."), "own side")
FAILS = phrase("fails", N_("{who} fails a check ({what})."), "own side")
OUTDOES = phrase("outdoes", N_("{who} wins a check against {other} ({what})."), "own side")
OUTDONE = phrase("outdone", N_("{who} loses a check against {other} ({what})."), "own side")


class Checked(Done):
    success: bool

    @property
    def skill(self) -> str:
        return self.checks[0].skill

    @property
    def total(self) -> int:
        return self.checks[0].total


class Check(Ruling[Checked]):
    help = N_("Roll a skill or a stat against a difficulty, or against someone.")
    goes_with = (("vs", "against"),)
    actor: str | None
    skill: Annotated[str, option("skill", N_("a skill or a stat"))]
    _: KW_ONLY
    against: Annotated[
        Read[str | tuple[str, str] | None, tuple[str, str] | None],
        option("rival", N_("who opposes it, and with what, as Bor:awareness")),
    ] = None  # type: ignore[assignment]
    mod: Mod = NONE
    vs_mod: VsMod = NONE
    difficulty: Difficulty = None
    force: Force = False
    roll: Die = NONE
    vs: Die = NONE


def _plan(scene: Scene, command: Check) -> Plan:
    actor, difficulty = scene[command.actor or ""], command.difficulty
    if command.against is None:
        if command.vs_mod:
            message = _("vs-mod is for an opposed check.")
            raise Refused("syntax", message, _("Say who opposes it, with against=."))
        difficulty = scene.rules.check.difficulty if difficulty is None else difficulty
        return Plan(_plan_one(actor, command.skill, command.mod, None, difficulty))
    name, skill = command.against
    if name == actor.name:
        raise Refused("self-target", _("No one can target themselves."))
    if scene[name].out and not command.force:
        message = _("{other} is out of the fight.", other=name)
        raise Refused("target-out", message, _("Add force to allow it."))
    own = _plan_one(actor, command.skill, command.mod, name, difficulty)
    return Plan(own, _plan_one(scene[name], skill or own.skill, command.vs_mod, actor.name, None))


def _plan_one(
    who: Fighter, word: str, mod: tuple[Modifier, ...], rival: str | None, difficulty: int | None
) -> Planned:
    """A skill that only others have is rolled untrained."""
    known = [*skills_of(who), *STATS]
    if word not in known and any(word in one.skills for one in who.scene.everyone()):
        known.append(word)
    skill = pick(word, known, "no-skill", _("There is no skill '{name}'."))
    named = [weapon for weapon in who.weapons.values() if weapon.skill == skill]
    stat = ("dex" if named[0].shots else "ref") if named else None
    return plan_check(
        who, "skill", skill, [*mod], rival, opposed=bool(rival), difficulty=difficulty, stat=stat
    )


PLANS[Check] = _plan


@rule(Check)
def check(scene: Scene, command: Check) -> None:
    """B11, G7."""
    actor, plan = scene[command.actor or ""], _plan(scene, command)
    total = roll_check(actor, plan.attack, "roll")
    if plan.reply is None:
        scene.success = total > plan.bar(None)
        actor.say(PASSES if scene.success else FAILS, what=plan.attack.skill)
        return
    rival = scene.subject = plan.reply.who
    scene.success = total > plan.bar(roll_check(scene[rival], plan.reply, "vs"))
    actor.say(OUTDOES if scene.success else OUTDONE, rival, what=plan.attack.skill)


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
    typed = scene.dice.typed  # there is only one die here, by either name
    for who in (actor.name, None):
        if (who, "roll") in typed and not typed.keys() & {(actor.name, "save"), (None, "save")}:
            typed[who, "save"] = typed.pop((who, "roll"))
    scene.success = roll_save(actor, command.mod)
    if scene.success:
        come_round(actor)
    else:
        actor.ensure("stun")
