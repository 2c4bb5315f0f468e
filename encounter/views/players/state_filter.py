"""What the players can see of a state. A fact that isn't listed here is left out."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import lru_cache
from typing import Any

from encounter.commands import parse
from encounter.errors import Refused
from encounter.model.frozen import EMPTY, FrozenMap, made_of
from encounter.model.machines import COMBATANT_MACHINES
from encounter.model.state import STATS, Combatant, Effect, State, Weapon
from encounter.wording.language import N_, _
from encounter.wording.spelling import fold

# By the quarters of full health that are left, so the first is none and the last is all.
HEALTH = (N_("down"), N_("near death"), N_("badly hurt"), N_("hurt"), N_("unhurt"))

_IN_PLAIN_SIGHT = ("name", *COMBATANT_MACHINES, "staggered", "evading", "ignores_all")
_OWN_SHEET = (
    *("side", "dice", *STATS, "skills", "hp", "max_hp", "sta", "max_sta", "rec", "stun", "run"),
    *("rate", "resists", "armour", "weapons", "habit", "limit", "initiative", "stance_used"),
    *("defended_in", "steady", "winded", "death_saves"),
)
_RELATIONS = ("heeds", "ignores", "contacts", "aimed_by", "holds")
_LOOK_OF_A_WEAPON = ("name", "kind", "hands", "hand", "state")
_OWN_EFFECT = ("name", "attack", "defence", "damage", "rounds")
_TURN = ("turn", "move_left", "action_left")
_OWN_TURN = (*_TURN, "blows_left", "extra_left", "extra_blows", "escape_used")
_STRANGER_KEYS = (
    *(*_IN_PLAIN_SIGHT, "heeds", "ignores", "contacts", "aimed_by", "side", "effects", "hands"),
    *("holding", "held_by", "aim", "focus"),
)


class Stranger(Combatant):
    """Someone on another side. `hp` out of `max_hp` is only a band of `HEALTH`, to draw a bar."""

    health: str
    max_hp = len(HEALTH) - 1

    @property
    def hp(self) -> int:
        return HEALTH.index(self.health)

    def to_dict(self) -> dict[str, Any]:
        plain = super().to_dict()
        kept = {key: plain[key] for key in _STRANGER_KEYS}
        weapons = {name: dict(weapon.__dict__) for name, weapon in self.weapons.items()}
        return kept | {"health": self.health, "weapons": weapons}


def health_of(one: Combatant) -> str:
    """One of `HEALTH`, the same in every language."""
    if isinstance(one, Stranger):
        return one.health
    if one.hp >= one.max_hp:
        return HEALTH[-1]
    return HEALTH[sum(one.hp * 4 > one.max_hp * quarters for quarters in range(3))]


def health_word(one: Combatant) -> str:
    """Their health in a word of the reader's language."""
    return _("dead") if one.life == "dead" else _(health_of(one))


