"""B9: one acts at a time, in the order of initiative."""

from encounter.errors import Refused, try_this
from encounter.model.state import State, turn_order
from encounter.rules.engine import stakes
from encounter.rules.engine.checks import plan_check
from encounter.rules.engine.harm import aftermath
from encounter.rules.engine.scene import Fighter, Scene
from encounter.rules.engine.stages import refresh
from encounter.rules.engine.upkeep import expire_effects, needs_rest, rest, tick
from encounter.rules.schedulers.scheduler import Scheduler
from encounter.rules.schedulers.turn_budget import TurnBudget, renew
from encounter.story.parts import Check
from encounter.story.phrases import phrase
from encounter.wording.language import N_, _, term

ROUND = phrase("round", N_("Round {number}."), "all")
TURN = phrase("turn", N_("{who}'s turn."), "all")
TURN_LOST = phrase("turn-lost", N_("{who} can't act this turn."), "all", closes=True)


class Turns(Scheduler):
    budget = TurnBudget()
    advance = "next"

    def begin(self, scene: Scene, fighters: list[Fighter]) -> None:
        if len(fighters) > 1 and (None, "initiative") in scene.dice.typed:
            hint = try_this(f"start {fighters[0].name}.{term('initiative')}=7")
            raise Refused("ambiguous", _("Say whose initiative that is."), hint)
        for fighter in fighters:
            _roll_initiative(fighter)
        _start_turn(next(scene[name] for name in turn_order(fighters) if not scene[name].fallen))

    def welcome(self, fighter: Fighter) -> None:
        _roll_initiative(fighter)

    def dismiss(self, fighter: Fighter) -> None:
        """If it was their turn, the next one starts."""
        scene = fighter.scene
        if scene.now.turn == fighter.name and not _pass_turn(scene, leaving=fighter.name):
            scene.set("turn", None)
            renew(scene, usable=False)

    def next_turn(self, scene: Scene) -> None:
        _end_turn(scene)
        if not _pass_turn(scene):
            raise Refused("no-one", _("No one is left to take a turn."), try_this("end"))

    def resolve(self, scene: Scene) -> None:
        raise Refused("not-in-rules", _("These rules go turn by turn."), try_this("next"))

    def finish(self, scene: Scene) -> None:
        _end_turn(scene)
        for one in scene.everyone():
            scene[one.name].set("stance_used", False)
        renew(scene, usable=False)
        scene.set("turn", None)

    def actors(self, state: State) -> list[str]:
        return [state.turn] if state.turn else []


def _roll_initiative(fighter: Fighter) -> None:
    scene, die = fighter.scene, fighter.scene.rules.rounds.initiative
    planned = plan_check(fighter, "initiative", "ref", [])
    roll = scene.dice.roll(fighter, "initiative", die, lambda: stakes.of_initiative(planned))
    total = planned.bonus + die.value(roll.faces)
    scene.checks.append(Check(*planned, die.text, roll.typed, total, roll.faces))
    fighter.set("initiative", total)


def _pass_turn(scene: Scene, leaving: str | None = None) -> bool:
    """Start the next turn, skipping the fallen and anyone `leaving`. False if no one is left."""
    order, turn = scene.draft.base.order, scene.now.turn
    first = order.index(turn) + 1 if turn else len(order)
    for place in range(first, first + len(order)):
        fighter = scene[order[place % len(order)]]
        if fighter.seat and fighter.name != leaving and not fighter.fallen:
            if place >= len(order):
                scene.set("round", scene.now.round + 1)
                scene.say(ROUND, number=scene.now.round)
            _start_turn(fighter)
            return True
    return False


def _start_turn(fighter: Fighter) -> None:
    fighter.scene.set("turn", fighter.name)
    fighter.say(TURN)
    refresh(fighter)
    tick(fighter)
    aftermath(fighter.scene)
    spent = fighter.fallen or needs_rest(fighter)
    if spent:
        rest(fighter)
        if not fighter.fallen:
            fighter.say(TURN_LOST)
    renew(fighter.scene, usable=not spent)


def _end_turn(scene: Scene) -> None:
    if scene.now.turn:
        expire_effects(scene[scene.now.turn])
