"""A state in words: each combatant's conditions, weapons and relations, and the turn."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from encounter.commands import parse
from encounter.errors import Refused, try_this
from encounter.grammar.translation import translated
from encounter.model.frozen import FrozenMap
from encounter.model.gear import Weapon
from encounter.model.machines import COMBATANT_MACHINES, STATES
from encounter.model.state import Combatant, State
from encounter.rulebook import Rules
from encounter.rules.engine.distances import apart, told_as
from encounter.rules.engine.scene import has_fallen
from encounter.rules.engine.victory import sides_left, winner_of
from encounter.rules.schedulers import scheduler_now
from encounter.rules.schedulers.order import owed
from encounter.views.layout import first_few
from encounter.wording.language import (
    _,
    name_after_verb,
    plural,
    said_of,
    side_name,
    term,
    thing,
    weapon_name,
)

if TYPE_CHECKING:  # imported only for types, so that `encounter do` starts sooner
    from encounter.views.players.seen import AnyCombatant, AnyState, SeenWeapon

Naming = Callable[[str], str]

_MOST_NAMED = 30


def headline(state: AnyState) -> str:
    if state.ended:
        how = outcome(state)
        return _("Ended: {outcome}", outcome=how) if how else _("Ended")
    if not state.round:
        return _("Before the rounds")
    if state.turn is None:
        return _("Round {number}", number=state.round)
    return _("Round {number}: {who}'s turn", number=state.round, who=state.turn)


def outcome(state: AnyState) -> str | None:
    """How the fight ended, in the reader's language or else in the GM's own words."""
    return _("won by {side}", side=side_name(state.winner)) if state.winner else state.outcome


def verdict(state: State, rules: Rules) -> str:
    """G11: who has won, if the GM has yet to end the fight. The players aren't told."""
    if not state.round:
        return ""
    if side := winner_of(state, rules):
        return _("Won by {side}: no one else can fight.", side=side_name(side))
    return "" if any(sides_left(state, rules)) else _("No one can fight on.")


def offer_to_end(state: AnyState, rules: Rules) -> str:
    told = verdict(state, rules) if isinstance(state, State) else ""
    return told and f"{told} {try_this(term('end'))}"


def turn_left(state: AnyState) -> str:
    left = [_("a move")] * state.move_left + [_("an action")] * state.action_left
    if blows := (state.blows_left or 0) + (state.extra_blows or 0):
        left.append(plural("{count} fast blow", "{count} fast blows", blows))
    left += [_("an extra action")] * bool(state.extra_left)
    return _("Left: {things}", things=", ".join(left)) if left else _("Nothing left")


def standing(state: State, rules: Rules) -> str:
    """The headline, with who has won, what is left of the turn or who has yet to declare."""
    if offer := offer_to_end(state, rules):
        return f"{headline(state)}. {offer}"
    if state.turn:
        return f"{headline(state)}. {turn_left(state)}."
    waiting = scheduler_now(state, rules).awaited(state, rules)
    if waiting is None:
        return headline(state)
    if waiting:
        return f"{headline(state)}. {_('Yet to declare')}: {first_few(waiting, _MOST_NAMED)}"
    return f"{headline(state)}. {_('Everyone has declared.')} {try_this(term('resolve'))}"


def still_to_act(state: AnyState, rules: Rules) -> list[str]:
    """G3: who has yet to take a turn this round. Empty unless the order changed mid-round."""
    if not isinstance(state, State) or state.reached is None:
        return []
    coming = (state.combatants[name] for name in owed(state))
    return [one.name for one in coming if not (one.surprised or has_fallen(one, rules))]


def initiative_text(state: AnyState, one: AnyCombatant) -> str:
    """A combatant's initiative as text. A die typed in before `start` shows as `[7]`."""
    if not isinstance(one, Combatant):
        return ""
    if one.initiative_die:
        return f"[{one.initiative_die}]"
    counts = one.initiative is not None and (state.round or one.initiative_kept)
    return str(one.initiative) if counts else ""


def is_down(one: AnyCombatant) -> bool:
    """Is the combatant unconscious, dying or dead? This counts the dying who fight on."""
    return one.life != "alive" or one.wits == "unconscious"


