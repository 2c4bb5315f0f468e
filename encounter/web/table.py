"""The table: whichever fight is being played now, and the pages that follow it."""

import asyncio
from collections.abc import AsyncIterator, Callable

from encounter.fight import Encounter
from encounter.views.players import Players
from encounter.web.live import LiveFight


class Table:
    """With no fight on it, it shows an empty one that has no file."""

    def __init__(self, fight: Encounter | None, players: Players) -> None:
        self.players = players
        self.live = LiveFight(fight or Encounter(), players)
        self._changing = asyncio.Lock()

    async def change(self, open_next: Callable[[], Encounter | None]) -> None:
        """The last fight's file is free while `open_next` runs. If that raises, the fight stays."""
        async with self._changing:
            last = self.live
            fight = await last.hand_over(open_next)
            self.live = LiveFight(fight or Encounter(), self.players)
            self.live.start()
            last.stop()

    async def follow(
        self, updates: Callable[[LiveFight], AsyncIterator[bytes]]
    ) -> AsyncIterator[bytes]:
        """One stream of updates, which goes on with each fight that is put on the table."""
        live = None
        while live is not self.live:
            async for update in updates(live := self.live):
                yield update
