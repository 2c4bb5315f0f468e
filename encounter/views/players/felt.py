"""A check as the players would add it up themselves, knowing of no secret effect."""

from typing import Protocol

import attrs

from encounter.model.frozen import FrozenMap
from encounter.model.state import State
from encounter.rulebook import Rules
from encounter.rules.engine.stats import stat_changes, stats_in
from encounter.story.parts import Check, Modifier


class Knowing(Protocol):
    @property
    def state(self) -> State: ...

    def shows_effect(self, bearer: str, name: str) -> bool: ...


def is_secret(bearer: str | None, effect: str | None, before: Knowing, after: Knowing) -> bool:
    """Of an effect that they had at either end of an event."""
    for known in (after, before):
        one = known.state.combatants.get(bearer or "")
        if one and effect and effect in one.effects:
            return not known.shows_effect(one.name, effect)
    return False


def felt(check: Check, before: Knowing, after: Knowing, rules: Rules) -> Check:
    def is_unfelt(modifier: Modifier) -> bool:
        bearers = (check.who, check.against) if modifier.rule == "effect" else ()
        return any(is_secret(bearer, modifier.detail, before, after) for bearer in bearers)

    told = [it for it in check.modifiers if not is_unfelt(it)]
    if len(told) == len(check.modifiers):
        return check
    wounds = _wounds(check, before, rules)
    told = [wounds.get(it.rule, it) for it in told]
    total = check.base + sum(it.value for it in told)
    if check.kind != "save":
        total += check.rolled
        if rules.check.never_negative and check.kind != "initiative":
            total = max(total, 0)
    return check._replace(modifiers=tuple(told), total=total)


def _wounds(check: Check, known: Knowing, rules: Rules) -> dict[str, Modifier]:
    """Wounds divide what effects leave of a stat, so their true modifier would tell of those."""
    if (one := known.state.combatants.get(check.who)) is None:
        return {}
    stat = one.skill_stats.get(check.skill) or rules.skills.get(check.skill) or check.skill
    if stat not in stats_in(rules):
        return {}
    shown = FrozenMap(it for it in one.effects.items() if known.shows_effect(one.name, it[0]))
    changes = stat_changes(attrs.evolve(one, effects=shown), rules, stat)
    return {it.rule: it for it in changes if it.rule != "effect"}