class Sight:
    """One moment as the players have it: who is `seen`, and the `view` of the state.

    `secrets` are the names that must not be spoken, and `gone` those who were seen to leave.
    """

    view: State

    def __init__(
        self,
        state: State,
        knows: Callable[[Combatant], bool],
        secrets: frozenset[str],
        gone: Collection[str] = (),
        earlier: "Sight | None" = None,
    ) -> None:
        self.state, self.knows, self.secrets = state, knows, secrets
        self.seen = {name: one for name, one in state.combatants.items() if name not in secrets}
        self._gone = gone
        # By name: each weapon as it last was, and what could be seen of it.
        self._looks: dict[str, tuple[Weapon, Weapon]] = earlier._looks if earlier else {}
        same_cast = earlier and (earlier.secrets, [*earlier.seen]) == (secrets, [*self.seen])
        self.view = self._view(earlier if same_cast else None)

    def words(self, text: str | None) -> str | None:
        """The GM's own text, unless it names someone whom the players don't know of."""
        if text and self.secrets and _naming(self.secrets).search(fold(text)):
            return None
        return text

    def _view(self, earlier: "Sight | None") -> State:
        """Whatever hasn't changed since `earlier` is shared with its view."""
        state = self.state
        facts = _only(state, ("step", "round", "ended", "limit"))
        was, shown = (earlier.seen, earlier.view.combatants) if earlier else ({}, EMPTY)
        facts["combatants"] = FrozenMap(
            (name, shown[name] if was.get(name) is one else self._combatant(one, seat))
            for seat, (name, one) in enumerate(self.seen.items(), 1)
        )
        facts["order"] = tuple(name for name in state.order if name in self.seen)
        if earlier and earlier.state.ground is state.ground:
            facts["ground"] = earlier.view.ground
        else:
            facts["ground"] = self._weapons(state.ground.values())
        if earlier and earlier.state.removed is state.removed:
            facts["removed"] = earlier.view.removed
        else:
            left = ((name, why) for name, why in state.removed.items() if name in self._gone)
            facts["removed"] = FrozenMap((name, self.words(why) or "removed") for name, why in left)
        if outcome := self.words(state.outcome):
            facts["outcome"] = outcome
        if state.turn and state.turn in self.seen:
            facts |= _only(state, _OWN_TURN if self.knows(self.seen[state.turn]) else _TURN)
        return made_of(State, facts)

    def _combatant(self, one: Combatant, seat: int) -> Combatant:
        known = self.knows(one)
        facts = _only(one, _IN_PLAIN_SIGHT) | {"seat": seat}  # a gap would betray the hidden
        for table in _RELATIONS:
            if names := getattr(one, table):
                facts[table] = FrozenMap((name, True) for name in names if name in self.seen)
        if one.held_by in self.seen:
            facts["held_by"] = one.held_by
        if one.aim in self.seen:
            facts |= _only(one, ("aim", "aim_range"))
        if effects := [effect for effect in one.effects.values() if self.words(effect.name)]:
            facts["effects"] = FrozenMap((it.name, self._effect(it, known)) for it in effects)
        if known:
            facts["declared"] = FrozenMap(self._declared(one))
            return made_of(Combatant, facts | _only(one, _OWN_SHEET))
        facts["weapons"] = self._weapons(w for w in one.weapons.values() if w.hand or not w.hands)
        facts |= {"side": self.words(one.side) or one.name, "health": health_of(one)}
        return made_of(Stranger, facts)

    def _effect(self, effect: Effect, known: bool) -> Effect:
        by = ("by",) if known and effect.by in self.seen else ()
        return made_of(Effect, _only(effect, (*_OWN_EFFECT, *by) if known else ("name",)))

    def _declared(self, one: Combatant) -> Iterator[tuple[str, str]]:
        """Each with only its verb and target."""
        for slot, line in one.declared.items():
            try:
                command = parse(line, stored=True)
            except Refused:  # a later release's, so there is no telling what it gives away
                continue
            if not command.target:
                yield slot, command.of(command.actor, {}).line
            elif command.target in self.seen:
                yield slot, command.of(command.actor, {"target": command.target}).line

    def _weapons(self, weapons: Iterable[Weapon]) -> FrozenMap[Weapon]:
        return FrozenMap((it.name, self._look(it)) for it in weapons if self.words(it.name))

    def _look(self, weapon: Weapon) -> Weapon:
        """Kept from one moment to the next, since weapons pile up on the ground."""
        known = self._looks.get(weapon.name)
        if known is None or known[0] is not weapon:
            fields = (*_LOOK_OF_A_WEAPON, "reliability") if weapon.broken else _LOOK_OF_A_WEAPON
            known = self._looks[weapon.name] = weapon, made_of(Weapon, _only(weapon, fields))
        return known[1]


def _only(record: object, fields: Iterable[str]) -> dict[str, Any]:
    facts = record.__dict__
    return {field: facts[field] for field in fields if field in facts}


@lru_cache(maxsize=8)
def _naming(names: frozenset[str]) -> re.Pattern[str]:
    """Any of these names. A long one may have an ending; a short one would begin too much."""
    words = (re.escape(fold(name)) + r"(?!\w)" * (len(name) < 4) for name in names)
    return re.compile(rf"(?<!\w)(?:{'|'.join(words)})")
