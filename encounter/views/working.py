"""An event's working, beyond its checks: every other die, and how each wound came out."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

import attrs

from encounter.commands import parse
from encounter.errors import Refused
from encounter.events import Event
from encounter.model.dice import dice
from encounter.model.frozen import FrozenMap
from encounter.model.gear import Harmful
from encounter.model.lists import as_text, labelled
from encounter.model.state import Combatant, State
from encounter.rulebook import Rules
from encounter.rules.actions.powers import blow_of
from encounter.rules.engine.damage import (
    Blow,
    banes,
    body_bonus,
    kick_blow,
    punch_blow,
    toughness,
    weapon_blow,
)
from encounter.rules.engine.effects import SOAKS
from encounter.rules.engine.locations import EVERYWHERE
from encounter.rules.engine.pools import cost_range
from encounter.rules.engine.stats import stat_now
from encounter.story.exchanges import Exchange
from encounter.story.parts import Harm, Roll
from encounter.wording.language import _, dice_term, term, thing

Row = tuple[str, str]  # whose it is, and what it says
Options = Mapping[str, Any]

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
    if target is None:
        return
    if source and not event.round:  # outside rounds, to act is to start a turn
        kept = {name: it for name, it in source.effects.items() if it.until != source.name}
        source = attrs.evolve(source, effects=FrozenMap(kept))
    options = _options(event, harm, source)
    blow = _blow(harm, source, options, rules) if source else None
    if source and blow:
        yield from _force(exchange, source, target, blow, rules)
    else:
        blow = _ruled(harm, target, options)
        if blow and blow.rating and (harm.location or blow.rating != harm.amount):
            yield f"{thing(harm.weapon or harm.cause)} {blow.rating}"
    for remark in exchange.remarks:
        if (remark.kind, remark.who) == (SOAKS.kind, harm.target):
            yield f"{thing(remark.detail or '')} -{remark.number}"
    places = rules.locations_of(target.shape)
    if harm.location == EVERYWHERE:
        for place, location in places.items():
            armour = target.armour.get(place, 0) * bool(harm.absorbed)
            yield f"{thing(place)} ({term('armour')} {-armour}, ×{location.multiplier:g})"
    elif harm.absorbed:
        yield f"{term('armour')} -{harm.absorbed}"
    if blow:
        tough = toughness(rules, blow, target, harm.location)
        yield from [_("immune")] * tough.immune
        yield from [_("vulnerable ×{times:g}", times=rules.damage.vulnerable)] * tough.vulnerable
        yield from [_("resists ×{times:g}", times=rules.damage.resisted)] * tough.halvings
    if harm.location and harm.location in places:
        yield f"{thing(harm.location)} ×{places[harm.location].multiplier:g}"
    if harm.critical:
        severity = _("{severity} critical", severity=term(harm.critical))
        yield f"{severity} {rules.criticals[harm.critical].damage:+d}"


def _options(event: Event, harm: Harm, source: Combatant | None) -> Options:
    """Those of the command that did the harm, which in a simultaneous round was declared."""
    lines = source.declared.values() if source and event.type == "resolve" else [event.command]
    for line in lines:
        with suppress(Refused):  # a later release may have written it
            if (command := parse(line, stored=True)).verb == harm.cause:
                return command.options
    return {}


def _blow(harm: Harm, source: Combatant, options: Options, rules: Rules) -> Blow | None:
    if harm.cause in ("effect", "damage"):
        return None
    if harm.cause == "use" and (power := source.powers.get(harm.weapon or "")):
        costs = (cost_range(amount) for _pool, amount in labelled(power.cost))
        points = options.get("spend", max(costs, key=len)[0]) if power.per_point else 1
        return blow_of(rules, power, points)
    is_strong = options.get("strong") or harm.cause == "charge"
    times = rules.damage.strong if is_strong else rules.damage.push if harm.cause == "push" else 1
    if weapon := source.weapons.get(harm.weapon or ""):
        return weapon_blow(rules, weapon, times)
    if harm.cause in ("kick", "push") or options.get("with") == "kick":
        return kick_blow(rules, times)
    return punch_blow(rules, times) if harm.cause in ("punch", "charge", "throw") else None


def _ruled(harm: Harm, target: Combatant, options: Options) -> Blow | None:
    """An effect's tick, or the GM's own damage of some kind."""
    if harm.cause == "effect" and (effect := target.effects.get(harm.weapon or "")):
        return Blow(None, effect.damage, True, Harmful(deals=effect.deals), nature="tick")
    deals, made_of = (as_text(options.get(key, ())) for key in ("deals", "made-of"))
    return Blow(None, 0, True, Harmful(deals=deals, made_of=made_of)) if deals or made_of else None


def _force(
    exchange: Exchange, source: Combatant, target: Combatant, blow: Blow, rules: Rules
) -> Iterator[str]:
    """All that the attacker brings, but for the dice, which have rows of their own."""
    if blow.dice is None and (action := exchange.action):  # S1
        yield _("margin {points}", points=max((action.total or 0) - (action.bar or 0), 0))
        yield f"{term('rating')} {blow.rating:+d}"
    for added, effect in ((blow.dice, "damage"), *banes(blow, source, target)):
        if added and not added.number:
            yield f"{thing(effect or 'bane')} {added.value(()):+d}"
    if blow.dice and blow.body and (bonus := body_bonus(rules, stat_now(source, rules, "body"))):
        yield f"{term('body')} {bonus:+d}"
    for name, terms in source.effects.items() if blow.nature == "strike" else ():
        yield from [f"{thing(name)} {terms.bonus:+d}"] * bool(terms.bonus)
    if blow.times != 1:
        yield f"{term('strong' if blow.times == rules.damage.strong else 'push')} ×{blow.times:g}"
