"""What the rules allow on the GM's word, but would give a player something for nothing."""

from encounter.commands import Command, Engage, Evade, Recover, Steady, Use
from encounter.errors import Refused
from encounter.grammar.kinds import Rolled
from encounter.model.gear import Power
from encounter.model.state import Combatant, State
from encounter.rulebook import Rules
from encounter.rules.actions.powers import costs_nothing, has_price, is_sequel, is_welcome
from encounter.rules.engine.names import lacking, pick
from encounter.rules.engine.planning import POINT_BLANK
from encounter.rules.engine.pools import no_boost, pool_named
from encounter.rules.engine.relations import band_towards
from encounter.rules.engine.weapons import has_missile_ready
from encounter.seats.permission import not_allowed
from encounter.seats.refusals import not_your_turn
from encounter.wording.language import _, term

_USUAL_BOOSTS = ("luck",)  # for rules that have no list


def require_fair(command: Command, seen: State, rules: Rules) -> None:
    """The command's names are in full."""
    if command.actor is None:
        return
    me = seen.combatants[command.actor]
    power = None
    if isinstance(command, Use):
        power = me.powers[pick(command.power, me.powers, "no-power", lacking(me.name))]
    if not seen.round and _needs_rounds(command, power, rules):
        too_soon = _("Until the fight begins, that is for the GM to allow.")
        raise not_allowed(_("The fight is over.") if seen.ended else too_soon)
    if power and power.takes == "free":
        _require_fair_free_use(me, power, seen, rules)
    if isinstance(command, Engage) and _improves_a_shot(me, command.target, rules):
        raise not_allowed(_("Only the GM can bring {who} to point-blank range.", who=me.name))
    for word, _points in command.options.get("boost", ()):
        if (pool := pool_named(me, word)) == "sta":
            raise not_allowed(_("Only the GM can boost a check with stamina."))
        if rules.check.boosts is None and pool not in _USUAL_BOOSTS:
            raise no_boost(pool)


def _needs_rounds(command: Command, power: Power | None, rules: Rules) -> bool:
    """Outside rounds no time is counted, so whatever costs only time could be done for ever."""
    if power:
        return not (is_welcome(power, rules) and has_price(power))
    return isinstance(command, Rolled | Recover | Steady | Evade)


def _require_fair_free_use(me: Combatant, power: Power, seen: State, rules: Rules) -> None:
    """With no price and no check, a power is something that happens, such as a ward bursting."""
    is_gratis, what = costs_nothing(power), term(power.name)
    if is_sequel(power, me) or (is_gratis and not power.skill and power.difficulty is None):
        raise not_allowed(_("Only the GM can set off {what}.", what=what))
    if rules.rounds.simultaneous or not seen.round:  # where it takes the action, or is harmless
        return
    if seen.turn != me.name and (is_gratis or not is_welcome(power, rules)):
        raise not_your_turn(me.name)
    if power.name in me.freely_used:
        raise Refused("turn-spent", _("{what} can be used only once a turn.", what=what))


def _improves_a_shot(me: Combatant, target: str, rules: Rules) -> bool:
    """Closing in costs nothing, so it mustn't be a way to choose a better range."""
    if target in me.contacts or not has_missile_ready(me):
        return False
    modifiers = {name: band.modifier for name, band in rules.ranges.items()}
    band = band_towards(me, target) or rules.missiles.default_range
    return modifiers.get(POINT_BLANK, 0) > modifiers.get(band, 0)
