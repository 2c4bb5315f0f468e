"""What each combatant's card says."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from encounter.rulebook import Rules
from encounter.rules.secrets import same_side
from encounter.views import status
from encounter.views.players import AnyCombatant, AnyState, Stranger, health_word
from encounter.views.players.seen import HEALTH, health_of

_HUES = 6  # as many as the stylesheet has

Piece = tuple[Any, ...]  # a macro of `parts.html`, then its arguments


class Card(NamedTuple):
    """`health` is a word that stands in for the numbers, where they may not be shown."""

    one: AnyCombatant
    hue: int
    has_turn: bool
    undeclared: bool
    health: str | None

    @property
    def band(self) -> int:
        """That word as a number from 0 to 4, for a bar."""
        return HEALTH.index(health_of(self.one))

    @property
    def chips(self) -> tuple[tuple[str, ...], tuple[str, ...], tuple[str, ...], str]:
        """Their conditions, the weapons in hand, those carried, and any armour that is known."""
        one = self.one
        return (
            () if self.health and one.life == "dead" else tuple(status.conditions(one)),
            tuple(status.ready_weapons(one)),
            tuple(status.carried_weapons(one)),
            status.armour_text(one)
            if not isinstance(one, Stranger) and any(one.armour.values())
            else "",
        )

    def pieces(self, role: str = "") -> tuple[Piece, ...]:
        """In order. A step changes few of them, so each is rendered once and remembered."""
        one, is_out = self.one, self.one.life == "dead" or self.one.wits == "unconscious"
        health: Piece
        if isinstance(one, Stranger):
            health, initiative, unseen = ("rough_health", self.band, self.health), None, False
        else:
            health = "pools", one.hp, one.max_hp, one.sta, one.max_sta
            initiative, unseen = one.initiative, one.hidden
        return (
            ("card_opening", one.name, self.hue, role, self.has_turn, is_out, unseen),
            ("card_head", one.name, one.side, initiative, self.has_turn),
            health,
            ("chips", *self.chips),
            ("relations", tuple(status.relations(one))),
            ("declarations", tuple(status.declarations(one)), self.undeclared),
            ("card_closing",),
        )


def cards(state: AnyState, rules: Rules) -> list[Card]:
    """In turn order."""
    hues, waiting = side_hues(state), set(status.yet_to_declare(state, rules))
    found = []
    for name in state.order:
        one = state.combatants[name]
        known = not isinstance(one, Stranger)
        health = None if known else health_word(one)
        found.append(Card(one, hues[one.side], name == state.turn, name in waiting, health))
    return found


def side_hues(state: AnyState) -> dict[str, int]:
    return hues_of(one.side for one in state.combatants.values())


def hues_of(sides: Iterable[str]) -> dict[str, int]:
    """A colour's number for each side: the party first, then the rest as they were added."""
    ranked = sorted(dict.fromkeys(sides), key=lambda side: not same_side(side, "party"))
    return {side: place % _HUES for place, side in enumerate(ranked)}
