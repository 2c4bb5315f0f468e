"""What each combatant's card says."""

from typing import NamedTuple

from encounter.model.state import Combatant, State
from encounter.rulebook import Rules
from encounter.views import status
from encounter.views.players import Players, health_word
from encounter.views.players.state_filter import HEALTH, health_of
from encounter.wording.spelling import keyword

_HUES = 6  # as many as the stylesheet has


class Card(NamedTuple):
    """`health` is a word that stands in for the numbers, where they may not be shown."""

    one: Combatant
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
        armoured = not self.health and any(one.armour.values())
        return (
            tuple(status.conditions(one)),
            tuple(status.ready_weapons(one)),
            tuple(status.carried_weapons(one)),
            status.armour_text(one) if armoured else "",
        )


def cards(state: State, rules: Rules, players: Players | None = None) -> list[Card]:
    """In turn order. With `players`, the state is one that has been through their filter."""
    hues, waiting = side_hues(state), set(status.yet_to_declare(state, rules))
    found = []
    for name in state.order:
        one = state.combatants[name]
        known = players is None or players.knows(one)
        health = None if known else health_word(one)
        found.append(
            Card(one, hues[one.side], name == state.turn, known and name in waiting, health)
        )
    return found


def side_hues(state: State) -> dict[str, int]:
    """A colour's number for each side: the party first, then the rest as they were added."""
    sides = dict.fromkeys(one.side for one in state.combatants.values())
    ranked = sorted(sides, key=lambda side: keyword(side) != "party")
    return {side: place % _HUES for place, side in enumerate(ranked)}
