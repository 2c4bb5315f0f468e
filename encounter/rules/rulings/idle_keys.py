"""Finding the keys of a weapon, a power or an effect that its other keys make useless."""

from collections.abc import Iterable

from encounter.model.gear import ActiveEffect, Power, Weapon
from encounter.rulebook import Rules
from encounter.rules.actions.powers import does_damage

_OF_A_WOUND = ("penetration", "wear", "bypass", "bypass_worn", "nonlethal")
_OF_A_BLOW = ("bane", "inflicts", "stun", "accuracy", "rate", *_OF_A_WOUND)


def idle_in_weapon(weapon: Weapon, rules: Rules) -> list[str]:
    keys = [] if weapon.shots else ["reload", "strong", "firearm"]
    if weapon.shield and not weapon.shots:  # B13: a shield only defends
        keys += _OF_A_BLOW
    if rules.rounds.simultaneous and weapon.rate != 1:  # S2: simultaneous rounds allow one blow
        keys.append("rate")
    return _among(weapon, keys)


def idle_in_power(power: Power) -> list[str]:
    keys = [] if does_damage(power) else ["location", "aimable", "per_margin", *_OF_A_WOUND]
    keys += ["stun_holds"] * (power.stun is None)
    return _among(power, keys if power.skill else [*keys, "accuracy", "aimable"])


def idle_in_effect(effect: ActiveEffect) -> list[str]:
    keys = [] if effect.damage or effect.later else ["deals", "location", "bypass"]
    keys += ["then"] * (not effect.treat) + ["days_rested"] * (not effect.days)
    keys += ["hands"] * (effect.hands > 0)
    changes = ("attack", "defence", "checks", "stats", "skills", "bonus", "bane", "absorb")
    return _among(effect, keys if _among(effect, changes) else [*keys, "uses"])


def _among(design: Weapon | Power | ActiveEffect, fields: Iterable[str]) -> list[str]:
    return [field.replace("_", "-") for field in dict.fromkeys(fields) if getattr(design, field)]
