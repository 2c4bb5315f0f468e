"""S4, S5: the plan of a simultaneous round, which play carries out and the odds read."""

from collections.abc import Iterator
from functools import partial

from encounter.rules.engine import stages
from encounter.rules.engine.attempt import Claim, Contest, Move
from encounter.rules.engine.defence import pay_for_defence
from encounter.rules.engine.planning import Plan, is_opposed, plan_action, plan_contest, wielded
from encounter.rules.engine.rolling import Telling
from encounter.rules.engine.scene import Fighter, Scene
from encounter.story.parts import Planned, Roll

Totals = dict[Move, tuple[int, int | None]]  # each contest's own total, and its reply's


class RoundPlan:
    """Who rolls what against whom, who vies with whom, and which dice are on the table."""

    def __init__(self, scene: Scene, moves: list[Move]) -> None:
        self._scene, self._moves = scene, moves
        for move in moves:
            move.forced = True  # the melee limit was checked when this was declared
            stages.approach(move)
        self._claimants: dict[Claim, list[Move]] = {}
        for move in moves:
            stages.commit(move)
            for claim in move.test.claims:
                self._claimants.setdefault(claim, []).append(move)
        self.plans = _plans(scene, [move for move in moves if isinstance(move.test, Contest)])
        _lend_dice(scene, moves)

    def rivals(self, move: Move) -> Iterator[Move]:
        claimants = (other for claim in move.test.claims for other in self._claimants[claim])
        return (other for other in claimants if other is not move)

    def play(self, fighters: list[Fighter]) -> None:
        rolls = _Rolls(self._scene)
        totals = {move: rolls.compare(move, plan) for move, plan in self.plans.items()}
        for move, plan in self.plans.items():
            if plan.defence and move.contest.kind == "attack":
                pay_for_defence(move.target)
        for fighter in fighters:
            stages.refresh(fighter)
        with self._scene.all_at_once():
            for move in sorted(self._moves, key=_precedence):
                if move in totals:
                    won = self._wins(move, totals)
                    stages.conclude(move, self.plans[move], *totals[move], won=won)
                else:  # with nothing to roll, any rival ties
                    stages.carry_out(move, won=not any(self.rivals(move)))

    def _wins(self, move: Move, totals: Totals) -> bool:
        total, reply = totals[move]
        return total > self.plans[move].bar(reply) and all(
            totals[rival][0] < self.plans[rival].to_thwart(total, totals[rival][1])
            for rival in self.rivals(move)
        )


def _plans(scene: Scene, contests: list[Move]) -> dict[Move, Plan]:
    """A declared melee action answers every melee attack, in place of a defence."""
    in_melee: dict[str, list[Move]] = {}
    for move in contests:
        if not move.at_range:
            in_melee.setdefault(move.actor.name, []).append(move)
    scene.opponents = {}
    plans = {
        move: _plan(move, in_melee.get(move.target.name, []))._replace(rolls=_rolls_of(move))
        for move in contests
    }
    scene.opponents = None
    return plans


def _plan(move: Move, answers: list[Move]) -> Plan:
    """The target has two melee actions where someone closed in and made their shot point-blank."""
    if not answers or move.at_range or not is_opposed(move):
        return plan_contest(move, insist=False)
    answer = next((answer for answer in answers if answer.target is move.actor), answers[0])
    reply = _plan_against(answer, move)
    if not is_opposed(answer):  # as an attack it has a check of its own, against the difficulty
        reply = reply._replace(kind="defence")
    return Plan(_plan_against(move, answer), reply)


def _plan_against(move: Move, enemy: Move) -> Planned:
    also = enemy.vs_mod if enemy.target is move.actor else ()
    return plan_action(move, enemy.actor, opposed=True, met_with=wielded(enemy), also=also)


def _rolls_of(move: Move) -> tuple[str, str]:
    """The roll that the actor uses, and the one that answers it."""
    return ("shot", "dodge") if move.at_range else ("melee", "melee")


def _lend_dice(scene: Scene, moves: list[Move]) -> None:
    """Dice typed with a declaration serve unless `resolve`, or their own roller, gives others."""
    lent = []
    for move in moves:
        for who, purpose, faces in move.command.typed:
            of_target = purpose in ("vs", "brace", "save") and move.target_name
            roller = who or of_target or move.actor.name
            is_own = roller == move.actor.name
            if purpose in ("roll", "vs"):
                purpose = _rolls_of(move)[not is_own]
            lent.append((not is_own, roller, purpose, faces))
    for _second_hand, roller, purpose, faces in sorted(lent):
        scene.dice.typed.setdefault((roller, purpose), faces)


class _Rolls:
    """Each rolls at most once for melee, once to dodge and once to shoot."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._rolls: dict[tuple[str, str], Roll] = {}
        self._totals: dict[tuple[Planned, str], int] = {}

    def compare(self, move: Move, plan: Plan) -> tuple[int, int | None]:
        own, other = plan.rolls
        told = partial(stages.stakes_of, move, plan)
        total = self._total(plan.attack, own, told, armed=move.contest.weapon is not None)
        if plan.reply is None:
            return total, None
        armed = plan.defence.tool if plan.defence else plan.reply.skill not in ("brawling", "dodge")
        return total, self._total(plan.reply, other, partial(told, total), armed=bool(armed))

    def _total(self, planned: Planned, purpose: str, told: Telling, *, armed: bool) -> int:
        """Two who attack each other are one comparison, so each check is listed once."""
        scene, key = self._scene, (planned.who, purpose)
        fighter = scene[planned.who]
        if key not in self._rolls:
            self._rolls[key] = scene.dice.roll(fighter, purpose, scene.rules.check.dice, told)
        if (planned, purpose) not in self._totals:
            total = stages.score(fighter, planned, self._rolls[key], armed=armed)
            self._totals[planned, purpose] = total
        return self._totals[planned, purpose]


def _precedence(move: Move) -> int:
    """Missiles leave before a disarm can take them, and holds change last of all."""
    if not isinstance(move.test, Contest):
        return 0
    if move.test.missile:
        return 1
    return 3 if any(claim[0] == "hold" for claim in move.test.claims) else 2
