"""Simple ways to fight. A tactic looks at the fight and names one ordinary command, or none."""

from collections.abc import Callable
from functools import lru_cache
from random import Random

from encounter.analysis.targets import choose_target, enemies_in_contact
from encounter.commands import VERBS, Command, Draw, Drop, Hurl, Pickup, parse
from encounter.model.dice import Dice, dice
from encounter.model.state import Combatant, State, Weapon
from encounter.rulebook import Rules
from encounter.rules.actions.strikes import Strike
from encounter.rules.engine.budget import Left
from encounter.rules.engine.damage import body_bonus
from encounter.rules.engine.scene import is_out
from encounter.rules.engine.weapons import at_the_ready, can_take_in_hand, cold_weapons, hurlable
from encounter.rules.schedulers import scheduler_of
from encounter.views.choices import if_legal

Tactic = Callable[[State, Rules, Combatant, Random], Command | None]


def brawler(state: State, rules: Rules, me: Combatant, lots: Random) -> Command | None:
    """Kicks."""
    return _kick(state, rules, me, choose_target(state, rules, me, lots))


def wrestler(state: State, rules: Rules, me: Combatant, lots: Random) -> Command | None:
    """Grapples, pins, chokes, then kicks. Brawls with anyone who can't be grappled."""
    if me.holding:
        held = state.combatants[me.holding]
        if held.side == me.side or is_out(held, rules):
            return _order("release", me.name)
        if held.hold != "pinned":
            return _order("pin", me.name, held.name)
        if held.breath != "choking":
            return _order("choke", me.name, held.name)
        return _kick(state, rules, me, held)
    target = choose_target(state, rules, me, lots)
    if target and not (me.held_by or target.held_by):
        return _order("grapple", me.name, target.name)
    return _kick(state, rules, me, target)


def duellist(state: State, rules: Rules, me: Combatant, lots: Random) -> Command | None:
    """Strikes with a cold weapon, drawing one or picking one up if need be. Else brawls."""
    if ready := cold_weapons(me):
        target = choose_target(state, rules, me, lots)
        return _strike("attack", dice(ready[0].damage), state, rules, me, target)
    if carried := [weapon for weapon in me.weapons.values() if _is_blade(weapon)]:
        return _draw(me, carried[0])
    for weapon in filter(_is_blade, state.ground.values()):
        if not _is_claimed(state, weapon):
            return Pickup.of(me.name, {"weapon": weapon.name})
    return brawler(state, rules, me, lots)


def shooter(state: State, rules: Rules, me: Combatant, lots: Random) -> Command | None:
    """Shoots, and out of melee also reloads and hurls. With nothing to shoot, duels."""
    ready = at_the_ready(me)
    if any(weapon.loaded for weapon in ready):
        target = choose_target(state, rules, me, lots, at_range=True)
        return _order("shoot", me.name, target.name) if target else None
    at_leisure = not enemies_in_contact(state, me)
    if at_leisure and any(weapon.shots and weapon.ammo for weapon in ready):
        return _order("reload", me.name)
    for weapon in me.weapons.values():
        if _can_shoot(weapon) and (weapon.loaded or at_leisure):
            return _draw(me, weapon)
    if at_leisure and (darts := [weapon for weapon in hurlable(me) if weapon.missile < 0]):
        target = choose_target(state, rules, me, lots, at_range=True)
        dart = darts[-1].name  # from the belt before the hand
        return Hurl.of(me.name, {"target": target.name, "with": dart}) if target else None
    return duellist(state, rules, me, lots)


TACTICS: dict[str, Tactic] = {
    tactic.__name__: tactic for tactic in (brawler, wrestler, duellist, shooter)
}


def suited_to(state: State, me: Combatant) -> str:
    """The tactic that their sheet suggests."""
    if me.holding:
        return "wrestler"
    for weapon in (*at_the_ready(me), *me.weapons.values()):
        if _can_shoot(weapon) or (_is_blade(weapon) and weapon.missile < 0):
            return "shooter"
        if _is_blade(weapon):
            return "duellist"
    skills = (weapon.skill or "melee" for weapon in state.ground.values() if _is_blade(weapon))
    disarmed = any(me.skills.get(skill, 0) > me.skills.get("brawling", 0) for skill in skills)
    return "duellist" if disarmed else "brawler"


def next_command(
    tactic: Tactic, state: State, rules: Rules, me: Combatant, lots: Random
) -> Command | None:
    """What they do now, or None when they are done. Whatever the tactic, first things first."""
    left = _left(state, rules)
    if not (left.action or left.blows):
        return None
    if me.wits != "clear" or is_out(me, rules):
        return None
    command: Command | None
    if me.hold == "pinned" or me.breath == "choking":
        command = _order("escape", me.name, me.held_by)
    elif me.posture == "prone" and left.move:
        return _order("stand", me.name)
    else:
        command = tactic(state, rules, me, lots) or _make_room(state, me)
    return command if command and _fits(command, left, state, rules) else None


def _left(state: State, rules: Rules) -> Left:
    return scheduler_of(rules).budget.left(state)


def _make_room(state: State, me: Combatant) -> Command | None:
    """O5: friends in contact take up each other's places, and could keep every enemy out."""
    among_friends = me.contacts and not enemies_in_contact(state, me)
    mobile = me.posture == "standing" and not me.held_by
    return _order("move", me.name) if among_friends and mobile else None


def _fits(command: Command, left: Left, state: State, rules: Rules) -> bool:
    """B10, given that an action or a fast blow is left. In doubt, the rules are asked."""
    if not left.action:
        return isinstance(command, Strike) and not command.strong
    untouched = left.move and not state.escape_used
    return untouched or if_legal(state, rules, command) is not None


def _kick(state: State, rules: Rules, me: Combatant, target: Combatant | None) -> Command | None:
    return _strike("kick", rules.brawling.kick, state, rules, me, target)


def _strike(
    verb: str,
    damage: Dice,
    state: State,
    rules: Rules,
    me: Combatant,
    target: Combatant | None,
) -> Command | None:
    """Fast blows, unless armour would stop an average one."""
    if target is None:
        return None
    armour, strong = target.armour.get(rules.damage.centre), False
    if armour and not rules.damage.from_margin and _left(state, rules).action:
        average = damage.value((damage.number * (damage.low + damage.high) // 2,))
        strong = average + body_bonus(rules, me.body) <= armour
    return _order(verb, me.name, target.name, strong)


def _draw(me: Combatant, weapon: Weapon) -> Command:
    """Dropping is free, so whatever is in the way is dropped first; a shield last of all."""
    if can_take_in_hand(me, weapon):
        return Draw.of(me.name, {"weapon": weapon.name})
    return Drop.of(me.name, {"weapon": min(me.in_hand, key=lambda held: held.shield).name})


def _is_blade(weapon: Weapon) -> bool:
    return weapon.cold and not weapon.broken


def _can_shoot(weapon: Weapon) -> bool:
    return bool(weapon.shots and (weapon.loaded or weapon.ammo)) and not weapon.broken


def _is_claimed(state: State, weapon: Weapon) -> bool:
    """S5: two who reach for one weapon would tie, round after round."""
    declared = (
        parse(line, stored=True)
        for one in state.combatants.values()
        for line in one.declared.values()
    )
    return any(it.verb == "pickup" and it.options.get("weapon") == weapon.name for it in declared)


@lru_cache(maxsize=4096)
def _order(verb: str, actor: str, target: str | None = None, strong: bool = False) -> Command:
    options = {"target": target, "strong": strong}
    return VERBS[verb].of(actor, {key: value for key, value in options.items() if value})
