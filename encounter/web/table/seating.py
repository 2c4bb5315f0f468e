"""The seats at one fight on the table. They are used only in that fight's thread."""

from collections.abc import Mapping
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from encounter.campaign.lineage import Lineage
from encounter.facade import Encounter
from encounter.fight.waits import Waiting
from encounter.seats import Seat
from encounter.seats.keys import Grant, Sitter
from encounter.seats.refusals import TooEarlyError
from encounter.views.players import Players, Watch
from encounter.views.players.wait_filter import is_noticed, seen_pause
from encounter.views.waits import Pause
from encounter.web.table.gm_seat import GmSeat
from encounter.wording.spelling import same_side, side_key

_MOST_SEATS = 256


class Heroes(NamedTuple):
    """The party's side. `by_member` maps `Member.id` to hero id, for sheets with a blank `hero`."""

    side: str
    by_member: Mapping[str, str]


class Seating:
    """The seats at a fight. All the seats of one side share a filtered view."""

    def __init__(self, fight: Encounter, players: Players, heroes: Heroes | None = None) -> None:
        """`heroes` is None outside a campaign. Seats are then matched to combatants by name."""
        self.fight, self._players, self.heroes = fight, players, heroes
        self.gm = GmSeat(fight)
        self.early = list[TooEarlyError]()  # the commands that wait for a hidden turn to end
        self._watches: dict[str, Watch] = {}
        self._lineage: Lineage | None = None
        self._seat = lru_cache(_MOST_SEATS)(self._new_seat)

    def watch(self, side: str) -> Watch:
        if (key := side_key(side)) not in self._watches:
            self._watches[key] = Players(side).watch(self.fight)
        return self._watches[key]

    def pause(self, players: Players) -> Pause:
        """Who is rolling real dice, and for what, as far as `players` may know."""
        (watch := self.watch(players.side)).catch_up()
        return seen_pause(self.fight, watch.moment)

    def waits(self) -> list[tuple[Waiting, list[str]]]:
        """Each command that is waiting for a real die, with the sides that know about it."""
        if self.fight.waits:
            self.watch(self._players.side)
            for watch in self._watches.values():
                watch.catch_up()
        known = {side: watch.moment.knowledge for side, watch in self._watches.items()}
        return [
            (it, [side for side in known if is_noticed(it, known[side])]) for it in self.fight.waits
        ]

    def seat(self, grant: Grant) -> Seat:
        names = tuple(filter(None, map(self.name_of, grant.sitters)))
        return self._seat(grant.key, grant.side, names)

    def _new_seat(self, _key: str, side: str, names: tuple[str, ...]) -> Seat:
        return Seat(self.fight, names, side, self.watch, self._players.side, can_wait=True)

    def name_of(self, sitter: Sitter) -> str | None:
        """`sitter`'s name in this fight, or None if no combatant has their campaign hero's id."""
        state = self.fight.state
        if not (sitter.hero and self.heroes):
            here = sitter.name in state.combatants
            return sitter.name if here else state.renamed.get(sitter.name, sitter.name)
        everyone = state.combatants.values()
        marked = (it.name for it in everyone if it.hero == sitter.hero)
        mates = (it for it in everyone if not it.hero and same_side(it.side, self.heroes.side))
        unmarked = (it.name for it in mates if self.sitter(it.name).hero == sitter.hero)
        return next(chain(marked, unmarked), None)

    def sitter(self, name: str) -> Sitter:
        one = self.fight.state.combatants[name]
        if not (self.heroes and same_side(one.side, self.heroes.side)):
            return Sitter(name)
        if one.hero:
            return Sitter(name, one.hero)
        self._lineage = self._lineage or Lineage(self.fight)
        member = self._lineage.member_called(name)
        return Sitter(name, self.heroes.by_member.get(member.id, member.id))
