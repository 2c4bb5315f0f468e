"""B9: starting and ending the rounds, and passing the turn."""

from encounter.commands import Command
from encounter.errors import Refused, try_this
from encounter.grammar import table
from encounter.model.state import turn_order
from encounter.rules.engine import budget
from encounter.rules.engine.attempt import rule
from encounter.rules.engine.checks import plan_check
from encounter.rules.engine.harm import aftermath
from encounter.rules.engine.relations import withdraw
from encounter.rules.engine.scene import Fighter, Scene
from encounter.rules.engine.stages import refresh
from encounter.rules.engine.upkeep import expire_effects, needs_rest, rest, tick
from encounter.story.parts import Check
from encounter.wording.language import _, term


@rule(table.Start)
def start(scene: Scene, _command: Command) -> None:
    if scene.now.round:
        raise Refused("already", _("The rounds have already started."))
    fighters = [scene[one.name] for one in scene.everyone()]
    if all(fighter.fallen for fighter in fighters):
        raise Refused("no-one", _("There is no one to fight."), try_this(_("add Hero")))
    scene.set("ended", False)
    scene.set("outcome", None)
    scene.set("round", 1)
    scene.say("started")
    for fighter in fighters:
        fighter.set("defended_in", 0)
        if scene.declaring:
            refresh(fighter)
    if scene.declaring:
        return
    if len(fighters) > 1 and (None, "initiative") in scene.dice.typed:
        hint = try_this(f"start {fighters[0].name}.{term('initiative')}=7")
        raise Refused("ambiguous", _("Say whose initiative that is."), hint)
    for fighter in fighters:
        roll_initiative(fighter)
    _start_turn(next(scene[name] for name in turn_order(fighters) if not scene[name].fallen))


def roll_initiative(fighter: Fighter) -> None:
    scene, die = fighter.scene, fighter.scene.rules.rounds.initiative
    planned = plan_check(fighter, "initiative", "ref", [])
    roll = scene.dice.roll(fighter, "initiative", die)
    total = planned.bonus + die.value(roll.faces)
    scene.checks.append(Check(*planned, die.text, roll.typed, total, roll.faces))
    fighter.set("initiative", total)


@rule(table.Next)
def next_turn(scene: Scene, _command: Command) -> None:
    require_rounds(scene)
    if scene.declaring:
        raise Refused("not-in-rules", _("These rules have no turns."), try_this("resolve"))
    if scene.now.turn:
        expire_effects(scene[scene.now.turn])
    if not pass_turn(scene):
        raise Refused("no-one", _("No one is left to take a turn."), try_this("end"))


def pass_turn(scene: Scene, leaving: str | None = None) -> bool:
    """Start the next turn, skipping the fallen and anyone `leaving`. False if no one is left."""
    order, turn = scene.draft.base.order, scene.now.turn
    first = order.index(turn) + 1 if turn else len(order)
    for place in range(first, first + len(order)):
        fighter = scene[order[place % len(order)]]
        if fighter.name != leaving and not fighter.fallen:
            if place >= len(order):
                scene.set("round", scene.now.round + 1)
                scene.say("round", number=scene.now.round)
            _start_turn(fighter)
            return True
    return False


def _start_turn(fighter: Fighter) -> None:
    fighter.scene.set("turn", fighter.name)
    fighter.say("turn")
    refresh(fighter)
    tick(fighter)
    aftermath(fighter.scene)
    spent = fighter.fallen or needs_rest(fighter)
    if spent:
        rest(fighter)
        if not fighter.fallen:
            fighter.say("turn-lost")
    budget.renew(fighter.scene, usable=not spent)


@rule(table.End)
def end(scene: Scene, command: Command) -> None:
    require_rounds(scene)
    outcome = command.options.get("outcome") or None
    scene.say("ended-how" if outcome else "ended", detail=outcome)
    if scene.now.turn:
        expire_effects(scene[scene.now.turn])
    for one in scene.everyone():
        withdraw(scene[one.name])
        scene[one.name].set("stance_used", False)
    budget.renew(scene, usable=False)
    scene.set("turn", None)
    scene.set("round", 0)
    scene.set("ended", True)
    scene.set("outcome", outcome)


def require_rounds(scene: Scene) -> None:
    if not scene.now.round:
        raise Refused("not-started", _("The rounds haven't started."), try_this("start"))
