"""Every step's cards and picture for the HTML replay, stored as what changed from the step before.

The page has a few regions. A region is a list of parts, such as cards, and a part is a list of
lines of markup. Each distinct line and part is stored once; a frame splices parts into regions.
"""

import re
from typing import Any

from markupsafe import Markup, escape

from encounter.model.frozen import made_of
from encounter.model.state import State
from encounter.rulebook import Rules
from encounter.views.pages.cards import Card, cards
from encounter.views.pages.picture import skirmishes, ties
from encounter.views.pages.templating import part
from encounter.views.players import Players

REGIONS = ("headline", "cards", "leftovers", "picture")
_BEFORE_A_SHAPE = re.compile(r"(?=<(?:svg|g) )")

Splice = list[int]  # where, how many parts to take out, then those to put in


class Film:
    def __init__(self, rules: Rules, players: Players | None) -> None:
        self._rules, self._players = rules, players
        self._lines: dict[str, int] = {}
        self._parts: dict[tuple[int, ...], int] = {}
        self._frames: list[list[Splice]] = []
        self._regions: dict[str, list[int]] = {region: [] for region in REGIONS}
        self._cards: dict[str, tuple[Card, int]] = {}
        self._tied: object = None
        self._left_over: object = None

    def shoot(self, state: State, headline: str) -> None:
        """Add a frame. Only what has changed is rendered again."""
        now = self._regions | {
            "headline": [self._part(escape(headline))],
            "cards": [self._card(card) for card in cards(state, self._rules, self._players)],
        }
        if (left_over := (state.ground, state.removed)) != self._left_over:
            self._left_over = left_over
            now["leftovers"] = [self._part(line) for line in part("leftovers", state).split("\n")]
        sides = [(name, one.side) for name, one in state.combatants.items()]
        if (tied := ([*ties(state)], sides)) != self._tied:
            self._tied = tied
            # The page's script marks whose turn it is, which spares a new picture for each turn.
            layout = skirmishes(made_of(State, vars(state) | {"turn": None}))
            now["picture"] = [*map(self._part, _BEFORE_A_SHAPE.split(part("picture", layout)))]
        self._frames.append(
            [
                [number, *splice]
                for number, region in enumerate(REGIONS)
                for splice in splices(self._regions[region], now[region])
            ]
        )
        self._regions = now

    def on_screen(self) -> dict[str, Markup]:
        """Each region as the last frame left it, for a viewer that runs no scripts."""
        lines, parts = [*self._lines], [*self._parts]
        return {
            region: Markup("\n".join(lines[line] for one in shown for line in parts[one]))
            for region, shown in self._regions.items()
        }

    def to_dict(self) -> dict[str, Any]:
        stored = {"lines": [*self._lines], "parts": [*self._parts], "frames": self._frames}
        return {"regions": REGIONS, **stored}

    def _card(self, card: Card) -> int:
        drawn, number = self._cards.get(card.one.name, (None, 0))
        if drawn is None or drawn.one is not card.one or drawn[1:] != card[1:]:
            number = self._part(part("card", card))
            self._cards[card.one.name] = card, number
        return number

    def _part(self, markup: str) -> int:
        lines = filter(None, map(str.strip, str(markup).split("\n")))
        numbers = tuple(self._lines.setdefault(line, len(self._lines)) for line in lines)
        return self._parts.setdefault(numbers, len(self._parts))


def splices(old: list[int], new: list[int]) -> list[Splice]:
    """Edits that turn one list into the other, to be made in order."""
    if old == new:
        return []
    shorter = min(len(old), len(new))
    start = next((at for at in range(shorter) if old[at] != new[at]), shorter)
    kept = next((n for n in range(shorter - start) if old[~n] != new[~n]), shorter - start)
    whole = [start, len(old) - kept - start, *new[start : len(new) - kept]]
    if len(old) == len(new):
        singly = [[at, 1, new[at]] for at in range(start, len(new) - kept) if old[at] != new[at]]
        if 4 * len(singly) < len(whole):
            return singly
    return [whole]
