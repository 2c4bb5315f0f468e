"""Simple ways to fight. A tactic looks at the fight and names one ordinary command, or none."""

from collections.abc import Callable, Sequence
from functools import lru_cache, wraps
from random import Random

from encounter.analysis.odds import chance
from encounter.analysis.targets import choose_target, enemies_in_contact
from encounter.analysis.weighing import Weighing
from encounter.commands import (
    Attack,
    Choke,
    Command,
    Draw,
    Grapple,
    Hurl,
    Kick,
    Pickup,
    Pin,
    Release,
    Reload,
    Shoot,
    Stabilise,
    parse,
)
from encounter.model.dice import Dice
from encounter.model.state import Combatant, Power, State, Weapon
from encounter.rulebook import Rules
from encounter.rules.engine.damage import banes, force_of, kick_blow, weapon_blow, wound
from encounter.rules.engine.locations import on_body
from encounter.rules.engine.scene import is_out
from encounter.rules.engine.weapons import at_the_ready, can_take_in_hand, cold_weapons, hurlable
from encounter.rules.schedulers import scheduler_of
from encounter.views.choices import if_legal

Tactic = Callable[[State, Rules, Combatant, Random], Command | str | None]
Style = Callable[[State, Rules, Combatant, Random], Command | None]

TACTICS: dict[str, Style] = {}
_FAIR_CHANCE = 0.5  # of first aid


def _tactic(style: Style) -> Style:
    """Whatever their style, a power or first aid comes first where it is the better action."""

    @wraps(style)
    def tactic(state: State, rules: Rules, me: Combatant, lots: Random) -> Command | None:
        command: Command | None = None
        if me.powers:
            command = _power_as_action(state, rules, me, lots)
        if rules.wounds.first_aid and not (command or me.contacts):
            command = _first_aid(state, rules, me)
        return command or style(state, rules, me, lots)

    TACTICS[style.__name__] = tactic
    return tactic


@_tactic
def brawler(state: State, rules: Rules, me: Combatant, lots: Random) -> Command | None:
    """Kicks."""
    return _strike(state, rules, me, choose_target(state, rules, me, lots), None)


@_tactic
def wrestler(state: State, rules: Rules, me: Combatant, lots: Random) -> Command | None:
    """Grapples, pins, chokes, then kicks. Brawls with anyone who can't be grappled."""
    if me.holding:
        held = state.combatants[me.holding]
        if held.side == me.side or is_out(held, rules):
            return order(Release, me.name)
        if held.hold != "pinned" and "pinned" not in held.immune:
            return order(Pin, me.name, held.name)
        if held.breath != "choking" and "choking" not in held.immune:
            return order(Choke, me.name, held.name)
        return _strike(state, rules, me, held, None)
    target = choose_target(state, rules, me, lots)
    if target and not (me.held_by or target.held_by or "grappled" in target.immune):
        return order(Grapple, me.name, target.name)
    return _strike(state, rules, me, target, None)


@_tactic
def duellist(state: State, rules: Rules, me: Combatant, lots: Random) -> Command | None:
    """Strikes with the best cold weapon, drawing one or picking one up if need be. Else brawls."""
    return _duel(state, rules, me, lots)


@_tactic
def shooter(state: State, rules: Rules, me: Combatant, lots: Random) -> Command | None:
    """Shoots, and out of melee also reloads and hurls. With nothing to shoot, duels."""
    ready = at_the_ready(me)
    at_leisure = not (me.contacts and enemies_in_contact(state, me))
    if loaded := [weapon for weapon in ready if weapon.loaded]:
        target = choose_target(state, rules, me, lots, at_range=True)
        if target is None:
            return None
        if target.name in me.contacts:
            loaded += [weapon for weapon in ready if weapon.cold]
        return _attack(state, rules, me, target, _best(state, rules, me, target, loaded))
    if at_leisure and any(weapon.shots and weapon.ammo for weapon in ready):
        return order(Reload, me.name)
    for weapon in me.weapons.values():
        if _can_shoot(weapon) and (weapon.loaded or at_leisure):
            return _draw(me, weapon)
    if at_leisure and (darts := [weapon for weapon in hurlable(me) if weapon.missile < 0]):
        target = choose_target(state, rules, me, lots, at_range=True)
        dart = darts[-1].name  # from the belt before the hand
        return order(Hurl, me.name, target.name, dart) if target else None
    return _duel(state, rules, me, lots)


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


def best_use(
    state: State,
    rules: Rules,
    me: Combatant,
    lots: Random,
    powers: Sequence[Power],
    *,
    for_action: bool,
) -> Command | None:
    """The best use of any of these powers, if one is worth it."""
    powers = [power for power in powers if power.charges != 0]
    foe = choose_target(state, rules, me, lots, at_range=True) if powers else None
    use = foe and Weighing(state, rules, me, foe).best_use(powers, lots, for_action=for_action)
    return use if use and if_legal(state, rules, use) else None


