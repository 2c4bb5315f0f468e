"""The seats at one fight on the table. They are used only in that fight's thread."""

from functools import lru_cache

from encounter.fight import Encounter
from encounter.seats import Seat
from encounter.seats.keys import Grant
from encounter.views.players import Players, Watch
from encounter.wording.spelling import side_key

_MOST_SEATS = 256


class Seating:
    """The fight is put through the players' filter once for a side, however many sit on it."""

    def __init__(self, fight: Encounter, players: Players) -> None:
        self.fight, self._players = fight, players
        self._watches: dict[str, Watch] = {}
        self.seat = lru_cache(_MOST_SEATS)(self._seat)

    def watch(self, side: str) -> Watch:
        if (key := side_key(side)) not in self._watches:
            self._watches[key] = Players(side).watch(self.fight)
        return self._watches[key]

    def _seat(self, grant: Grant) -> Seat:
        return Seat(self.fight, grant.names, grant.side, self.watch, self._players.side)
