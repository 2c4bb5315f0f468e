"""P1, P3, X6, X10: what a stat comes to under effects and wounds, and all that rests on it."""

from collections.abc import Iterator
from typing import Literal

from encounter.model.state import STATS, Combatant
from encounter.rulebook import Rules
from encounter.story.parts import Modifier

EVERY_SKILL = "all"  # in an effect's `skills`: every check but initiative and saves


def stats_in(rules: Rules) -> tuple[str, ...]:
    return (*STATS, *rules.stats)


def full_stat(one: Combatant, rules: Rules, stat: str) -> int:
    full: int = getattr(one, stat) if stat in STATS else one.stats.get(stat, rules.stats[stat])
    return full


def effect_changes(
    one: Combatant, table: Literal["stats", "skills"], name: str
) -> Iterator[Modifier]:
    for effect in one.effects.values():
        for shift in effect.stat_shifts if table == "stats" else effect.skill_shifts:
            if shift.name == name:
                yield Modifier("effect", shift.by, effect.name)


def stat_changes(one: Combatant, rules: Rules, stat: str) -> list[Modifier]:
    """The modifiers to a stat: effects first, never below 0, then wounds dividing the rest."""
    wounds = rules.wounds
    can_be_wounded = wounds.wounded_below or one.threshold is not None
    if one.life == "dying" and wounds.death_saves:
        cause, divisor = "dying", wounds.dying_divisor
    elif can_be_wounded and stat in wounds.wounded_stats and is_wounded(one, rules):
        cause, divisor = "wounded", wounds.wounded_divisor
    else:
        return _by_effects(one, rules, stat)[0] if one.effects else []
    changes, value = _by_effects(one, rules, stat)
    return [*changes, Modifier(cause, value // divisor - value)]


def _by_effects(one: Combatant, rules: Rules, stat: str) -> tuple[list[Modifier], int]:
    changes: list[Modifier] = []
    value = full_stat(one, rules, stat)
    if not one.effects:
        return changes, value
    for change in sorted(effect_changes(one, "stats", stat), key=lambda it: it.value < 0):
        changes.append(change._replace(value=max(change.value, -value)))
        value += changes[-1].value
    return changes, value


def is_wounded(one: Combatant, rules: Rules) -> bool:
    if one.threshold is not None:
        return one.hp < one.threshold
    share = rules.wounds.wounded_below
    return share > 0 and one.hp / (one.max_hp or 1) < share


def stat_now(one: Combatant, rules: Rules, stat: str) -> int:
    """A stat's current value for uses with no roll, such as distances and the body bonus."""
    if not rules.wounds.weaken:
        return _by_effects(one, rules, stat)[1]
    value = full_stat(one, rules, stat)
    for change in stat_changes(one, rules, stat):
        value += change.value
    return value


def run_now(one: Combatant, rules: Rules) -> int:
    speed = stat_now(one, rules, "spd")
    return one.run * speed // one.spd if one.spd else one.run + rules.sheet.run * speed


def physique_change(one: Combatant, rules: Rules) -> int:
    """B2: how far effects change physique, the mean of body and will behind `stun` and `rec`."""
    if not one.effects:
        return 0
    now = sum(_by_effects(one, rules, stat)[1] for stat in ("body", "will"))
    return now // 2 - (one.body + one.will) // 2


def rec_now(one: Combatant, rules: Rules) -> int:
    return max(one.rec + physique_change(one, rules), 0)


def save_changes(one: Combatant, rules: Rules, save: str) -> tuple[Modifier, ...]:
    """P3: the modifier that effects on body and will give to a stun save or a death save."""
    moved = physique_change(one, rules)
    if not moved or (save == "death" and not rules.wounds.effects_move_death_saves):
        return ()
    physique, best = (one.body + one.will) // 2, rules.sheet.best_stun
    cause = next(it for stat in ("body", "will") for it in effect_changes(one, "stats", stat))
    return (cause._replace(value=min(physique + moved, best) - min(physique, best)),)
