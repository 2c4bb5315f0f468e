"""K2: the stages of an effect, and the days that it takes to heal."""

from encounter.grammar.params import option
from encounter.grammar.readers import read_value
from encounter.grammar.tokens import Item, split_first_word
from encounter.model.gear import ActiveEffect
from encounter.model.state import Combatant
from encounter.rulebook import Rules
from encounter.rules.engine.effects import (
    REMINDER,
    Facts,
    condition_named,
    effect_facts,
    end_effect,
    is_wound,
    name_wound,
    set_in,
    with_length_rolled,
    write_effect,
)
from encounter.rules.engine.scene import Fighter
from encounter.rules.engine.stats import full_stat
from encounter.story.phrases import phrase
from encounter.wording.language import N_
from encounter.wording.spelling import keyword

EASES = phrase("eases", N_("{who} is left with: {detail}."), "all", closes=True, worded=True)
KNITS = phrase(
    "knits",
    N_("{who} is healing: {detail} (days to go: {number})."),
    "own side",
    closes=True,
    worded=True,
)


def stage_in(rules: Rules, then: str) -> tuple[str, Facts]:
    """Parse a wound's `then=` option into the name and fields of the effect that it heals into."""
    name, keys = split_first_word(then)
    name = read_value(option("name", ""), [Item(name)])
    if not keys:
        name = condition_named(rules, keyword(name, rules.conditions))
    return name, effect_facts(rules, keys or rules.conditions[name])


def treatable(one: Combatant) -> list[str]:
    """The effects that can be treated, with those that do damage first."""
    found = [effect for effect in one.effects.values() if effect.treat]
    return [effect.name for effect in sorted(found, key=lambda effect: -effect.damage)]


def ease(bearer: Fighter, name: str) -> None:
    """Replace an effect with its next stage of healing, or end it if it has none."""
    scene, effect = bearer.scene, bearer.effects[name]
    if not effect.then:
        end_effect(bearer, name)
        return
    stage, facts = stage_in(scene.rules, effect.then)
    scene.erase(effect, ("combatants", bearer.name, "effects", name))
    kept = {key: value for key in ("secret", "by", "origin") if (value := getattr(effect, key))}
    stage = name_wound(bearer, stage, facts | kept)
    write_effect(bearer, stage, with_length_rolled(None, scene, facts) | kept)
    bearer.say(EASES, detail=stage)
    if note := facts.get("note"):
        bearer.say(REMINDER, detail=note)
    set_in(bearer, facts)


def days_to_go(one: Combatant, effect: ActiveEffect, rules: Rules) -> int | None:
    if effect.days is None:
        return None
    less = full_stat(one, rules, rules.wounds.days_less) if rules.wounds.days_less else 0
    return max(effect.days - less - effect.days_rested, 1)


def rest_off(bearer: Fighter, effect: ActiveEffect, days: int) -> None:
    """P7, K2: apply `days` of rest to an effect. End it unless it is lasting or needs more days."""
    to_go = days_to_go(bearer, effect, bearer.scene.rules)
    if not effect.outlasts_rest or (to_go and days >= to_go):
        end_effect(bearer, effect.name)
    elif to_go and days:
        bearer.put("effects", effect.name, "days_rested", value=effect.days_rested + days)
        bearer.say(KNITS, detail=effect.name, number=to_go - days)


def everyday_conditions(rules: Rules, *, with_wounds: bool = False) -> list[str]:
    """The conditions' names, except a wound's later stages. `with_wounds` adds fresh wounds."""
    facts = {name: effect_facts(rules, keys) for name, keys in rules.conditions.items()}
    stages = {it.get("then") for it in facts.values()}
    stages &= {name for name, it in facts.items() if "lasting" in it}
    fresh = [name for name in facts if name not in stages]
    return [name for name in fresh if with_wounds or not is_wound(facts[name])]
