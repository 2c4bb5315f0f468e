"""An event's working, beyond its checks: every other die, and how each wound came out."""

from collections.abc import Iterator

from encounter.commands import parse
from encounter.events import Event
from encounter.model.dice import dice
from encounter.model.lists import as_text
from encounter.model.state import Combatant, Harmful, State
from encounter.rulebook import Rules
from encounter.rules.engine.damage import (
    Blow,
    body_bonus,
    kick_blow,
    punch_blow,
    toughness,
    weapon_blow,
)
from encounter.rules.engine.effects import SOAKS
from encounter.rules.engine.stats import stat_now
from encounter.story.exchanges import Exchange
from encounter.story.parts import Harm, Roll
from encounter.wording.language import _, dice_term, term, thing

Row = tuple[str, str]  # whose it is, and what it says

_OUTSIDE_CHECKS = ("damage", "bane", "location", "wound", "chance", "healing")


def working_of(event: Event, before: State, rules: Rules) -> list[list[Row]]:
    """The rows of each of its exchanges. A power's dice serve every target, so each shows them."""
    rows: dict[Exchange, list[Row]] = {exchange: [] for exchange in event.exchanges}
    checked = {(check.who, check.dice) for check in event.checks}
    for roll in event.rolls:
        if roll.purpose in _OUTSIDE_CHECKS or (roll.who, roll.faces) not in checked:
            for exchange in [it for it in rows if _is_for(roll, it)] or [*rows][:1]:
                rows[exchange].append((roll.who or _("GM"), _die(roll)))
    for exchange, told in rows.items():
        for harm in exchange.harm:
            if steps := ", ".join(_steps(event, exchange, harm, before, rules)):
                told.append((harm.target, f"{steps} → {harm.amount} {term(harm.pool)}"))
    return [*rows.values()]


def _is_for(roll: Roll, exchange: Exchange) -> bool:
    action = exchange.action
    if action is None:
        return False
    if roll.purpose == "chance":  # the victim's
        return action.target == roll.who and action.success is not False
    return action.actor == roll.who and (roll.purpose == "fumble" or action.success is not False)


def _die(roll: Roll) -> str:
    die = dice(roll.dice)
    faces = f" ({' '.join(map(str, roll.faces))})" if roll.faces[1:] else ""
    return f"{term(roll.purpose)} {dice_term(die.text)} = {die.value(roll.faces)}{faces}"


def _steps(
    event: Event, exchange: Exchange, harm: Harm, before: State, rules: Rules
) -> Iterator[str]:
    """P4: what was done to the dice, in the order that it was done."""
    source, target = before.combatants.get(harm.source or ""), before.combatants.get(harm.target)
    blow = _blow(harm, source, rules) if source else None
    if source and blow and blow.nature == "strike":
        yield from _force(exchange, source, blow, rules)
        yield from _multiplier(event, harm, source, rules)
    for remark in exchange.remarks:
        if (remark.kind, remark.who) == (SOAKS.kind, harm.target):
            yield f"{term(remark.detail or '')} -{remark.number}"
    if harm.absorbed:
        yield f"{term('armour')} -{harm.absorbed}"
    if target and (blow := blow or _ruled(event, harm, target)):
        tough = toughness(rules, blow, target, harm.location)
        yield from [_("immune")] * tough.immune
        yield from [_("vulnerable ×{times:g}", times=rules.damage.vulnerable)] * tough.vulnerable
        yield from [_("resists ×{times:g}", times=rules.damage.resisted)] * tough.halvings
    if target and (location := rules.locations_of(target.shape).get(harm.location or "")):
        yield f"{thing(harm.location or '')} ×{location.multiplier:g}"
    if harm.critical:
        severity = _("{severity} critical", severity=term(harm.critical))
        yield f"{severity} {rules.criticals[harm.critical].damage:+d}"


def _blow(harm: Harm, source: Combatant, rules: Rules) -> Blow | None:
    if harm.cause == "use":
        power = source.powers.get(harm.weapon or "")
        return Blow(None, 0, True, power, nature="power") if power else None
    if harm.cause != "effect" and (weapon := source.weapons.get(harm.weapon or "")):
        return weapon_blow(rules, weapon)
    if harm.cause in ("kick", "push"):
        return kick_blow(rules)
    return punch_blow(rules) if harm.cause in ("punch", "charge", "throw") else None


def _ruled(event: Event, harm: Harm, target: Combatant) -> Blow | None:
    """An effect's tick, or the GM's own damage."""
    if harm.cause == "effect" and (effect := target.effects.get(harm.weapon or "")):
        return Blow(None, 0, True, Harmful(deals=effect.deals), nature="tick")
    if harm.cause != "damage":
        return None
    given = parse(event.command, stored=True).options
    deals, made_of = (as_text(given.get(key, ())) for key in ("deals", "made-of"))
    is_plain = not (deals or made_of)
    return None if is_plain else Blow(None, 0, True, Harmful(deals=deals, made_of=made_of))


def _force(exchange: Exchange, source: Combatant, blow: Blow, rules: Rules) -> Iterator[str]:
    if blow.dice is None and (action := exchange.action):  # S1
        yield _("margin {points}", points=max((action.total or 0) - (action.bar or 0), 0))
        yield f"{term('rating')} {blow.rating:+d}"
    elif blow.body and (bonus := body_bonus(rules, stat_now(source, rules, "body"))):
        yield f"{term('body')} {bonus:+d}"
    yield from (f"{term(name)} {it.bonus:+d}" for name, it in source.effects.items() if it.bonus)


def _multiplier(event: Event, harm: Harm, source: Combatant, rules: Rules) -> Iterator[str]:
    lines = source.declared.values() if event.type == "resolve" else [event.command]
    commands = (parse(line, stored=True) for line in lines)
    is_strong = any(it.verb == harm.cause and it.options.get("strong") for it in commands)
    if is_strong or harm.cause in ("charge", "push"):
        times = rules.damage.push if harm.cause == "push" else rules.damage.strong
        yield f"{term('strong' if is_strong else harm.cause)} ×{times:g}"
