"""W5 to W13: disarming, holds, throws and trips."""

from encounter.grammar import table
from encounter.rules.engine.attempt import Attempt, Contest, Steps, rule
from encounter.rules.engine.budget import is_counted
from encounter.rules.engine.damage import Blow, punch_blow
from encounter.rules.engine.relations import end_hold, settle, take_hold
from encounter.rules.engine.rolling import COMPASS
from encounter.rules.engine.weapons import choose, pass_on
from encounter.story.parts import Modifier
from encounter.wording.language import _

DODGE_ONLY = ("dodge",)
DIRECTIONS = (
    *("north", "north-east", "east", "south-east"),
    *("south", "south-west", "west", "north-west"),
)


@rule(table.Disarm)
def disarm(move: Attempt) -> Steps:
    """W5: knock a weapon away, or take it into a free hand."""
    move.spend_action()
    actor, target, take = move.actor, move.target, move.options.get("take")
    weapon = choose(target, move.options.get("weapon"), target.in_hand)
    if weapon is None:
        raise move.refuse("no-weapon", _("{other} has no such weapon in hand to lose."))
    if take and not actor.free_hands:
        raise move.refuse("hands-full", _("{who} has no free hand."), "disarm {other}", "drop")
    penalty = (Modifier("take", move.rules.modifiers.take),) if take else ()
    claim = ("weapon", target.name, weapon.name)
    won = yield Contest("brawling", DODGE_ONLY, modifiers=penalty, claim=claim)
    if won and weapon.name in target.weapons:  # in a round, it may have been hurled
        weapon = pass_on(move.scene, weapon.name, target, actor if take else None)
        if take:
            actor.say("takes", what=weapon.name)
        else:
            _scatter(move, weapon.name)


def _scatter(move: Attempt, weapon: str) -> None:
    dice, die = move.scene.dice, move.rules.brawling.scatter
    move.metres = die.value(dice.roll(move.actor, "scatter", die).faces)
    direction = DIRECTIONS[dice.roll(move.actor, "direction", COMPASS).faces[0] - 1]
    move.target.say("scattered", what=weapon, detail=direction, number=move.metres)


@rule(table.Grapple)
def grapple(move: Attempt) -> Steps:
    """W6: one holder each, and one held each."""
    move.spend_action()
    actor, target = move.actor, move.target
    if actor.held_by:
        raise move.refuse("held", _("{who} can't grapple while held."), "escape")
    if actor.holding:
        raise move.refuse("holding", _("{who} is already holding someone."), "pin", "release")
    if target.held_by:
        raise move.refuse("already-held", _("{other} is already held."))
    if target.fallen:
        raise move.refuse("target-out", _("{other} is dying, and can't be held."))
    if (yield Contest("brawling", ("dodge", "reposition"), claim=("hold", target.name))):
        take_hold(actor, target)


@rule(table.Escape)
def escape(move: Attempt) -> Steps:
    """W7: once a turn, Dodge against the holder's Brawling."""
    actor, scene = move.actor, move.scene
    if actor.held_by is None:
        raise move.refuse("not-held", _("No one is holding {who}."))
    if move.target_name not in (None, actor.held_by):
        raise move.refuse("not-held", _("{other} isn't holding {who}."), "escape")
    move.aim_at(actor.held_by)
    move.spend_action()
    if is_counted(actor, move.options):
        if scene.now.escape_used:
            raise move.refuse("turn-spent", _("{who} can try to escape only once a turn."), "next")
        scene.set("escape_used", True)
    if (yield Contest("dodge", kind="escape", claim=("hold", actor.name))):
        end_hold(actor)


@rule(table.Pin)
def pin(move: Attempt) -> Steps:
    """W8: the pinned can only try to escape."""
    contest = _on_the_held(move)
    if move.target.hold == "pinned":
        raise move.refuse("already", _("{other} is already pinned."), "choke", "throw")
    if (yield contest):
        move.target.fire("pin")
        settle(move.target)


@rule(table.Choke)
def choke(move: Attempt) -> Steps:
    """W9: the victim suffocates until free."""
    contest = _on_the_held(move)
    if move.target.breath == "choking":
        raise move.refuse("already", _("{other} is already choking."), "pin", "throw")
    if (yield contest) and move.target.held_by:
        move.target.fire("choke")


@rule(table.Throw)
def throw(move: Attempt) -> Steps:
    """W10: the victim falls, takes punch damage and saves against stun."""
    rules = move.rules
    if (yield _on_the_held(move, punch_blow(rules, at=rules.damage.centre))):
        end_hold(move.target)
        move.target.fire("fall")
        move.hit()
        move.scene.saves.append((move.target, (Modifier("throw", rules.modifiers.throw),)))


@rule(table.Trip)
def trip(move: Attempt) -> Steps:
    """W11: the target falls prone."""
    move.spend_action()
    if (yield Contest("brawling")):
        move.target.fire("fall")


@rule(table.Release)
def release(move: Attempt) -> None:
    """W13."""
    _require_hold(move)
    move.actor.say("releases", move.target.name)
    end_hold(move.target)


def _on_the_held(move: Attempt, blow: Blow | None = None) -> Contest:
    """W13: pin, choke and throw each need a hold, take the action, and are met only by a dodge."""
    move.spend_action()
    _require_hold(move)
    return Contest("brawling", DODGE_ONLY, blow, claim=("hold", move.target.name))


def _require_hold(move: Attempt) -> None:
    held = move.actor.holding
    if move.target_name not in (None, held):
        message = _("{who} can't {verb} {other} without holding them.")
        raise move.refuse("not-holding", message, "grapple {other}")
    if held is None:
        raise move.refuse("not-holding", _("{who} isn't holding anyone."))
    move.aim_at(held)
