"""What a planned contest may be won or lost by, alone or against rivals for the same prize."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cache, lru_cache
from typing import NamedTuple

from icepool import Die  # type: ignore[import-untyped]

from encounter.analysis.distributions import difference, mapped, values_of
from encounter.errors import Refused, try_this
from encounter.model.dice import Faces
from encounter.rulebook import Rules
from encounter.rules import Preview
from encounter.rules.engine.checks import total_of
from encounter.rules.engine.planning import Plan
from encounter.story.parts import Planned
from encounter.wording.language import _

MOST_PAIRS = 2_000_000  # of rolls, where rivals have them compared one pair at a time


class Margins(NamedTuple):
    """The chance of each winning margin, and of winning at all."""

    won_by: Mapping[int, float]
    success: float


def margins(previewed: Preview, rules: Rules) -> Margins:
    plan = previewed.plan
    if plan is None:  # with nothing to roll, any rival ties
        return Margins({}, 0.0 if previewed.rivals else 1.0)
    contested = [rival for rival in previewed.rivals if rival]
    known = {
        check.who: previewed.dice.peek(check.who, key, rules.check.dice)
        for contest in (*contested, plan)
        for check, key in zip((contest.attack, contest.reply), contest.rolls, strict=True)
        if check
    }
    if contested:
        return _among_rivals(plan, contested, known, rules)
    bare = Plan(_bare(plan.attack), plan.reply and _bare(plan.reply))
    reply = known[plan.reply.who] if plan.reply else ()
    return _alone(bare, known[plan.attack.who], reply, _ByDice(rules))


def _bare(planned: Planned) -> Planned:
    """Only its numbers, so that equal checks share a place in the cache."""
    return Planned("", None, "skill", "", False, planned.bonus, (), planned.difficulty)


class _ByDice:
    """Rules as a cache key: only how they roll checks matters, and hashing them all is slow."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules

    def __hash__(self) -> int:
        return hash(self.rules.check)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _ByDice) and other.rules.check == self.rules.check


@lru_cache(maxsize=256)
def _alone(plan: Plan, own: Faces, other: Faces, key: _ByDice) -> Margins:
    rules, bars = key.rules, Die([plan.bar(None)])
    if plan.reply:
        bars = mapped(_totals(plan.reply, other, rules), plan.bar)
    margin = difference(_totals(plan.attack, own, rules), bars)
    every = margin.denominator()
    won_by = {by: ways / every for by, ways in margin.items() if by > 0}
    return Margins(won_by, margin.quantity(">", 0) / every)


def _totals(planned: Planned, known: Faces, rules: Rules) -> Die[int]:
    rolls = values_of(rules.check.dice, known)
    return mapped(rolls, lambda rolled: total_of(rules, planned, rolled))


def _among_rivals(
    plan: Plan, rivals: list[Plan], known: Mapping[str, Faces], rules: Rules
) -> Margins:
    """S5. The actor's and the target's one roll each serve every comparison that they are in."""
    actor, target, dice = plan.attack.who, plan.attack.against or "", rules.check.dice
    own, other = (values_of(dice, known.get(who, ())) for who in (actor, target))
    if len(own) * len(other) * len(rivals) > MOST_PAIRS:
        message = _("These dice have too many faces to work out the odds against rivals.")
        raise Refused("limit", message, try_this("encounter simulate"))
    totals = {r: _totals(r.attack, known.get(r.attack.who, ()), rules) for r in rivals}

    @cache
    def falls_short(rival: int, of: int) -> float:
        return float(totals[rivals[rival]].probability("<", of))

    def reply(contest: Plan, rolls: Mapping[str, int]) -> int | None:
        return contest.reply and total_of(rules, contest.reply, rolls[contest.reply.who])

    ways: defaultdict[int, float] = defaultdict(float)
    for mine, my_ways in own.items():
        total = total_of(rules, plan.attack, mine)
        for theirs, their_ways in other.items():
            rolls, share = {actor: mine, target: theirs}, float(my_ways * their_ways)
            if (margin := total - plan.bar(reply(plan, rolls))) <= 0:
                continue
            for number, rival in enumerate(rivals):
                enough = rival.to_thwart(total, reply(rival, rolls))
                if rival.attack.who == target:
                    share *= total_of(rules, rival.attack, theirs) < enough
                else:
                    share *= falls_short(number, enough)
            ways[margin] += share
    every = own.denominator() * other.denominator()
    return Margins({by: n / every for by, n in ways.items()}, min(sum(ways.values()) / every, 1.0))
