"""One fight and everyone who watches it. Each update is rendered once for each language."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from typing import Any, Protocol, TypeVar

from encounter.errors import EncounterError
from encounter.facade import Encounter
from encounter.views.players import Players
from encounter.web.regions import Regions, encoded, players_trouble, update
from encounter.web.table.players_screen import PlayersScreen
from encounter.wording.language import language, per_language, speaking

T = TypeVar("T")
Frame = tuple[Regions, dict[str, str]]

_POLL_SECONDS = 0.1
_MOST_FRAMES = 32


class Screen(Protocol):
    """Renders the GM's page. `view` holds one browser tab's choices, such as the step shown."""

    def regions(self, view: Any, trouble: str) -> Regions: ...


Screens = Callable[[Encounter], Screen]


class LiveFight:
    """A fight and its viewers. One thread does all the work, so no write can interrupt a render."""

    def __init__(self, fight: Encounter, players: Players, screen: Screens) -> None:
        self.fight, self.players = fight, players
        self._gm = per_language(lambda: screen(fight))
        self._players = per_language(lambda: PlayersScreen(fight, players))
        self._thread = ThreadPoolExecutor(1, "fight")
        self._trouble = ""
        self._shown = (fight.version, self._trouble)
        self._frames: dict[Hashable, asyncio.Future[Frame]] = {}
        self._changed = asyncio.Event()
        self._stopped = self._handed_over = False
        self.sitting = secrets.token_hex(4)  # a random id, to detect pages of an earlier fight

    def start(self) -> None:
        self._watcher = asyncio.create_task(self._watch())

    def stop(self) -> None:
        """End every stream, since the server would otherwise wait for its viewers to leave."""
        self._stopped = True
        self._watcher.cancel()
        self._changed.set()

    async def hand_over(self, work: Callable[[], T]) -> T:
        """Close the log so that `work` can move its file. If `work` succeeds, stop reading it."""

        def with_file_closed() -> T:
            self.fight.close()
            result = work()
            self._handed_over = True
            return result

        return await self._submit(with_file_closed)

    async def run(self, work: Callable[[], T]) -> T:
        """Do something with the fight, then tell the viewers if it has changed."""
        try:
            return await self._submit(work)
        finally:
            if self._shown != (now := (self.fight.version, self._trouble)):
                self._shown, self._frames = now, {}
                self.wake()

    def wake(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()

    async def moments(self) -> AsyncIterator[None]:
        """Yield now, and after each change. A slow reader skips ahead."""
        while not self._stopped:
            changed = self._changed
            yield
            await changed.wait()

    @property
    def is_troubled(self) -> bool:
        return bool(self._trouble)

    def _submit(self, work: Callable[[], T]) -> asyncio.Future[T]:
        in_language = copy_context().run
        return asyncio.get_running_loop().run_in_executor(self._thread, in_language, work)

    async def _watch(self) -> None:
        while True:
            await asyncio.sleep(_POLL_SECONDS)
            await self.refresh()

    async def refresh(self) -> None:
        await self.run(self._catch_up)

    def _catch_up(self) -> None:
        with speaking("en"):  # in one language, so that the same error always compares equal
            self._trouble = self._read_news()

    def _read_news(self) -> str:
        """Take in what other programs have written. Gives the reason if the log can't be read."""
        try:
            if not self._handed_over:
                self.fight.refresh()
        except (EncounterError, OSError) as error:
            return str(error)
        return ""

    async def regions(self, view: Hashable) -> Regions:
        """The current HTML of the GM's page for `view`, or of the players' page if it is None."""
        await self.refresh()
        return (await self._frame(view))[0]

    async def updates(self, view: Hashable) -> AsyncIterator[str]:
        """Stream a page's regions: all of them at first, then those that change."""
        sent: dict[str, str] = {}
        async for _moment in self.moments():
            _regions, members = await self._frame(view)
            if news := [it for name, it in members.items() if sent.get(name) != it]:
                yield update(news)
            sent = members

    def _frame(self, view: Hashable) -> asyncio.Future[Frame]:
        if (key := (view, language.get())) not in self._frames:
            if len(self._frames) >= _MOST_FRAMES:
                del self._frames[next(iter(self._frames))]
            self._frames[key] = self._submit(lambda: self._render(view))
        return asyncio.shield(self._frames[key])  # a leaving viewer mustn't cancel the render

    def _render(self, view: Hashable) -> Frame:
        if view is None:
            regions = self._players().regions() | players_trouble(is_troubled=self.is_troubled)
        else:
            regions = self._gm().regions(view, self._trouble and self._read_news())
        return regions, {name: encoded(name, html) for name, html in regions.items()}
