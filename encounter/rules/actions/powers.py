"""P6: using a spell, a bomb, a potion or a manoeuvre, on one target or on many."""

from functools import partial
from typing import Annotated, Literal

import attrs

from encounter import limits
from encounter.errors import Refused, try_this
from encounter.grammar.converters import from_params, to_faces, to_spot, to_words
from encounter.grammar.fields import Aim, Die, To, Words
from encounter.grammar.kinds import Armed, Defended
from encounter.grammar.params import count, option
from encounter.grammar.parser import read_keys
from encounter.grammar.tokens import quote
from encounter.model.dice import dice
from encounter.model.frozen import altered
from encounter.model.gear import ActiveEffect, Power
from encounter.model.geometry import Point
from encounter.model.lists import Cost, as_text
from encounter.model.state import Combatant
from encounter.rulebook import Rules
from encounter.rules.engine.areas import (
    AIMS_AREA,
    aim_area,
    in_the_area,
    is_unseen,
    require_in_range,
)
from encounter.rules.engine.attempt import Aiming, Attempt, Contest, Effort, Steps, rule
from encounter.rules.engine.blows import land_blow, roll_to_inflict
from encounter.rules.engine.checks import note_check, plan_check
from encounter.rules.engine.damage import Blow
from encounter.rules.engine.distances import apart, is_beyond
from encounter.rules.engine.effects import (
    REMINDER,
    UNAFFECTED,
    effect_facts,
    end_effect,
    inflict,
    lay_effect,
)
from encounter.rules.engine.fumbles import note_fumble
from encounter.rules.engine.goals import Trial
from encounter.rules.engine.harm import regain_health
from encounter.rules.engine.names import lacking, pick
from encounter.rules.engine.pools import affordable
from encounter.rules.engine.scene import Fighter
from encounter.rules.engine.stages import come_out
from encounter.rules.engine.tolls import Toll, channel, hp_past_vigor, would_overdose
from encounter.story.event import Done
from encounter.story.parts import Modifier
from encounter.story.phrases import phrase
from encounter.wording.language import N_, _, plural, term, thing
from encounter.wording.spelling import typed_name

USES = phrase("uses", N_("{who} uses {what}."), "all")
USES_ON = phrase("uses-on", N_("{who} uses {what} on {other}."), "all")
LAST_CHARGE = phrase("last-charge", N_("{who} has no {what} left."), "own side", closes="all")


@attrs.frozen(slots=False, kw_only=True, repr=False)
class Used(Done):
    success: bool

    @property
    def power(self) -> str:
        return self.actions[0].weapon or ""

    @property
    def targets(self) -> tuple[str, ...]:
        return tuple(action.target for action in self.actions if action.target)


@attrs.frozen(slots=False, kw_only=True, field_transformer=from_params)
class Use(Defended[Used], Armed):
    help = N_("Use a power: a spell, a bomb, a potion or a manoeuvre. cast is the same.")
    told = N_("{who}'s {what} works on {other}"), N_("{who}'s {what} fails on {other}")
    power: Annotated[str, option("power", N_("which power"))] = attrs.field(kw_only=False)
    targets: Annotated[Words, option("combatant", N_("on whom"), many=True)] = attrs.field(
        default=(), converter=to_words, kw_only=False
    )
    at: To = attrs.field(default=None, converter=to_spot)
    aim: Aim = None
    spend: Annotated[int | None, count(N_("the points to spend, where its cost is a range"))] = None
    healing: Die = attrs.field(default=(), converter=to_faces)


