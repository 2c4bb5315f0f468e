"""What each combatant's card says."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from encounter.model.frozen import EMPTY
from encounter.rulebook import Rules
from encounter.rules.aliases import is_disguised
from encounter.views import status
from encounter.views.players import AnyCombatant, AnyState, Stranger, health_word
from encounter.views.players.seen import HEALTH, health_of
from encounter.wording.language import weapon_label
from encounter.wording.spelling import same_side

_HUES = 6  # the number of colours for sides in the stylesheet

CardFacts = tuple[Any, ...]  # the name of a Jinja macro in `parts.html`, then its arguments


class Card(NamedTuple):
    """A combatant's card. For a foe whose hp the players can't see, `health` is a word instead."""

    one: AnyCombatant
    hue: int
    has_turn: bool
    undeclared: bool
    health: str | None

    @property
    def band(self) -> int:
        return HEALTH.index(health_of(self.one))

    @property
    def is_disguised(self) -> bool:
        return not isinstance(self.one, Stranger) and is_disguised(self.one)

    @property
    def gear(self) -> CardFacts:
        one = self.one
        armour = ""
        if not isinstance(one, Stranger) and any(one.armour.values()):
            armour = status.armour_text(one)
        ready = tuple(status.ready_weapons(one, weapon_label))
        return "gear", ready, tuple(status.carried_weapons(one, weapon_label)), armour

    def pieces(self, role: str = "") -> tuple[CardFacts, ...]:
        """The macro calls that draw the card. Each is cached alone, as most stay unchanged."""
        one, is_out = self.one, self.one.life == "dead" or self.one.wits == "unconscious"
        health: tuple[CardFacts, ...]
        if isinstance(one, Stranger):
            health, initiative, unseen = (("rough_health", self.band, self.health),), None, False
        else:
            health = ("hp_pool", one.hp, one.max_hp), ("sta_pool", one.sta, one.max_sta)
            initiative, unseen = one.initiative, one.hidden or one.unshown
        is_told_by_health = self.health and one.life == "dead"
        return (
            ("card_opening", one.name, self.hue, role, self.has_turn, is_out, unseen),
            ("card_head", one.name, one.side, initiative, self.has_turn),
            *health,
            ("conditions", () if is_told_by_health else tuple(status.conditions(one))),
            self.gear,
            ("relations", " · ".join(status.relations(one))),
            ("declarations", tuple(status.declarations(one)), self.undeclared),
            ("card_closing",),
        )


def cards(state: AnyState, rules: Rules, earlier: Mapping[str, Card] = EMPTY) -> list[Card]:
    """A card for each combatant, in turn order. Unchanged `earlier` cards are reused."""
    hues, waiting = side_hues(state), set(status.yet_to_declare(state, rules))
    found, everyone, turn = [], state.combatants, state.turn
    for name in state.order:
        one, card = everyone[name], earlier.get(name)
        standing = hues[one.side], name == turn, name in waiting
        if card is None or card.one is not one or card[1:4] != standing:
            card = Card(one, *standing, health_word(one) if isinstance(one, Stranger) else None)
        found.append(card)
    return found


def side_hues(state: AnyState) -> Mapping[str, int]:
    return hues_of(tuple([one.side for one in state.combatants.values()]))


@lru_cache(maxsize=8)
def hues_of(sides: tuple[str, ...]) -> Mapping[str, int]:
    """A colour's number for each side: the party first, then the rest as they were added."""
    ranked = sorted(dict.fromkeys(sides), key=lambda side: not same_side(side, "party"))
    return {side: place % _HUES for place, side in enumerate(ranked)}
