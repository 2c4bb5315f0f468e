"""What a weapon or a power is worth: two builds try it on each other, under the rules themselves.

Every answer depends on its arguments alone, so no forecast depends on what a worker has cached.
"""

from functools import lru_cache
from typing import NamedTuple

from encounter.analysis.builds import PLENTY, Build, build_of
from encounter.analysis.prospects import Prospect, prospects
from encounter.commands import Attack, Command, Kick, Shoot, Use
from encounter.errors import Refused
from encounter.model.frozen import FrozenMap, altered
from encounter.model.lists import labelled, listed
from encounter.model.state import Combatant, Effect, Power, State
from encounter.rules import Luck, preview
from encounter.rules.actions.powers import does_damage
from encounter.rules.actions.strikes import fast_blows
from encounter.rules.decide import play
from encounter.rules.engine.rolling import Roller
from encounter.rules.engine.scene import Scene
from encounter.rules.engine.upkeep import tick
from encounter.rules.schedulers import scheduler_of

_ONE, _OTHER = "one", "other"
_LUCK = Luck(0, 0)
_A_WOUND_TELLS = 3  # the rounds for which a weapon's conditions are counted
_remembered = lru_cache(maxsize=8192)


class Appraisal(NamedTuple):
    """What one action does to its target, on average over hits and misses, in hit points."""

    success: float = 0.0
    damage: float = 0.0
    lethal: bool = True
    healing: float = 0.0  # at once, or turn by turn
    ward: float = 0.0
    benefit: float = 0.0  # all else that its effects do for them; negative where they harm
    knockout: float = 0.0  # the chance that it puts them out, whatever their health


@_remembered
def of_weapon(me: Build, foe: Build, weapon: str | None) -> Appraisal:
    """All the blows of one action. With no `weapon`, they kick."""
    found, blows = _strike(me, foe, weapon)
    if found is None:
        return Appraisal()
    benefit = _of_conditions(found, foe, me, _A_WOUND_TELLS)
    success = 1 - (1 - found.success) ** blows
    return Appraisal(success, found.damage * blows, found.pool == "hp", benefit=benefit)


@_remembered
def of_power(
    me: Build, name: str, spend: int | None, target: Build | None, foe: Build, rounds: int
) -> Appraisal:
    """With no `target`, on its user. `foe` is whom the target will fight for so many `rounds`."""
    power, bearer = me.sheet.powers[name], target or me
    found = _use(me, name, spend, target)
    if found is None:
        return Appraisal()
    done = Appraisal()
    if power.cures or found.conditions.get(name):
        lasting = Power(name, cost=power.cost, per_point=power.per_point, cures=power.cures)
        done = _of_effects(altered(lasting, leaves=power.leaves), spend, bearer, foe, rounds)
    inflicted = _of_conditions(found, bearer, foe, rounds, listed(power.inflicts))
    return Appraisal(
        found.success,
        found.damage,
        found.pool != "sta",
        (found.healing or 0) + found.success * done.healing,
        found.success * done.ward,
        found.success * done.benefit + inflicted,
        found.conditions.get("unconscious", 0),
    )


@_remembered
def threat(me: Build, foe: Build) -> float:
    """The most damage that an action of theirs can be expected to do."""
    strikes = (_strike(me, foe, weapon) for weapon in (None, *me.sheet.weapons))
    harmful = (name for name, power in me.sheet.powers.items() if does_damage(power))
    uses = ((_use(me, name, None, foe), 1) for name in harmful)
    return max((found.damage * blows for found, blows in (*strikes, *uses) if found), default=0.0)


@_remembered
def _strike(me: Build, foe: Build, name: str | None) -> tuple[Prospect | None, int]:
    sheet, rules, weapon = me.sheet, me.rules, me.sheet.weapons.get(name or "")
    if name and (weapon is None or weapon.shield):
        return None, 0
    row: type[Command] = Kick
    if weapon:
        sheet = altered(sheet, weapons=FrozenMap({weapon.name: altered(weapon, hand=1)}))
        row = Shoot if weapon.shots else Attack
    is_single = row is Shoot or not scheduler_of(rules).budget.divides_turn
    found = _prospect(sheet, foe, row.of(_ONE, {"target": _OTHER}))
    return found, 1 if is_single else fast_blows(rules, sheet, weapon)


@_remembered
def _use(me: Build, name: str, spend: int | None, target: Build | None) -> Prospect | None:
    user, command = _knowing(me.sheet, me.sheet.powers[name], spend, _OTHER if target else _ONE)
    return _prospect(user, target or me, command)


def _knowing(one: Combatant, power: Power, spend: int | None, on: str) -> tuple[Combatant, Use]:
    """Someone who has the power and can pay for it, and their command."""
    pools = FrozenMap({pool: PLENTY for pool, _amount in labelled(power.cost) if pool != "sta"})
    options = {"power": power.name, "targets": (on,)} | ({} if spend is None else {"spend": spend})
    return altered(one, powers=FrozenMap({power.name: power}), pools=pools), Use.of(_ONE, options)


def _prospect(actor: Combatant, other: Build, command: Command) -> Prospect | None:
    if actor.wits != "clear":
        return None
    hurt = altered(other.sheet, max_hp=PLENTY * 5 // 4)  # room to heal, and yet not wounded
    try:
        previewed = preview(_ring(altered(actor, max_hp=hurt.max_hp), hurt), command, other.rules)
        return prospects(previewed, other.rules)[0]
    except Refused:
        return None


def _ring(*pair: Combatant) -> State:
    named = zip((_ONE, _OTHER), pair, strict=False)
    return State(combatants=FrozenMap({name: altered(one, name=name) for name, one in named}))


def _of_conditions(
    found: Prospect, bearer: Build, foe: Build, rounds: int, only: list[str] | None = None
) -> float:
    return sum(
        chance * _of_effects(Power(name, inflicts=name), None, bearer, foe, rounds).benefit
        for name, chance in found.conditions.items()
        if chance and (only is None or name in only)
    )


@_remembered
def _of_effects(
    power: Power, spend: int | None, bearer: Build, foe: Build, rounds: int
) -> Appraisal:
    """The power is played for real, and the bearer spars before and after."""
    alert = altered(bearer.sheet, wits="clear")
    user, command = _knowing(alert, power, spend, _ONE)
    after = play(_ring(user), command, bearer.rules, _LUCK).draft.freeze(1).combatants[_ONE]
    wits = bearer.sheet.wits if after.wits == "clear" else after.wits
    changed = build_of(altered(after, powers=bearer.sheet.powers, wits=wits), bearer.rules)
    gained = [it for name, it in after.effects.items() if name not in alert.effects]
    is_brief = after.effects == alert.effects and after.wits != "unconscious"
    rounds = min(rounds, 1 if is_brief else rounds, *map(_length, gained))
    healing = sum(it.heal for it in gained)
    edge = _edge(changed, foe) - _edge(bearer, foe) - healing
    ward = sum(it.absorb for it in gained)
    return Appraisal(healing=healing * rounds, ward=ward, benefit=edge * rounds)


def _length(effect: Effect) -> int:
    return min(effect.rounds or PLENTY, effect.uses or PLENTY, 1 if effect.until else PLENTY)


@_remembered
def _edge(one: Build, foe: Build) -> float:
    """What a round between them brings the first, less what it costs them."""
    scene = Scene(_ring(altered(one.sheet, max_hp=2 * PLENTY)), one.rules, Roller(_LUCK, ()))
    tick(scene[_ONE])
    return threat(one, foe) - threat(foe, one) + scene[_ONE].hp - PLENTY
