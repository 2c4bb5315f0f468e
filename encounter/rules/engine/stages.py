"""The stages that every action goes through. The two schedulers only order them differently."""

from functools import partial

from encounter.errors import Refused, Stakes
from encounter.grammar.kinds import Act
from encounter.rules.engine import stakes
from encounter.rules.engine.attempt import RULES, Attempt, Contest, Move
from encounter.rules.engine.budget import Budget
from encounter.rules.engine.checks import note_check
from encounter.rules.engine.defence import defence_holds, pay_for_defence
from encounter.rules.engine.planning import POINT_BLANK, Plan
from encounter.rules.engine.pools import affordable, pay
from encounter.rules.engine.relations import make_contact, regard, take_aim
from encounter.rules.engine.rolling import Telling
from encounter.rules.engine.scene import Fighter, Scene
from encounter.story.event import Event
from encounter.story.parts import Action, Planned, Roll
from encounter.story.phrases import phrase
from encounter.wording.language import N_, _

REVEALED = phrase(
    "revealed",
    N_("{who} comes out of hiding."),
    "all",
    closes=True,
    several=N_("{who} come out of hiding."),
)


def propose(scene: Scene, command: Act[Event], budget: Budget) -> Attempt[Act[Event]]:
    """Run the first half of the rule: is the action legal, and what must it win?"""
    move = Attempt(scene, command, budget)
    move.require_able()
    if move.actor.surprised and not move.forced:
        message = _("{who} is surprised, and can't act in this round.", who=move.actor.name)
        raise Refused("surprised", message, _("Add force to allow it."))
    if move.target_name and move.target.life == "dead":
        raise move.refuse("target-dead", _("{other} is dead."))
    move.begin(RULES[type(command)](move))
    return move


def approach(move: Move) -> None:
    """O2: an attack makes its contact or its aim before anyone's count is taken."""
    if not (isinstance(move.test, Contest) and move.test.is_physical_attack):
        return
    actor, target, contest = move.actor, move.target, move.test
    if contest.missile:
        band = contest.band
        touching = target.name in actor.contacts or target.held_by == actor.name
        move.at_range = band != POINT_BLANK and not touching
        if touching and band not in (None, POINT_BLANK):
            move.scene.unused.append("range")
        if move.at_range:
            move.band = band or (actor.aim_range if actor.aim == target.name else None)
            take_aim(actor, None if target.out else target.name, None if target.out else band)
            return
    if target.name not in actor.contacts:
        make_contact(actor, target, forced=move.forced)
    if actor.attention != "alert":
        regard(actor, target.name, ignore=False)  # O4


def commit(move: Move) -> None:
    """O2, O7, O13: before any check, an action takes its price in defence or in aim.

    A declaration doesn't pay yet, or the order of declaring would decide which band is kept (S5).
    """
    actor, test = move.actor, move.test
    if move.at_range:
        actor.ensure("shoot")
    elif not isinstance(test, Contest):
        if test.activity:
            actor.ensure(test.activity)
    elif actor.aim and test.is_physical_attack and (test.missile or "ranged" not in actor.declared):
        take_aim(actor, None)


def refresh(fighter: Fighter) -> None:
    """End all that lasts until their next turn."""
    if fighter.activity != "ready":
        fighter.fire("refresh")
    if fighter.staggered or fighter.evading or fighter.stance_used:
        for field in ("staggered", "evading", "stance_used"):
            fighter.set(field, False)


def score(fighter: Fighter, planned: Planned, roll: Roll, *, armed: bool) -> int:
    """Note one side of a contest, and any fumble in it (X5)."""
    rules = fighter.scene.rules
    can_fumble = rules.fumbles and planned.kind != "skill"
    if can_fumble and (amount := rules.check.dice.fumble(roll.faces)):
        fighter.scene.fumbles.setdefault((fighter.name, roll.purpose), (amount, armed))
    return note_check(fighter, planned, roll, rules.check.dice)


