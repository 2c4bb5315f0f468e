"""Part S: actions are declared, and `resolve` plays them all at once."""

from encounter import limits
from encounter.commands import Command, parse
from encounter.errors import Refused, try_this
from encounter.grammar import table
from encounter.rules.engine import stages as acting
from encounter.rules.engine.attempt import Attempt, Contest, rule
from encounter.rules.engine.defence import pay_for_defence
from encounter.rules.engine.harm import aftermath
from encounter.rules.engine.names import resolve_names
from encounter.rules.engine.planning import Plan, is_opposed, plan_action, plan_contest, wielded
from encounter.rules.engine.relations import withdraw
from encounter.rules.engine.scene import Fighter, Scene
from encounter.rules.engine.upkeep import expire_effects, needs_rest, rest, tick
from encounter.rules.schedulers.turns import require_rounds
from encounter.story.parts import Planned, Roll
from encounter.wording.language import _

SLOTS = {"attack": "melee", "punch": "melee", "kick": "melee", "shoot": "ranged", "hurl": "ranged"}
REPEATING = ("attack", "punch", "kick", "shoot")


def declare(scene: Scene, command: Command) -> Attempt:
    """S3: one action, or one melee attack and one ranged. Declaring makes the contact or aim."""
    move = acting.propose(scene, command)
    actor, slot = move.actor, SLOTS.get(command.verb, "other")
    for other, line in list(actor.declared.items()):
        both_in_melee = _is_melee(actor, command) and _is_melee(actor, parse(line))
        if "other" in (slot, other) or slot == other or both_in_melee:
            actor.put("declared", other, value=None)
    acting.approach(move)
    if isinstance(move.test, Contest):
        plan_contest(move)  # refuses a defence that can't be used
    options = (
        {**command.options, "target": move.target_name} if move.target_name else command.options
    )
    line = str(command.of(actor.name, options, command.dice))
    if len(line) > limits.TEXT:
        raise Refused("limit", _("A text has at most {most} characters.", most=limits.TEXT))
    actor.put("declared", slot, value=line)
    actor.say(
        "declares-at" if move.target_name else "declares", move.target_name, what=command.verb
    )
    return move


def _is_melee(actor: Fighter, command: Command) -> bool:
    """O11: a point-blank shot is a melee attack."""
    point_blank = command.target in actor.contacts or command.options.get("range") == "point-blank"
    return SLOTS.get(command.verb) != "ranged" or point_blank


@rule(table.Wait)
def wait(move: Attempt) -> None:
    if not move.scene.declaring:
        hint = try_this("next") if move.scene.in_turns else ""
        raise Refused("not-in-rules", _("Nothing is declared outside simultaneous rounds."), hint)
    withdraw(move.actor)
    move.actor.say("waits")


@rule(table.Resolve)
def resolve(scene: Scene, _command: Command) -> None:
    """S2: every check uses the state at the round's start; then all the results apply."""
    require_rounds(scene)
    if not scene.declaring:
        raise Refused("not-in-rules", _("These rules go turn by turn."), try_this("next"))
    fighters = [scene[one.name] for one in scene.everyone()]
    resting = [(fighter, fighter.wits) for fighter in fighters if needs_rest(fighter)]
    moves = [move for fighter in fighters for move in _standing(fighter)]
    if not moves:
        scene.say("quiet")
    _play(scene, moves, fighters)
    aftermath(scene)
    for fighter in fighters:
        tick(fighter)
    aftermath(scene)
    for fighter, wits in resting:
        if fighter.wits in (wits, "clear"):  # whoever was only now knocked out rests next round
            rest(fighter)
    for fighter in fighters:
        expire_effects(fighter)
        _keep_repeating(fighter)
    scene.set("round", scene.now.round + 1)


def _standing(fighter: Fighter) -> list[Attempt]:
    """What they declared, so far as it is still legal."""
    moves = []
    for slot, line in list(fighter.declared.items()):
        command = parse(line)
        if move := _still_legal(fighter, command):
            moves.append(move)
        else:
            fighter.put("declared", slot, value=None)
            fighter.say("lapses", what=command.verb)
    return moves


def _still_legal(fighter: Fighter, command: Command) -> Attempt | None:
    scene = fighter.scene
    if not isinstance(command, table.Act) or command.actor != fighter.name:
        return None
    try:
        return acting.propose(scene, resolve_names(scene.draft.base, command, exact=True))
    except Refused:
        return None


def _keep_repeating(fighter: Fighter) -> None:
    """S3: a plain attack repeats while it is legal and its contact or aim lasts."""
    for slot, line in list(fighter.declared.items()):
        command = parse(line)
        lasts = command.target in fighter.contacts or (slot, command.target) == (
            "ranged",
            fighter.aim,
        )
        repeats = command.verb in REPEATING and lasts and _still_legal(fighter, command)
        fighter.put("declared", slot, value=command.line if repeats else None)


def foresee(scene: Scene, command: Command) -> tuple[Attempt, Plan | None]:
    """The contest that this declaration would have, if the round were resolved now."""
    actor = declare(scene, command).actor
    moves = [
        move for one in scene.everyone() if one.declared for move in _standing(scene[one.name])
    ]
    move = next(m for m in moves if m.actor is actor and m.command.verb == command.verb)
    return move, _plan_round(scene, moves).get(move)