def conditions(one: AnyCombatant, *, with_guise: bool = True) -> list[str]:
    """The words for all that affects a combatant: states, flags, effects and how they are known."""
    words = [
        term(getattr(one, machine))
        for machine in reversed(COMBATANT_MACHINES)
        if getattr(one, machine) != STATES[machine][0]
        # A combatant who is down gets no turn to end their activity, so don't show it.
        if not (machine == "activity" and is_down(one))
    ]
    flags = ("staggered", "evading", "surprised", "readied")
    words += [term(flag) for flag in flags if getattr(one, flag)]
    words = [said_of(word, one.name, one.gender) for word in words]
    if not isinstance(one, Combatant):
        return [*words, *map(thing, one.effects)]
    words += [term(flag) for flag in ("delayed", "hidden") if getattr(one, flag)]
    if with_guise and one.unshown and not one.hidden:
        words.append(_("not shown yet"))
    if one.readied_blows:
        words.append(plural("{count} fast blow", "{count} fast blows", one.readied_blows))
    if one.stun_held:
        words.append(_("stun saves {modifier}", modifier=f"{one.stun_held:+d}"))
    if with_guise and one.alias:
        words.append(_("known as {alias}", alias=one.alias))
    words += [f"{term(key)} {it}" for key in ("steady", "toxicity") if (it := getattr(one, key))]
    for effect in (it for it in one.effects.values() if not it.trait):
        notes = filter(None, (effect.rounds, effect.secret and term("secret")))
        said = ", ".join(map(str, notes))
        words.append(f"{thing(effect.name)} ({said})" if said else thing(effect.name))
    return words


def weapon_text(weapon: Weapon | SeenWeapon, named: Naming = weapon_name) -> str:
    """A weapon's name, load, spare shots and state, as in `crossbow 0/1 +12 reloading`."""
    words = [named(weapon.name)]
    if isinstance(weapon, Weapon) and weapon.shots:
        words.append(f"{weapon.loaded}/{weapon.shots} +{weapon.ammo}")
    if weapon.state == "reloading":
        words.append(term("reloading"))
    if weapon.broken:
        words.append(term("broken"))
    return " ".join(words)


def ready_weapons(one: AnyCombatant, named: Naming = weapon_name) -> list[str]:
    natural = sorted((w for w in one.weapons.values() if not w.hands), key=lambda w: w.rank)
    return [weapon_text(weapon, named) for weapon in (*one.in_hand, *natural)]


def carried_weapons(one: AnyCombatant, named: Naming = weapon_name) -> list[str]:
    return [weapon_text(w, named) for w in one.weapons.values() if w.hands and not w.hand]


def on_the_ground(state: AnyState, named: Naming = weapon_name) -> list[str]:
    lying = ((weapon_text(weapon, named), weapon.place) for weapon in state.ground.values())
    return [f"{text} ({place})" if place else text for text, place in lying]


def who_left(state: AnyState) -> list[str]:
    return [f"{who} ({term(why)})" for who, why in state.removed.items()]


def armour_text(one: Combatant) -> str:
    """A combatant's armour as one number, or as a range if it differs by location."""
    least, most = min(one.armour.values(), default=0), max(one.armour.values(), default=0)
    return str(most) if least == most else f"{least}-{most}"


def relations(one: AnyCombatant) -> list[str]:
    ignored = ", ".join(one.ignores)
    if one.ignores_all and not one.focus:
        ignored = _("all but {names}", names=", ".join(one.heeds)) if one.heeds else _("all")
    told = [
        (_("holding {names}"), one.holding),
        (_("held by {names}"), one.held_by),
        (_("fighting {names}"), ", ".join(one.contacts)),
        (_("aiming at {names}"), one.aim),
        (_("focused on {names}"), one.focus),
        (_("ignoring {names}"), ignored),
    ]
    return [phrase.format(names=names) for phrase, names in told if names]


def whereabouts(state: AnyState, rules: Rules, one: AnyCombatant) -> str:
    """Where `one` is, and how far from whoever has the turn, or else from the nearest foe."""
    if one.place is None:
        return ""
    everyone = state.combatants
    other = everyone.get(state.turn or "")
    if other is None or other is one or other.place is None:
        foes = (it for it in everyone.values() if it.place and it.side != one.side)
        up = (it for it in foes if not is_down(it))
        other = min(up, key=lambda it: apart(rules, one, it) or 0, default=None)
    if other is None:
        return _("at {point}", point=one.place)
    metres = told_as(apart(rules, one, other) or 0)
    return _("at {point}, {metres} m from {who}", point=one.place, metres=metres, who=other.name)


def declarations(one: AnyCombatant) -> list[str]:
    if not isinstance(one, Combatant):
        return []
    return [_declaration(line) for line in one.declared.values()] or [_("do nothing")] * one.idle


def _declaration(line: str) -> str:
    try:
        command = parse(line, stored=True)
    except Refused:  # a later release's command is shown as it is stored
        return line
    options = dict(command.options)
    target = options.pop("target") if command.target else ""
    if power := options.pop("power", None):
        target = " ".join([thing(power), *options.pop("targets", ())])
    rest = translated(command.of(None, options, command.typed)).removeprefix(term(command.verb))
    return f"{term(command.verb)} {name_after_verb(target)}".strip() + rest


def yet_to_declare(state: AnyState, rules: Rules) -> list[str]:
    if not isinstance(state, State):  # players know only their own declarations
        own = {name: one for name, one in state.combatants.items() if isinstance(one, Combatant)}
        state = State(round=state.round, combatants=FrozenMap(own))
    return scheduler_now(state, rules).awaited(state, rules) or []