@rule(Use)
def use(move: Attempt[Use]) -> Steps:
    """Use a power, paying for it hit or miss. The user rolls once; each target defends alone."""
    actor = move.actor
    power = actor.powers[pick(move.command.power, actor.powers, "no-power", lacking(actor.name))]
    if power.charges == 0:
        message = _("{who} has no {what} left.", who=actor.name, what=thing(power.name))
        raise Refused("no-charges", message)
    if move.boost and not power.skill:
        raise Refused("bad-power", _("{what} has no check to boost.", what=thing(power.name)))
    if not _is_contested(move, power):
        move.scene.unused += ["mod", "vs-mod", "vs-boost", "defence", "difficulty"]
    _spend_time(move, power)
    points = _set_price(move, power)
    power = _as_paid_for(power, points)
    at = move.command.at or _own_burst(move, power)
    aim = at and aim_area(move, power, at)
    targets = in_the_area(move, power, aim) if aim else _targets(move, power)
    times = points if power.per_point else 1
    blow = blow_of(move.rules, power, times)
    blow = blow and blow._replace(is_missile=_is_shot(actor, power))
    move.divide(targets, partial(_on_one, power, times, blow, _aiming(move, power, targets)))
    sta = dict(move.price).get("sta", 0) - dict(move.boost).get("sta", 0)
    toll = _toll(move, power, sta)
    for attempt in (move, *move.parts):
        attempt.toll = toll
    yield Effort(power=None if targets else power)  # M7: pay even if no one is in the area
    channel(actor, sta, toll.hp)
    if aim:
        actor.say(AIMS_AREA, what=power.name, detail=f"{power.area} {aim}")
        if power.skill and not targets:
            _roll_at_no_one(move, power, power.skill)
        if is_hostile(power):
            come_out(actor)
    if move.budget.divides_turn and costs_nothing(power):
        actor.put("freely_used", power.name, value=True)
    if power.charges:
        actor.put("powers", power.name, "charges", value=power.charges - 1)
    if power.charges == 1:
        actor.say(LAST_CHARGE, what=power.name)
    is_played = does_damage(power) or power.stun is not None or power.healing or power.cures
    if move.scene.is_told and not (is_played or power.inflicts) and (note := note_on(actor, power)):
        actor.say(REMINDER, detail=note.removesuffix("."))


def note_on(user: Combatant, power: Power) -> str:
    """The text of the user's note named after a power. A note "→ topic" redirects to that one."""
    name = typed_name(power.name)
    text = next((it for topic, it in user.notes.items() if typed_name(topic, "") == name), "")
    return user.notes.get(text.removeprefix("→ "), text)


def _toll(move: Attempt[Use], power: Power, sta: int) -> Toll:
    rules, targets = move.rules, [part.target for part in move.parts]
    at_risk = (it for it in targets if would_overdose(it, rules, power))
    overdosed = tuple(it.name for it in at_risk if not immunity_to_effect(it, power))
    hp = hp_past_vigor(move.actor, rules, move.scene.now.round, sta)
    return Toll(hp, overdosed, rules.limits.overdose if overdosed else None)


def _own_burst(move: Attempt[Use], power: Power) -> Point | None:
    """M7: the centre of a harmful burst used with no target, which is its user's place, or None."""
    is_burst = power.extent and power.extent.shape == "burst" and power.targets != "self"
    goes_off = is_burst and not move.command.targets and not is_welcome(power, move.rules)
    return move.actor.place if goes_off else None


def _roll_at_no_one(move: Attempt[Use], power: Power, skill: str) -> None:
    """M9: roll for an empty area too, or else any roll would reveal someone hidden there."""
    actor, scene, die = move.actor, move.scene, move.rules.check.dice
    kind: Literal["attack", "skill"] = "attack" if is_hostile(power) else "skill"
    planned = plan_check(actor, kind, skill, [], None, opposed=False)
    purpose = "shot" if scene.now.round and move.rules.rounds.simultaneous else "roll"
    roll = scene.dice.roll(actor, purpose, die, partial(Trial, planned))
    note_check(actor, planned, roll, die)
    note_fumble(actor, roll, planned, "attack", power)


def _spend_time(move: Attempt[Use], power: Power) -> None:
    if power.takes == "action":
        move.spend_action()
    elif power.takes == "move":
        move.spend_move()
    elif power.takes == "turn":
        move.spend_turn()


def _set_price(move: Attempt[Use], power: Power) -> int:
    """Set `move.price`. Return the points paid for the variable cost, or else for the first one."""
    chosen = max(power.costs, key=lambda cost: len(cost.points), default=Cost("", range(1)))
    least, most = chosen.points[0], chosen.points[-1]
    points = least if move.command.spend is None else move.command.spend
    if points not in chosen.points:
        message = _("{what} costs from {least} to {most}.")
        if least == most:
            message = _("{what} has no range of cost to choose in.")
        raise Refused("bad-power", message.format(what=thing(power.name), least=least, most=most))
    paid = [(it.pool, points if it is chosen else it.points[0]) for it in power.costs]
    move.price, move.paid_for = affordable(move.actor, [*move.boost, *paid]), power.name
    return points


