"""What an action may do to each of its targets: damage, healing and conditions."""

from collections import defaultdict
from collections.abc import Mapping

import attrs

from encounter.analysis.odds.blows import Landing, landings
from encounter.analysis.odds.contests import Margins, margins
from encounter.analysis.odds.distributions import shares_of, values_of
from encounter.errors import Refused, try_this
from encounter.grammar.binding import Typed
from encounter.rulebook import Rules
from encounter.rules import Preview
from encounter.rules.actions.powers import immunity_to_effect
from encounter.rules.engine.attempt import AnyAttempt
from encounter.rules.engine.damage import banes_against, drops
from encounter.rules.engine.defence import price_of_defence
from encounter.rules.engine.effects import effect_facts
from encounter.rules.engine.harm import healed
from encounter.rules.engine.planning import Plan
from encounter.rules.engine.pools import affordable
from encounter.rules.engine.rolling import PERCENTILE
from encounter.wording.language import _, term

_PLACES = 13  # decimal places kept, so that a certainty sums to exactly 1


@attrs.frozen
class Prospect:
    """What an action may do to one target. Amounts are averaged over hits and misses.

    `drop` is the chance that `pool` (hp or sta) reaches 0. `conditions` maps names to chances.
    """

    target: str
    success: float
    damage: float = 0.0
    drop: float = 0.0
    pool: str | None = None
    healing: float | None = None
    conditions: dict[str, float] = attrs.field(factory=dict, hash=False)
    wounds: tuple[str, ...] = ()  # the conditions that only a critical hit leaves

    @property
    def in_brief(self) -> dict[str, float]:
        """The chance of each condition, with all the critical wounds summed as one `wound`."""
        if not self.wounds[1:]:
            return self.conditions
        rest = {name: it for name, it in self.conditions.items() if name not in self.wounds}
        return rest | {"wound": sum(self.conditions[name] for name in self.wounds)}


def prospects(previewed: Preview, rules: Rules) -> tuple[Prospect, ...]:
    """A prospect for each of the action's targets, in the order named."""
    if not (previewed.move and previewed.move.target_name):
        return ()
    parts = previewed.parts or ((previewed.move, previewed.plan),)
    _require_owned_dice(previewed)
    won = margins(previewed, rules)
    return tuple(_prospect(move, plan, it) for (move, plan), it in zip(parts, won, strict=True))


def _require_owned_dice(previewed: Preview) -> None:
    """With several targets, refuse dice typed in the command that don't say whose they are."""
    typed, moves = previewed.dice.typed, [move for move, _plan in previewed.parts]
    if moves[1:] and (faces := typed.get((None, "chance"))):
        hint = try_this(str(Typed(moves[0].target.name, term("chance"), faces)))
        raise Refused("no-odds", _("With several targets, say whose chance roll that is."), hint)
    if moves[1:] and any(purpose == "bane" for _who, purpose in typed):
        blows = ((it.test.blow, it.actor, it.target) for it in moves if it.test.blow)
        if len({tuple(added) for blow in blows if (added := banes_against(*blow))}) > 1:
            message = _("These targets meet different banes, so their dice can't be typed here.")
            raise Refused("no-odds", message)


def _prospect(move: AnyAttempt, plan: Plan | None, won: Margins) -> Prospect:
    target, blow, shares = move.target, move.test.blow, landings(move, plan, won)
    damage = drop = 0.0
    if blow:
        spent = 0 if blow.lethal else _stamina_spent(move, plan)
        for (amount, _won, lasting), share in shares.items():
            damage += amount * share
            is_down = amount and drops(target, amount + spent, lethal=blow.lethal)
            drop += share * (is_down or _is_fatal(move.rules, lasting))
    pool = ("hp" if blow.lethal else "sta") if blow else None
    healing, conditions = _healing(move, shares), _conditions(move, shares)
    drop = round(drop, _PLACES)
    wounds = tuple(sorted(conditions.keys() - _risked(move).keys()))
    return Prospect(target.name, won.success, damage, drop, pool, healing, conditions, wounds)


def _is_fatal(rules: Rules, wound: str | None) -> bool:
    return bool(wound and effect_facts(rules, rules.conditions[wound]).get("fatal"))


def _stamina_spent(move: AnyAttempt, plan: Plan | None) -> int:
    """X3, P1: the stamina that the target pays to defend, before the blow lands."""
    if not (plan and plan.reply):
        return 0
    boost = dict(affordable(move.target, move.vs_boost)).get("sta", 0)
    return boost + (
        price_of_defence(move.target) if plan.defence and plan.defence.is_physical else 0
    )


def _healing(move: AnyAttempt, shares: Mapping[Landing, float]) -> float | None:
    if move.healing is None:
        return None
    known = move.scene.dice.peek(move.actor.name, "healing", move.healing)
    rolls, missing = shares_of(values_of(move.healing, known)), move.target.max_hp - move.target.hp
    is_lethal = bool(move.test.blow and move.test.blow.lethal)
    return sum(
        share * roll_share * healed(rolled, missing + landing.amount * is_lethal)
        for landing, share in shares.items()
        if landing.won
        for rolled, roll_share in rolls
    )


def _conditions(move: AnyAttempt, shares: Mapping[Landing, float]) -> dict[str, float]:
    """P5, P6, X9: each condition's chance of being inflicted on the target.

    A weapon inflicts conditions only if it does damage, and a power only if it succeeds.
    """
    power, risked = move.test.power, _risked(move)
    chances = defaultdict(float, dict.fromkeys(risked, 0.0))
    for landing, share in shares.items():
        given = risked if (landing.won if power else landing.amount) else {}
        for name, chance in (given | {landing.lasting: 1} if landing.lasting else given).items():
            chances[name] += 0 if name in move.target.immune else share * chance
    return {name: round(share, _PLACES) for name, share in chances.items()}


def _risked(move: AnyAttempt) -> dict[str, float]:
    """The chance of each condition, given that the action lands."""
    power, blow, target = move.test.power, move.test.blow, move.target
    means = power or (blow and blow.means)
    chances = means.risks if means else ()
    rolls = ((target.name, "chance", PERCENTILE) for _name, it in chances if it is not None)
    known, spared = iter(move.scene.dice.peek_each(rolls)), dict[str, float]()
    for name, chance in chances:
        over = 0 if chance is None else values_of(PERCENTILE, next(known)).probability(">", chance)
        spared[name] = spared.get(name, 1.0) * over
    if power and power.stun_holds and power.stun is not None:
        spared["stunned"] = 0.0
    if power and power.leaves is not None:
        spared[power.name] = float(bool(immunity_to_effect(target, power)))
    if move.toll.overdose and target.name in move.toll.overdosed:
        spared[move.toll.overdose] = 0.0
    return {name: 1 - share for name, share in spared.items()}