def _play(scene: Scene, moves: list[Attempt], fighters: list[Fighter]) -> None:
    plans = _plan_round(scene, moves)
    _lend_dice(scene, moves)
    rolls = _Rolls(scene)
    totals = {move: rolls.compare(move, plan) for move, plan in plans.items()}
    passed = {
        move: total for move, (total, reply) in totals.items() if total > plans[move].bar(reply)
    }
    winners = _settle_claims({move: 0 for move in moves if move not in totals} | passed)
    for move, plan in plans.items():
        if plan.defence and move.contest.kind == "attack":
            pay_for_defence(move.target)
    for fighter in fighters:
        acting.refresh(fighter)
    for move in sorted(moves, key=_precedence):
        if move in totals:
            acting.conclude(move, plans[move], *totals[move], won=move in winners)
        else:
            acting.carry_out(move, won=move in winners)


def _lend_dice(scene: Scene, moves: list[Attempt]) -> None:
    """Dice typed with a declaration serve unless `resolve`, or their own roller, gives others."""
    lent = []
    for move in moves:
        for who, purpose, faces in move.command.dice:
            of_target = purpose in ("vs", "brace", "save") and move.target_name
            roller = who or of_target or move.actor.name
            is_own = roller == move.actor.name
            if purpose in ("roll", "vs"):
                purpose = _purposes(move)[not is_own]
            lent.append((not is_own, roller, purpose, faces))
    for _second_hand, roller, purpose, faces in sorted(lent):
        scene.dice.typed.setdefault((roller, purpose), faces)


def _purposes(move: Attempt) -> tuple[str, str]:
    """S4: the roll that the actor uses, and the one that answers it."""
    return ("shot", "dodge") if move.at_range else ("melee", "melee")


def _plan_round(scene: Scene, moves: list[Attempt]) -> dict[Attempt, Plan]:
    """S4: a declared melee action answers every melee attack, in place of a defence."""
    for move in moves:
        move.forced = True  # the melee limit was checked when this was declared
        acting.approach(move)
    for move in moves:
        acting.commit(move)
    contests = [move for move in moves if isinstance(move.test, Contest)]
    in_melee: dict[str, list[Attempt]] = {}
    for move in contests:
        if not move.at_range:
            in_melee.setdefault(move.actor.name, []).append(move)
    scene.opponents = {}
    plans = {move: _plan(move, in_melee.get(move.target.name, [])) for move in contests}
    scene.opponents = None
    return plans


def _plan(move: Attempt, answers: list[Attempt]) -> Plan:
    """The target has two melee actions where someone closed in and made their shot point-blank."""
    if not answers or move.at_range or not is_opposed(move):
        return plan_contest(move, insist=False)
    answer = next((answer for answer in answers if answer.target is move.actor), answers[0])
    reply = _plan_against(answer, move)
    if not is_opposed(answer):  # as an attack it has a check of its own, against the difficulty
        reply = reply._replace(kind="defence")
    return Plan(_plan_against(move, answer), reply)


def _plan_against(move: Attempt, enemy: Attempt) -> Planned:
    also = enemy.options.get("vs-mod", ()) if enemy.target is move.actor else ()
    return plan_action(move, enemy.actor, opposed=True, met_with=wielded(enemy), also=also)


class _Rolls:
    """S4: each rolls at most once for melee, once to dodge and once to shoot."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._rolls: dict[tuple[str, str], Roll] = {}
        self._totals: dict[tuple[Planned, str], int] = {}

    def compare(self, move: Attempt, plan: Plan) -> tuple[int, int | None]:
        own, other = _purposes(move)
        total = self._total(plan.attack, own, armed=move.contest.weapon is not None)
        if plan.reply is None:
            return total, None
        armed = plan.defence.tool if plan.defence else plan.reply.skill not in ("brawling", "dodge")
        return total, self._total(plan.reply, other, armed=bool(armed))

    def _total(self, planned: Planned, purpose: str, *, armed: bool) -> int:
        """Two who attack each other are one comparison, so each check is listed once."""
        scene, key = self._scene, (planned.who, purpose)
        fighter = scene[planned.who]
        if key not in self._rolls:
            self._rolls[key] = scene.dice.roll(fighter, purpose, scene.rules.check.dice)
        if (planned, purpose) not in self._totals:
            total = acting.score(fighter, planned, self._rolls[key], armed=armed)
            self._totals[planned, purpose] = total
        return self._totals[planned, purpose]


def _settle_claims(totals: dict[Attempt, int]) -> set[Attempt]:
    """S5: of results that conflict, the higher total stands; a tie gives it to neither."""
    rivals: dict[object, list[Attempt]] = {}
    for move in totals:
        rivals.setdefault(move.test.claim or move, []).append(move)
        if isinstance(move.command, table.Grapple):  # two can't hold each other
            rivals.setdefault(frozenset((move.actor.name, move.target.name)), []).append(move)
    winners = set(totals)
    for claimants in rivals.values():
        best, *others = sorted(claimants, key=totals.__getitem__, reverse=True)
        winners.difference_update(others)
        if others and totals[others[0]] == totals[best]:
            winners.discard(best)
    return winners


def _precedence(move: Attempt) -> int:
    """Missiles leave before a disarm can take them, and holds change last of all."""
    if not isinstance(move.test, Contest):
        return 0
    if move.test.missile:
        return 1
    return 3 if move.test.claim and move.test.claim[0] == "hold" else 2
