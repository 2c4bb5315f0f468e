"""The exact odds of one action, from the checks that play would plan and its damage code."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

import attrs

from encounter.analysis.contests import Margins, TypedDice, margins
from encounter.analysis.distributions import values_of
from encounter.analysis.shares import percent
from encounter.analysis.unattended import with_dice_rolled
from encounter.commands import Command, parse, table
from encounter.errors import Refused, try_this
from encounter.model.dice import Dice, Faces
from encounter.model.outcomes import Planned
from encounter.model.state import State
from encounter.rulebook import Rules
from encounter.rules import Luck, preview
from encounter.rules.attempt import Attempt
from encounter.rules.damage import Blow, drops, wound
from encounter.rules.decide import Preview, play
from encounter.rules.defence import hurts_anyway, pay_for_defence
from encounter.rules.planning import Plan
from encounter.wording import narration
from encounter.wording.language import _, term

_PLACES = 13  # a sum of many floats misses 1 by a little, and a certain drop should say so


@attrs.frozen
class Odds:
    """`damage` is the mean over hits and misses, and `drop` the chance that it empties `pool`."""

    command: str
    actor: str | None
    target: str | None
    success: float
    checks: tuple[Planned, ...] = ()
    damage: float = 0.0
    drop: float = 0.0
    pool: str | None = None

    @property
    def text(self) -> str:
        if not self.checks and self.success:
            return _("{command}: certain, with nothing to roll.", command=self.command)
        told = _(
            "{command}: {chance} to succeed.", command=self.command, chance=percent(self.success)
        )
        width = max((len(check.who) for check in self.checks), default=0)
        lines = [told, *(f"  {check.who:<{width}}  {_sums(check)}" for check in self.checks)]
        if self.pool:
            harm = _("Expected damage: {amount} {pool}. Chance to drop {who}: {chance}.")
            amount, chance = f"{self.damage:.1f}", percent(self.drop)
            lines.append(
                harm.format(amount=amount, pool=term(self.pool), who=self.target, chance=chance)
            )
        return "\n".join(lines)

    def to_dict(self) -> dict[str, Any]:
        checks = [_plain(check) for check in self.checks]
        return attrs.asdict(self, recurse=False) | {"checks": checks, "text": self.text}


def _sums(check: Planned) -> str:
    sums = narration.breakdown(check) + f" = {check.bonus}" * bool(check.modifiers)
    if check.difficulty is None:
        return sums
    return _("{sums}; difficulty {difficulty}", sums=sums, difficulty=check.difficulty)


def _plain(check: Planned) -> dict[str, Any]:
    modifiers = [
        {"rule": modifier.rule, "value": modifier.value, "label": narration.label(modifier)}
        for modifier in check.modifiers
    ]
    return check._asdict() | {"modifiers": modifiers}


def odds(state: State, command: str | Command, rules: Rules) -> Odds:
    """Raises `Refused` where play would. Dice typed in the command count as already rolled."""
    previewed = preview(state, parse(command) if isinstance(command, str) else command, rules)
    command, plan, move = previewed.command, previewed.plan, previewed.move
    if isinstance(command, table.Save):
        return _save(state, previewed, rules)
    if not command.has_actor:
        message = _("{verb} has no odds: no one attempts it.", verb=command.verb)
        raise Refused("no-odds", message, try_this("encounter simulate"))
    typed = TypedDice(previewed)
    won = margins(previewed, rules, typed)
    checks = tuple(filter(None, (plan.attack, plan.reply))) if plan else ()
    target = move.target_name if move else command.target
    found = Odds(str(command), command.actor, target, won.success, checks)
    if plan and move and (blow := move.contest.blow):
        damage = drop = 0.0
        for amount, share in _harm(move, plan, blow, won, typed).items():
            damage += amount * share
            drop += share * drops(move.target, amount, lethal=blow.lethal)
        pool = "hp" if blow.lethal else "sta"
        found = attrs.evolve(found, damage=damage, drop=round(drop, _PLACES), pool=pool)
    typed.check_leftovers(rules)
    return found


def chance(previewed: Preview, rules: Rules) -> float | None:
    """Only the chance of success, and quickly. None where there is no check, or none in reach."""
    if previewed.plan is None:
        return None
    try:
        return margins(previewed, rules, TypedDice(previewed)).success
    except Refused:
        return None


def _save(state: State, previewed: Preview, rules: Rules) -> Odds:
    """B8. A save has no plan apart from its roll, so one is rolled and its dice are set aside."""
    command = previewed.command
    check = play(with_dice_rolled(state), command, rules, Luck(0, 0)).checks[0]
    planned, dice, typed = (
        Planned._make(check[: len(Planned._fields)]),
        rules.check.save,
        TypedDice(previewed),
    )
    known = typed.faces(check.who, "save", dice) or typed.faces(check.who, "save", dice, "roll")
    success = float(values_of(dice, known).probability("<", planned.bonus))
    return Odds(str(command), command.actor, None, success, (planned,))


def _harm(
    move: Attempt, plan: Plan, blow: Blow, won: Margins, typed: TypedDice
) -> Mapping[int, float]:
    """The chance of each amount that the blow may deal."""
    rules, actor, target = move.rules, move.actor, move.target
    if plan.defence:
        pay_for_defence(target)  # X3: it comes off their stamina before the blow does
    rolls = [(0, 1.0)]
    if not rules.damage.from_margin:
        rolls = list(_shares(blow.dice, typed.faces(actor.name, "damage", blow.dice)))
    landings = [
        (margin, location, margin_share * location_share)
        for location, location_share in _locations(move, blow, typed).items()
        for margin, margin_share in _telling_margins(won, rules).items()
    ]
    if plan.defence and hurts_anyway(move, plan.defence):
        landings.append((0, rules.damage.blocking_arm, 1 - won.success))
    amounts: defaultdict[int, float] = defaultdict(float)
    for margin, location, share in landings:
        for rolled, roll_share in rolls:
            hurt = wound(
                rules, blow, actor, target, rolled=rolled, margin=margin, location=location
            )
            amounts[hurt.amount] += share * roll_share
    return amounts


def _telling_margins(won: Margins, rules: Rules) -> Mapping[int, float]:
    """Where damage is rolled, a margin tells only by the critical that it reaches (X4)."""
    if rules.damage.from_margin:
        return won.won_by
    steps = sorted({1, *(critical.margin for critical in rules.criticals.values())})
    shares: defaultdict[int, float] = defaultdict(float)
    for margin, share in won.won_by.items():
        shares[steps[bisect_right(steps, margin) - 1]] += share
    return shares


def _locations(move: Attempt, blow: Blow, typed: TypedDice) -> Mapping[str, float]:
    """B5. Locations with the same armour and multiplier are counted as the first of them."""
    rules, dice = move.rules, move.rules.damage.location_dice
    if blow.at or not rules.damage.use_locations:
        return {blow.at or rules.damage.centre: 1.0}
    alike: dict[tuple[int, float], str] = {}
    shares: defaultdict[str, float] = defaultdict(float)
    for face, share in _shares(dice, typed.faces(move.actor.name, "location", dice)):
        name = rules.location_at(face) or rules.damage.centre
        kind = (move.target.armour.get(name, 0), rules.locations[name].multiplier)
        shares[alike.setdefault(kind, name)] += share
    return shares


def _shares(dice: Dice, known: Faces) -> Iterator[tuple[int, float]]:
    die = values_of(dice, known)
    every = die.denominator()
    return ((value, ways / every) for value, ways in die.items())
