"""What a blow may deal: each margin, location and roll, put through play's own damage code."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Mapping
from operator import neg

from icepool import Die  # type: ignore[import-untyped]

from encounter.analysis.contests import Margins
from encounter.analysis.distributions import difference, mapped, values_of
from encounter.rulebook import Rules
from encounter.rules.engine.attempt import Move
from encounter.rules.engine.damage import Blow, banes, force_of, severity, wound
from encounter.rules.engine.defence import hurts_anyway, pay_for_defence
from encounter.rules.engine.locations import finder, found, on_body
from encounter.rules.engine.planning import Plan


def amounts_of(move: Move, plan: Plan | None, blow: Blow, won: Margins) -> Mapping[int, float]:
    """The chance of each amount that the blow may deal."""
    rules, actor, target = move.rules, move.actor, move.target
    if plan and plan.defence and plan.defence.is_physical:
        pay_for_defence(target)  # X3: it comes off their stamina before the blow does
    rolls = _rolls(move, blow)
    landings = [
        (margin, location, margin_share * location_share)
        for margin, margin_share in _telling_margins(won, rules, blow).items()
        for location, location_share in _locations(move, blow, margin).items()
    ]
    if plan and plan.defence and hurts_anyway(move, plan.defence):
        landings.append((0, on_body(rules, target, rules.damage.blocking_arm), 1 - won.success))
    amounts: defaultdict[int, float] = defaultdict(float)
    for margin, location, share in landings:
        critical = severity(rules, blow, margin)
        for rolled, roll_share in rolls:
            force = force_of(rules, blow, actor, rolled, margin)
            amounts[wound(rules, blow, target, force, location, critical).amount] += (
                share * roll_share
            )
    return amounts


def _rolls(move: Move, blow: Blow) -> list[tuple[int, float]]:
    """What its dice and its banes may come to. Typed faces serve one bane after another."""
    table, who = move.scene.dice, move.actor.name
    total = values_of(blow.dice, table.peek(who, "damage", blow.dice)) if blow.dice else Die([0])
    added = [dice for dice, _effect in banes(blow, move.actor, move.target)]
    for dice, known in zip(added, table.peek_each(who, "bane", added), strict=True):
        total = difference(total, mapped(values_of(dice, known), neg))
    return list(_shares(total))


def _telling_margins(won: Margins, rules: Rules, blow: Blow) -> Mapping[int, float]:
    """Where damage is rolled, a margin tells only by the critical that it reaches (X4)."""
    if blow.dice is None:
        return won.won_by
    steps = sorted({1, *(critical.margin for critical in rules.criticals.values())})
    shares: defaultdict[int, float] = defaultdict(float)
    for margin, share in won.won_by.items():
        shares[steps[bisect_right(steps, margin) - 1]] += share
    return shares


def _locations(move: Move, blow: Blow, margin: int) -> Mapping[str, float]:
    rules, target, table, who = move.rules, move.target, move.scene.dice, move.actor.name
    critical = severity(rules, blow, margin) is not None
    by = None if blow.at else finder(rules, table, who, critical=critical)
    if by is None:
        return {on_body(rules, target, blow.at): 1.0}
    shares: defaultdict[str, float] = defaultdict(float)
    for face, share in _shares(values_of(by.dice, table.peek(who, *by))):
        shares[found(rules, target, by.purpose, face)] += share
    return shares


def _shares(die: Die[int]) -> Iterator[tuple[int, float]]:
    every = die.denominator()
    return ((value, ways / every) for value, ways in die.items())