def conclude(move: Move, plan: Plan, total: int, reply: int | None, *, won: bool) -> None:
    """Apply a contest's result. In S5, `won` may be false for a total that beat its bar."""
    actor, contest, bar = move.actor, move.contest, plan.bar(reply)
    move.margin = total - bar
    if plan.defence and contest.kind == "attack":
        move.defence = plan.defence.name
        if reply is not None and total <= reply:
            defence_holds(move, plan.defence)
    if plan.reply and move.vs_boost:
        pay(move.target, affordable(move.target, move.vs_boost))
    if contest.kind == "attack":
        come_out(actor)
    _finish(move, won)
    means = contest.weapon or contest.power
    action = (move.command.verb, actor.name, move.target_name, won, means.name if means else None)
    move.scene.actions.append(Action(*action, move.defence, move.metres, total, bar))


def come_out(actor: Fighter) -> None:
    """B11: an attack gives the hidden away."""
    if actor.hidden:
        actor.set("hidden", False)
        actor.say(REVEALED)


def carry_out(move: Move, *, won: bool = True) -> None:
    """Apply an action that has no check. One that is divided is listed as its parts."""
    _finish(move, won)
    if not move.parts:
        action = (move.command.verb, move.actor.name, move.target_name, won)
        power = move.test.power
        move.scene.actions.append(Action(*action, power.name if power else None, None, move.metres))


def _finish(move: Move, won: bool) -> None:
    if move.price:
        pay(move.actor, move.price)
    try:
        move.steps.send(won)
    except StopIteration:
        return
    raise AssertionError("a rule yields once")


def stakes_of(move: Move, plan: Plan, total: int | None = None) -> Stakes:
    """Of the actor's roll or, once that has come to a `total`, of the reply."""
    deed = move.contest.power.name if move.contest.power else move.command.verb
    stake = stakes.at_stake(deed, move.actor, move.target, move.contest.blow)
    if plan.reply and total is not None:
        return stakes.of_reply(plan.reply, total, stake)
    return stakes.of_check(plan.attack, plan.reply or plan.bar(None), stake)


Totals = dict[Move, tuple[int, int | None]]  # each contest's own total, and its reply's


def roll_contests(scene: Scene, plans: dict[Move, Plan]) -> Totals:
    """Roll all the contests of one moment, and pay for their defences."""
    rolls = _Rolls(scene)
    totals = {move: rolls.compare(move, plan) for move, plan in plans.items()}
    for move, plan in plans.items():
        if plan.defence and plan.defence.is_physical:
            pay_for_defence(move.target)
    return totals


class _Rolls:
    """S4, P6: someone's one roll serves every comparison that it is in."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._rolls: dict[tuple[str, str], Roll] = {}
        self._totals: dict[tuple[Planned, str], int] = {}

    def compare(self, move: Move, plan: Plan) -> tuple[int, int | None]:
        (own, other), told = plan.rolls, partial(stakes_of, move, plan)
        total, contest = plan.attack.base, move.contest
        if not plan.is_fixed:
            total = self._total(plan.attack, own, told, armed=bool(contest.weapon or contest.power))
        if plan.reply is None:
            return total, None
        armed = plan.defence.tool if plan.defence else plan.reply.skill not in ("brawling", "dodge")
        return total, self._total(plan.reply, other, partial(told, total), armed=bool(armed))

    def _total(self, planned: Planned, key: str, told: Telling, *, armed: bool) -> int:
        """Two who attack each other are one comparison, so each check is listed once."""
        total = self._totals.get((planned, key))
        if total is None:
            scene, fighter = self._scene, self._scene[planned.who]
            roll = self._rolls.get((planned.who, key))
            if roll is None:
                roll = scene.dice.roll(fighter, key, scene.rules.check.dice, told)
                self._rolls[planned.who, key] = roll
            total = self._totals[planned, key] = score(fighter, planned, roll, armed=armed)
        return total
