"""What each combatant's card says."""

from collections.abc import Iterable
from typing import NamedTuple

from encounter.rulebook import Rules
from encounter.rules.secrets import same_side
from encounter.views import status
from encounter.views.players import AnyCombatant, AnyState, Stranger, health_word
from encounter.views.players.seen import HEALTH, health_of

_HUES = 6  # as many as the stylesheet has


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
