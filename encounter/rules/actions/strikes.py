"""B3, W1 to W4: blows with a weapon, a fist or a foot."""

from collections.abc import Callable
from functools import partial

from encounter.errors import Refused
from encounter.grammar import table
from encounter.model.state import Weapon
from encounter.rules.actions.movement import distance_within, require_mobile
from encounter.rules.engine.attempt import Attempt, Contest, Steps, rule
from encounter.rules.engine.checks import plan_check, roll_check
from encounter.rules.engine.damage import Blow, kick_blow, punch_blow, weapon_blow
from encounter.rules.engine.relations import leave_melee
from encounter.rules.engine.weapons import choose, cold_weapons
from encounter.story.parts import Modifier
from encounter.wording.language import _

MakeBlow = Callable[[float, str | None], Blow]


@rule(table.Attack)
def attack(move: Attempt) -> Steps:
    """B3: a blow with a cold weapon in hand."""
    weapon = _cold_weapon(move)
    if (yield strike(move, partial(weapon_blow, weapon), weapon)):
        move.hit()


@rule(table.Punch)
def punch(move: Attempt) -> Steps:
    """W1."""
    if (yield strike(move, partial(punch_blow, move.rules))):
        move.hit()


@rule(table.Kick)
def kick(move: Attempt) -> Steps:
    """W2."""
    if (yield strike(move, partial(kick_blow, move.rules))):
        move.hit()


@rule(table.Charge)
def charge(move: Attempt) -> Steps:
    """W3: run in with a strong blow. If it is blocked, shove the blocker over."""
    move.spend_turn()
    require_mobile(move)
    if move.actor.holding:
        raise move.refuse("holding", _("{who} can't charge while holding someone."), "release")
    move.metres = distance_within(move, move.actor.run)
    unarmed = {"punch": punch_blow, "kick": kick_blow}.get(move.options.get("with", "punch"))
    weapon = None if unarmed else _cold_weapon(move)
    blow = partial(weapon_blow, weapon) if weapon else partial(unarmed or punch_blow, move.rules)
    penalty = Modifier("charge", move.rules.modifiers.charge)
    if not move.scene.declaring:  # in a round, those left behind still get their blows
        leave_melee(move.actor, but=move.target.name)
    won = yield _blow(move, blow, weapon, penalty)
    leave_melee(move.actor, but=move.target.name)
    if won:
        move.hit()
    elif move.defence == "block":
        _shove(move)


@rule(table.Push)
def push(move: Attempt) -> Steps:
    """W4: half a kick to the torso, which drives the target back unless they are in a hold."""
    move.spend_action()
    rules, target = move.rules, move.target
    if (yield Contest("brawling", blow=kick_blow(rules, rules.damage.push, rules.damage.centre))):
        move.hit()
        move.metres = 0
        if not (target.held_by or target.holding):
            move.metres = move.actor.body // rules.brawling.body_per_metre
            target.say("pushed", number=move.metres)
            leave_melee(target)


def strike(move: Attempt, blow: MakeBlow, weapon: Weapon | None = None) -> Contest:
    """B3: one of an action's fast blows, or its one strong blow."""
    if move.options.get("strong") and not move.options.get("fast"):
        move.spend_action()
        return _blow(move, blow, weapon, Modifier("strong", move.rules.modifiers.strong))
    move.spend_action((weapon and weapon.rate) or move.actor.rate or move.rules.rounds.fast_blows)
    return _blow(move, blow, weapon)


def _blow(
    move: Attempt, blow: MakeBlow, weapon: Weapon | None, strong: Modifier | None = None
) -> Contest:
    """`strong` is what a blow for double damage costs."""
    location, modifiers = move.aimed_location()
    return Contest(
        (weapon.skill or "melee") if weapon else "brawling",
        blow=blow(move.rules.damage.strong if strong else 1, location),
        modifiers=(strong, *modifiers) if strong else modifiers,
        weapon=weapon,
    )


def _cold_weapon(move: Attempt) -> Weapon:
    if weapon := choose(move.actor, move.options.get("with"), cold_weapons(move.actor)):
        return weapon
    raise _no_cold_weapon(move)


def _no_cold_weapon(move: Attempt) -> Refused:
    carried = [w for w in move.actor.weapons.values() if w.cold and not (w.hand or w.broken)]
    hints = ["draw"] * bool(carried) + ["punch {other}"]
    if "with" in move.options:
        return move.refuse("no-weapon", _("That isn't a cold weapon in {who}'s hand."), *hints)
    return move.refuse("no-weapon", _("{who} has no cold weapon in hand."), *hints)


def _shove(move: Attempt) -> None:
    actor, target = move.actor, move.target
    shove = plan_check(actor, "shove", "physique", [], target.name, opposed=True)
    brace = plan_check(target, "shove", "physique", [], actor.name, opposed=True)
    if roll_check(actor, shove, "shove") > roll_check(target, brace, "brace"):
        target.fire("fall")
    else:
        target.say("keeps-footing")
