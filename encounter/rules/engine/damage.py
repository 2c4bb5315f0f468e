"""B4, S1, X4, X7: how much a blow hurts. Only arithmetic, so play and the odds can share it."""

from typing import NamedTuple

from encounter.model.dice import Dice, dice
from encounter.model.state import Combatant, Weapon
from encounter.rulebook import Rules


class Blow(NamedTuple):
    """What an attack does if it lands. With no location `at`, one is rolled."""

    dice: Dice
    rating: int
    lethal: bool
    weapon: Weapon | None = None
    body: bool = True  # does the body bonus add to it?
    times: float = 1
    at: str | None = None


class Wound(NamedTuple):
    amount: int
    absorbed: int
    pierced: bool = False
    critical: str | None = None


def punch_blow(rules: Rules, times: float = 1, at: str | None = None) -> Blow:
    return Blow(rules.brawling.punch, rules.brawling.punch_rating, False, None, True, times, at)


def kick_blow(rules: Rules, times: float = 1, at: str | None = None) -> Blow:
    return Blow(rules.brawling.kick, rules.brawling.kick_rating, False, None, True, times, at)


def weapon_blow(weapon: Weapon, times: float = 1, at: str | None = None) -> Blow:
    lethal, body = not weapon.nonlethal, not (weapon.shots or weapon.flat)
    return Blow(dice(weapon.damage), weapon.rating, lethal, weapon, body, times, at)


def location_dice(rules: Rules, blow: Blow) -> Dice | None:
    """B5: the dice that say where it lands, unless that is settled."""
    return rules.damage.location_dice if rules.damage.use_locations and not blow.at else None


def located(rules: Rules, blow: Blow, rolled: int | None) -> str:
    """`rolled` is the value of its `location_dice`."""
    return blow.at or (rolled is not None and rules.location_at(rolled)) or rules.damage.centre


def body_bonus(rules: Rules, body: int) -> int:
    """B2."""
    sheet = rules.sheet
    return sheet.body_bonus * -((sheet.average_body - body) // sheet.body_step)


def scaled(amount: int, factor: float) -> int:
    """Round down, without letting 0.29 * 100 come to 28."""
    return int(amount * factor + 1e-9)


def wound(
    rules: Rules,
    blow: Blow,
    attacker: Combatant,
    target: Combatant,
    *,
    rolled: int,
    margin: int,
    location: str,
) -> Wound:
    """`rolled` is the value of the blow's dice, and `margin` what the attack won by."""
    if rules.damage.from_margin:
        force = margin + blow.rating
    else:
        force = rolled + (body_bonus(rules, attacker.body) if blow.body else 0)
    resisted = bool(target.resists) and _is_resisted(blow, target)
    hurt = through_armour(rules, scaled(max(force, 0), blow.times), target, location, resisted)
    if rules.criticals:
        reached = [(*grade, name) for name, grade in rules.criticals.items() if margin >= grade[0]]
        if reached:
            _margin, bonus, severity = max(reached)
            return hurt._replace(amount=hurt.amount + bonus, critical=severity)
    return hurt


def _is_resisted(blow: Blow, target: Combatant) -> bool:
    """X7: a weapon with several types of damage uses one that isn't resisted, if it can."""
    deals = (blow.weapon.deals or "") if blow.weapon else "bludgeoning"
    return all(kind.strip() in target.resists for kind in deals.split(","))


def through_armour(
    rules: Rules, force: int, target: Combatant, location: str, resisted: bool = False
) -> Wound:
    absorbed = min(force, target.armour.get(location, 0))
    amount = force - absorbed
    if resisted:
        amount = scaled(amount, rules.damage.resisted)
    if rules.damage.use_locations:
        amount = scaled(amount, rules.locations[location].multiplier)
    return Wound(amount, absorbed, force > absorbed)


def drops(target: Combatant, amount: int, *, lethal: bool) -> bool:
    """B6: would this much take them to 0?"""
    return amount > 0 and amount >= (target.hp if lethal else target.sta)