def _as_paid_for(power: Power, points: int) -> Power:
    """A copy of the power with its condition chances and stun save scaled to the points spent."""
    if power.chance_per_point:
        chances = ((name, str(chance * points) if chance else "") for name, chance in power.risks)
        power = altered(power, inflicts=as_text(chances))
    if power.stun_step and power.stun is not None:
        least = max(power.costs, key=lambda cost: len(cost.points)).points[0]
        power = altered(power, stun=power.stun - (points - least) // power.stun_step)
    return power


def _targets(move: Attempt[Use], power: Power) -> list[str]:
    me, named, what = move.actor.name, move.command.targets, thing(power.name)
    if power.targets == "self" and set(named) - {me}:
        raise Refused("bad-power", _("{what} works only on its user.", what=what))
    if not named and (power.targets == "self" or is_welcome(power, move.rules)):
        return [me]
    if not named:
        use = f"use {quote(term(power.name))}"
        at = [f"{use} {term('at')}=X,Y"] if power.area and move.actor.place else []
        hint = try_this(*at, f"{use} {term('target').upper()}")
        raise Refused("no-target", _("Say whom {what} is used on.", what=what), hint)
    living = [name for name in named if move.scene[name].life != "dead"]
    if not living:
        raise Refused("target-dead", _("{other} is dead.", other=named[0]))
    most = reach_of(power)
    if len(living) > most:
        reach = plural(
            "{what} reaches {count} target.", "{what} reaches {count} targets.", most, what=what
        )
        raise Refused("too-many-targets" if most < limits.TARGETS else "limit", reach)
    for name in living:
        require_in_range(move, power, move.scene[name])
    return living


def has_price(power: Power) -> bool:
    return power.charges is not None or any(cost.points[0] for cost in power.costs)


def costs_nothing(power: Power) -> bool:
    return power.takes == "free" and not has_price(power)


def is_sequel(power: Power, user: Combatant) -> bool:
    """Whether a power is free and named after another of the user's: `ward-burst` after `ward`."""
    return costs_nothing(power) and any(power.name.startswith(f"{it}-") for it in user.powers)


def reach_of(power: Power) -> int:
    return int(power.targets) if power.targets.isdigit() else limits.TARGETS


def is_hostile(power: Power) -> bool:
    return bool(power.against or power.inflicts or power.stun is not None or does_damage(power))


def is_welcome(power: Power, rules: Rules) -> bool:
    """Whether an ally would want this power used on them: it is no attack and no curse."""
    left = ActiveEffect(**effect_facts(rules, power.leaves or ""))
    changes = [it.by + 1 - it.divisor for it in (*left.stat_shifts, *left.skill_shifts)]
    changes += left.checks, left.hands, left.cover
    gains = [left.attack, left.defence, left.bonus, left.heal, left.absorb, -left.damage, *changes]
    return not is_hostile(power) and (min(gains) == 0 or max(gains) > 0 or bool(power.healing))


def _is_contested(move: Attempt[Use], power: Power) -> bool:
    has_total = power.difficulty is not None or move.difficulty is not None
    return bool(power.skill or (power.against and has_total))


def does_damage(power: Power) -> bool:
    return power.damage != "0" or bool(power.rating or power.bane)


def blow_of(rules: Rules, power: Power, points: int) -> Blow | None:
    """S1: the blow that a power deals for the points spent, or None if it does no damage."""
    if not does_damage(power):
        return None
    by_margin = rules.damage.from_margin and power.skill and power.rating
    rolled = None if by_margin else dice(power.damage).times(points)
    rating = power.rating * points
    return Blow(rolled, rating, not power.nonlethal, power, at=power.location, nature="power")


def _is_shot(user: Combatant, power: Power) -> bool:
    """K1: whether a power uses `ranged` or a shooting weapon's skill, so that cover can stop it."""
    launchers = (it for it in user.weapons.values() if it.shots and it.hands)
    return power.skill in ("ranged", *(it.skill for it in launchers if it.skill))


def _aiming(move: Attempt[Use], power: Power, targets: list[str]) -> Aiming:
    """P6: the location chosen with `aim=`, and what that costs the one roll for all the targets."""
    if move.command.aim is None:
        return None, ()
    what = thing(power.name)
    if not (does_damage(power) and power.skill and (power.aimable or move.forced)):
        raise Refused("bad-power", _("{what} can't be aimed at a location.", what=what))
    everyone = (move.scene[name] for name in targets)
    seen = (it for it in everyone if not (move.is_area and is_unseen(it, move.actor)))  # M9
    if not (target := next((it for it in seen if _can_aim_at(move, power, it)), None)):
        message = _("{what} can be aimed at a location only on someone within reach.", what=what)
        hint = "" if move.actor.place else try_this(f"engage {quote(targets[0])}")
        raise Refused("too-far", message, hint)
    return move.aimed_at(move.command.aim, target)


def _can_aim_at(move: Attempt[Use], power: Power, target: Fighter) -> bool:
    """A power with a location of its own hits another only at point-blank range."""
    gap = apart(move.rules, move.actor, target)
    is_near = gap is not None and not is_beyond(gap, move.rules.map.reach)
    return not power.location or move.forced or is_near or target.name in move.actor.contacts


def _on_one(
    power: Power, points: int, blow: Blow | None, aiming: Aiming, move: Attempt[Use]
) -> Steps:
    actor, target, (location, modifiers) = move.actor, move.target, aiming
    if blow and location and _can_aim_at(move, power, target):
        blow = blow._replace(at=location)
    move.healing = dice(power.healing).times(points) if power.healing else None
    if _is_contested(move, power):
        contest = Contest(power.skill or "", power.defences, blow, modifiers, power=power)
        won = yield contest if is_hostile(power) else contest._replace(kind="skill")
    else:
        won = yield Effort(power=power, blow=blow)
        other = None if target is actor else target.name
        actor.say(USES_ON if other else USES, other, what=power.name)
        if is_hostile(power):
            come_out(actor)
    if won:
        # M9: don't ask for a real die against a hidden target, since asking would reveal them.
        roller, earlier = move.scene.dice, move.scene.dice.unasked
        if move.is_area and is_unseen(target, actor):
            roller.unasked = earlier | {actor.name}
        _take_effect(move, power, points, blow)
        roller.unasked = earlier


def _take_effect(move: Attempt[Use], power: Power, points: int, blow: Blow | None) -> None:
    actor, target = move.actor, move.target
    if blow:
        land_blow(actor, target, blow, move.margin, move.command.verb)
    if power.stun is not None and power.stun_holds:
        inflict(target, "stunned", actor)
        if target.wits == "stunned":
            target.set("stun_held", min(power.stun, target.stun_held or power.stun))
    elif power.stun is not None and not blow:  # with no damage, any success forces the stun save
        move.scene.saves.append((target, (Modifier("stun", power.stun, power.name),)))
    if move.healing:
        healed = max(move.scene.dice.once(actor, "healing", move.healing), 0)
        regain_health(target, healed, power.name)
    cured = [name for name, it in target.effects.items() if power.ends(it)]
    # An imported potion's bonus may be an effect of its own, as `blizzard-effect` is.
    cured += [f"{name}-effect" for name in cured if target.effects[name].toxicity]
    for name in cured:
        end_effect(target, name)
    roll_to_inflict(actor, target, power)
    if power.leaves is not None:
        _leave(move, power, points)


def immunity_to_effect(target: Combatant, power: Power) -> str | None:
    like = read_keys("effect", power.leaves or "").get("like")
    return min(filter(None, target.immune.keys() & {power.name, like}), default=None)


def _leave(move: Attempt[Use], power: Power, points: int) -> None:
    if immunity := immunity_to_effect(move.target, power):
        move.target.say(UNAFFECTED, detail=immunity)
        return
    facts = effect_facts(move.rules, power.leaves or "")
    if "absorb" in facts:
        facts["absorb"] *= points
    lay_effect(move.target, power.name, facts, move.actor)
