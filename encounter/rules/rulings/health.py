"""B6, B11: damage and healing by the GM's word."""

from dataclasses import KW_ONLY
from typing import Annotated

from encounter.errors import Refused, try_this
from encounter.grammar.fields import NONE, By, Die, Whom
from encounter.grammar.kinds import Ruling
from encounter.grammar.params import count, flag, option
from encounter.grammar.tokens import quote
from encounter.rules.engine.attempt import location_named, rule
from encounter.rules.engine.damage import Wound, through_armour
from encounter.rules.engine.harm import RECOVERS, aftermath, regain_stamina, revive, suffer
from encounter.rules.engine.scene import Scene
from encounter.story.event import Ruled
from encounter.story.phrases import phrase
from encounter.wording.language import N_, _, term

Amount = Annotated[int, count(N_("how much"))]


class Damaged(Ruled):
    @property
    def amount(self) -> int:
        """What got through."""
        return sum(harm.amount for harm in self.harm)


class Damage(Ruling[Damaged]):
    help = N_("Deal damage. It ignores armour unless it has a location.")
    spares_the_dead = True
    target: Whom
    amount: Amount
    _: KW_ONLY
    by: By = None
    nonlethal: Annotated[bool, flag(N_("take it off stamina"))] = False
    location: Annotated[
        str | int | None, option("location", N_("where it lands, by name or by roll"))
    ] = None
    save: Die = NONE


@rule(Damage)
def damage(scene: Scene, command: Damage) -> None:
    """It ignores armour unless it has a location."""
    target, hurt, location = scene[command.target], Wound(command.amount, 0), None
    if command.location is not None:
        location = location_named(scene, command.location)
        hurt = through_armour(scene.rules, command.amount, target, location)
    suffer(target, hurt, "damage", command.by, lethal=not command.nonlethal, location=location)
    aftermath(scene)


HEALS = phrase(
    "heals",
    N_("{who} regains {number} hp."),
    "own side",
    several=N_("{who} each regain {number} hp."),
)


class Healed(Ruled):
    @property
    def amount(self) -> int:
        """What was regained."""
        return sum(remark.number or 0 for remark in self._said(HEALS, RECOVERS))


class Heal(Ruling[Healed]):
    help = N_("Give back hit points or stamina, up to full.")
    target: Whom
    amount: Amount
    _: KW_ONLY
    sta: Annotated[bool, flag(N_("stamina, not hit points"))] = False


@rule(Heal)
def heal(scene: Scene, command: Heal) -> None:
    """B6: it stops at full, and above 0 it brings the dying back."""
    target = scene[command.target]
    if target.life == "dead":
        hint = try_this(f"set {quote(target.name)} {term('life')}={term('alive')}")
        raise Refused("target-dead", _("{other} is dead.", other=target.name), hint)
    if command.sta:
        regain_stamina(target, command.amount)
        return
    gained = max(min(command.amount, target.max_hp - target.hp), 0)
    target.set("hp", target.hp + gained)
    target.say(HEALS, number=gained)
    if target.hp > 0:
        revive(target)
