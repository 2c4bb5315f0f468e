"""Describing the properties of a weapon, a power or an effect as labels and text for the GM."""

from encounter.grammar.tokens import split_first_word
from encounter.model.gear import HANDLING, ActiveEffect, Harmful, Power, Weapon
from encounter.model.lists import labelled
from encounter.model.sparse import stated
from encounter.model.state import Combatant
from encounter.offers.form_words import label, spoken
from encounter.rulebook import Rules
from encounter.rules.engine.effects import effect_facts
from encounter.rules.engine.learning import stock_facts
from encounter.rules.engine.wounds import days_to_go
from encounter.wording.language import _, dice_term, object_of, plural, thing

_UNTOLD = (*HANDLING, "worn", "max_charges", "open_doses", "origin")
_SIGNED = ("attack", "defence", "accuracy", "bonus", "missile", "stun", "checks")
_DICE = ("damage", "healing", "wear")


def traits_of(
    it: Harmful | ActiveEffect, rules: Rules, bearer: Combatant | None = None
) -> list[tuple[str, str]]:
    """A (label, value) pair for each property of `it`, except those that `rules` don't use."""
    idle = ["rating"] if not rules.damage.from_margin else ["damage"] * isinstance(it, Weapon)
    idle += ["missile"] * (not rules.missiles.type_modifier)
    verb = "effect" if isinstance(it, ActiveEffect) else ""
    to_go = days_to_go(bearer, it, rules) if bearer and isinstance(it, ActiveEffect) else None
    idle += ["days", "days_rested"] * bool(to_go)
    traits = [
        (label(field.replace("_", "-"), verb), _told(it, field, rules))
        for field in stated(it)
        if field not in (*_UNTOLD, *idle)
    ]
    return traits + [(_("Days of rest to go"), str(to_go))] * bool(to_go)


def effect_in_words(keys: str, rules: Rules) -> str:
    facts = effect_facts(rules, keys)
    rounds = facts.pop("rounds", None)
    lasting = plural("for {count} round", "for {count} rounds", rounds) if rounds else ""
    return " ".join(filter(None, [in_words(ActiveEffect(**facts), rules, ", "), lasting]))


def ready_power_in_words(name: str, rules: Rules) -> str:
    traits = traits_of(Power(name, **stock_facts(rules, name)), rules)
    return " ".join(f"{what}: {text}." if text else f"{what}." for what, text in traits)


def in_words(
    it: Harmful | ActiveEffect, rules: Rules, between: str = " · ", bearer: Combatant | None = None
) -> str:
    traits = ((name.lower(), text) for name, text in traits_of(it, rules, bearer))
    return between.join(
        _("{label} {value}", label=name, value=text) if text else name for name, text in traits
    )


def _told(it: Harmful | ActiveEffect, field: str, rules: Rules) -> str:
    value = getattr(it, field)
    if value is True:
        return ""
    if isinstance(it, Weapon) and field == "reliability":
        return f"{value}/{value + it.worn}"
    if isinstance(it, Power) and field == "charges":
        return f"{value}/{it.max_charges}" if it.max_charges else str(value)
    if field == "stun_step":
        return plural("{count} further point", "{count} further points", value)
    if isinstance(value, int):
        return f"{value:+d}" if field in _SIGNED else str(value)
    if field in ("by", "until", "note"):
        return str(value)
    if field in _DICE:
        return dice_term(value)
    if field == "leaves":
        return effect_in_words(value, rules)
    if field == "later":
        return "; ".join(effect_in_words(keys, rules) for keys in value.split(";"))
    if field == "then":
        return thing(split_first_word(value)[0])
    unit = "%" * (field == "inflicts")
    words = ((object_of(label(field), spoken(word)), tail) for word, tail in labelled(value))
    items = ((word, tail and dice_term(tail) + unit) for word, tail in words)
    return ", ".join(" ".join(item).strip() for item in items)
