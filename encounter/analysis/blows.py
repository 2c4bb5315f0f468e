"""What a blow may deal: each margin, location and roll, put through play's own damage code."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import partial

from encounter.analysis.contests import Margins
from encounter.analysis.distributions import values_of
from encounter.model.dice import Dice, Faces
from encounter.rulebook import Rules
from encounter.rules.engine.attempt import Move
from encounter.rules.engine.damage import Blow, located, location_dice, wound
from encounter.rules.engine.defence import hurts_anyway, pay_for_defence
from encounter.rules.engine.planning import Plan


def amounts_of(move: Move, plan: Plan, blow: Blow, won: Margins) -> Mapping[int, float]:
    """The chance of each amount that the blow may deal."""
    rules, actor, target = move.rules, move.actor, move.target
    if plan.defence:
        pay_for_defence(target)  # X3: it comes off their stamina before the blow does
    rolls = [(0, 1.0)]
    if not rules.damage.from_margin:
        rolls = list(_shares(blow.dice, move.scene.dice.peek(actor.name, "damage", blow.dice)))
    landings = [
        (margin, location, margin_share * location_share)
        for location, location_share in _locations(move, blow).items()
        for margin, margin_share in _telling_margins(won, rules).items()
    ]
    if plan.defence and hurts_anyway(move, plan.defence):
        landings.append((0, rules.damage.blocking_arm, 1 - won.success))
    wound_at = partial(wound, rules, blow, actor, target)
    amounts: defaultdict[int, float] = defaultdict(float)
    for margin, location, share in landings:
        for rolled, roll_share in rolls:
            hurt = wound_at(rolled=rolled, margin=margin, location=location)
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


def _locations(move: Move, blow: Blow) -> Mapping[str, float]:
    """B5. Locations with the same armour and multiplier are counted as the first of them."""
    rules, dice = move.rules, location_dice(move.rules, blow)
    if dice is None:
        return {located(rules, blow, None): 1.0}
    alike: dict[tuple[int, float], str] = {}
    shares: defaultdict[str, float] = defaultdict(float)
    for face, share in _shares(dice, move.scene.dice.peek(move.actor.name, "location", dice)):
        name = located(rules, blow, face)
        kind = (move.target.armour.get(name, 0), rules.locations[name].multiplier)
        shares[alike.setdefault(kind, name)] += share
    return shares


def _shares(dice: Dice, known: Faces) -> Iterator[tuple[int, float]]:
    die = values_of(dice, known)
    every = die.denominator()
    return ((value, ways / every) for value, ways in die.items())