def _power_as_action(state: State, rules: Rules, me: Combatant, lots: Random) -> Command | None:
    budget = scheduler_of(rules).budget
    left = budget.left(state)
    if not left.action:
        return None
    powers = [it for it in me.powers.values() if left.move or it.takes != "turn"]
    if budget.divides_turn:
        powers = [it for it in powers if it.takes != "free"]  # see `turn_taking.on_the_side`
    return best_use(state, rules, me, lots, powers, for_action=True)


def _first_aid(state: State, rules: Rules, me: Combatant) -> Command | None:
    everyone = state.combatants.values()
    friends = [it for it in everyone if it.life == "dying" and it.side == me.side and it is not me]
    if not friends:
        return None
    command = order(Stabilise, me.name, max(friends, key=lambda one: one.hp).name)
    legal = if_legal(state, rules, command)
    return command if legal and (chance(legal, rules) or 0) >= _FAIR_CHANCE else None


def _duel(state: State, rules: Rules, me: Combatant, lots: Random) -> Command | None:
    ready = cold_weapons(me)
    if len(ready) == len(me.weapons) == 1:
        target = choose_target(state, rules, me, lots)
        if not (target and target.immune):
            return _strike(state, rules, me, target, ready[0])
    carried = [it for it in me.weapons.values() if _is_blade(it) and it.hands and not it.hand]
    if not (ready or carried):
        for weapon in filter(_is_blade, state.ground.values()):
            if not _is_claimed(state, weapon):
                return Pickup.of(me.name, {"weapon": weapon.name})
    target = choose_target(state, rules, me, lots)
    if not ready and carried:
        return _draw(me, _best(state, rules, me, target, carried))
    if not (ready and target):
        return _strike(state, rules, me, target, None)
    ready += [it for it in me.weapons.values() if it.loaded and not (it.hands or it.broken)]
    if not scheduler_of(rules).budget.left(state).action:
        carried = []
    if not (ready[1:] or carried or target.immune):
        return _strike(state, rules, me, target, ready[0])
    weighing = Weighing(state, rules, me, target)
    weapon = max(ready, key=weighing.of_weapon)
    if carried:
        better = max(carried, key=weighing.of_weapon)
        if weighing.is_worth_drawing(better, instead_of=weapon):
            return _draw(me, better)
    if target.immune and weighing.of_weapon(None) > weighing.of_weapon(weapon) == 0:
        return _strike(state, rules, me, target, None)
    return _attack(state, rules, me, target, weapon)


def _best(
    state: State, rules: Rules, me: Combatant, target: Combatant | None, weapons: list[Weapon]
) -> Weapon:
    if target is None or len(weapons) == 1:
        return weapons[0]
    return max(weapons, key=Weighing(state, rules, me, target).of_weapon)


def _attack(
    state: State, rules: Rules, me: Combatant, target: Combatant, weapon: Weapon
) -> Command | None:
    if not weapon.shots:
        return _strike(state, rules, me, target, weapon)
    is_first = weapon is next(it for it in at_the_ready(me) if it.loaded)
    return order(Shoot, me.name, target.name, None if is_first else weapon.name)


def _strike(
    state: State, rules: Rules, me: Combatant, target: Combatant | None, weapon: Weapon | None
) -> Command | None:
    """Fast blows, unless armour would stop an average one. With no `weapon`, kicks."""
    if target is None:
        return None
    strong = False
    if target.armour and not (rules.damage.from_margin or state.blows_left or state.extra_blows):
        strong = _is_stopped(rules, me, target, weapon)
    is_usual = weapon is None or len(me.weapons) == 1 or weapon is cold_weapons(me)[0]
    named = weapon.name if weapon and not is_usual else None
    return order(Attack if weapon else Kick, me.name, target.name, named, strong)


def _is_stopped(rules: Rules, me: Combatant, target: Combatant, weapon: Weapon | None) -> bool:
    blow = weapon_blow(rules, weapon) if weapon else kick_blow(rules)
    rolled = _average(blow.dice)
    for added, _effect in banes(blow, me, target):
        rolled += _average(added)
    force = force_of(rules, blow, me, rolled, 0)
    hurt = wound(rules, blow, target, force, on_body(rules, target, None))
    return bool(hurt.absorbed) and not hurt.pierced


@lru_cache(maxsize=256)
def _average(dice: Dice | None) -> int:
    return dice.value((dice.number * (dice.low + dice.high) // 2,)) if dice else 0


def _draw(me: Combatant, weapon: Weapon) -> Command:
    swap = {} if can_take_in_hand(me, weapon) else {"swap": True}
    return Draw.of(me.name, {"weapon": weapon.name, **swap})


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
    return any(isinstance(it, Pickup) and it.weapon == weapon.name for it in declared)


@lru_cache(maxsize=4096)
def order(
    row: type[Command],
    actor: str,
    target: str | None = None,
    weapon: str | None = None,
    strong: bool = False,
) -> Command:
    options = {"target": target, "with": weapon, "strong": strong}
    return row.of(actor, {key: value for key, value in options.items() if value})
