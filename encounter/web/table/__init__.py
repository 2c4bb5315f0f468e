"""The table: whichever fight is being played now, its seats, and the pages that follow it."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import contextmanager, suppress

from encounter.errors import EncounterError, Refused
from encounter.facade import Encounter
from encounter.seats.keys import SeatKeys
from encounter.seats.refusals import TooEarlyError
from encounter.views.players import Players
from encounter.web.table.live import LiveFight, Screens
from encounter.web.table.seating import Heroes, Seating
from encounter.wording.language import _


class Table:
    """Holds the fight being played and its seats. With no fight, it holds an empty unsaved one."""

    def __init__(
        self,
        fight: Encounter | None,
        players: Players,
        keys: SeatKeys,
        screen: Screens,
        heroes_in: Callable[[Encounter], Heroes | None] = lambda _fight: None,
    ) -> None:
        self.players, self.keys, self._heroes_in = players, keys, heroes_in
        self._screen = screen
        self._changing = asyncio.Lock()
        self._lay(fight)

    def _lay(self, fight: Encounter | None) -> None:
        self.live = LiveFight(fight or Encounter(), self.players, self._screen)
        self.seating = Seating(self.live.fight, self.players, self._heroes_in(self.live.fight))

    def in_play(self) -> LiveFight:
        if self.live.fight.path is None:
            raise Refused("not-started", _("No fight is on the table."))
        return self.live

    async def change(self, open_next: Callable[[], Encounter | None]) -> None:
        """Replace the fight with the one from `open_next`. If that raises, keep the old fight."""
        async with self._changing:
            last = self.live
            waits = await last.run(self.seating.waits)
            self._lay(await last.hand_over(open_next))
            for waiting, sides in waits:
                self.live.fight.call_off(waiting, "table", sides)
            self.live.start()
            last.stop()
            self._carry_names_over(last.fight)

    def _carry_names_over(self, last: Encounter) -> None:
        here = self.live.fight.state.combatants
        renamed = {old: new for old, new in last.state.renamed.items() if old not in here}
        renamed = {old: new for old, new in renamed.items() if new in here}
        with suppress(EncounterError, OSError):  # the GM's dialog of seats reports the error
            self.keys.revise(lambda it, _side: it._replace(name=renamed.get(it.name, it.name)))

    @contextmanager
    def keeping_waiting(self, early: TooEarlyError) -> Iterator[None]:
        """Show the GM a player's command while it waits for a hidden turn to end."""
        seating = self.seating
        try:
            seating.early.append(early)
            self.live.wake()
            yield
        finally:
            seating.early.remove(early)
            self.live.wake()

    async def follow(
        self, updates: Callable[[LiveFight], AsyncIterator[str]]
    ) -> AsyncIterator[str]:
        """Yield from `updates` for the current fight, and then for each fight that replaces it."""
        live = None
        while live is not self.live:
            async for update in updates(live := self.live):
                yield update

    async def moments(self) -> AsyncIterator[LiveFight]:
        """Yield the fight on the table now, and again whenever it changes or is replaced."""
        live = None
        while live is not self.live:
            async for _moment in (live := self.live).moments():
                yield live
