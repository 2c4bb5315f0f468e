"""The campaign's addresses. A write answers with a notice, or with the page to go to."""

import asyncio
import threading
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from typing import TypeVar

from starlette.datastructures import QueryParams
from starlette.requests import HTTPConnection, Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import BaseRoute, Route

from encounter.campaign.bestiary import Bestiary
from encounter.campaign.campaign import Campaign
from encounter.campaign.example import example_to_play
from encounter.fight import Encounter
from encounter.views.titles import title_of
from encounter.web import dialogs, http, sockets
from encounter.web.campaign_pages import CampaignPages
from encounter.web.downloads import download, watchable
from encounter.web.forecasting import Forecaster
from encounter.web.orders import Reply, read_order
from encounter.web.table import Table
from encounter.web.table_routes import LONGEST_ORDER, live_for
from encounter.web.templating import fragment
from encounter.wording.language import _, plural

T = TypeVar("T")
Order = Mapping[str, str]


class CampaignRoutes:
    def __init__(self, campaign: Campaign, table: Table, forecaster: Forecaster) -> None:
        self._campaign, self._table, self._forecaster = campaign, table, forecaster
        self._bestiary = Bestiary(campaign)
        self._pages = CampaignPages(campaign, self._bestiary)
        self._one_at_a_time = threading.Lock()

    def routes(self) -> list[BaseRoute]:
        return [
            self._page("/", self._pages.home),
            self._page("/prepare", self._pages.preparing),
            self._page("/bestiary", self._pages.bestiary),
            self._page("/statistics", self._pages.statistics),
            *sockets.routes("/prepare/forecast", self.forecast),
            Route("/fights/watch", self.watch),
            Route("/fights/export", self.export),
            Route("/fights/title", self.ask_title),
            self._write("/fights/create", self.create),
            self._write("/fights/example", self.example),
            self._write("/fights/continue", self.put_on_table),
            self._write("/fights/rename", self.rename),
            self._write("/files/delete", self.delete),
            self._write("/files/restore", self.restore),
            Route("/bestiary/upload", self.upload, methods=["POST"]),
            Route("/bestiary/save", self.save_sheet, methods=["GET", "POST"]),
        ]

    def _page(self, path: str, render: Callable[[QueryParams], str]) -> Route:
        async def endpoint(request: Request) -> Response:
            return HTMLResponse(await self._work(lambda: render(request.query_params)))

        return Route(path, endpoint)

    def _write(self, path: str, write: Callable[[Order], Awaitable[Reply]]) -> Route:
        async def endpoint(request: Request) -> Response:
            return JSONResponse(await write(read_order(await http.body(request, LONGEST_ORDER))))

        return Route(path, endpoint, methods=["POST"])

    def _alone(self, work: Callable[[], T]) -> T:
        with self._one_at_a_time:
            return work()

    async def _work(self, work: Callable[[], T]) -> T:
        return await asyncio.to_thread(self._alone, work)

    async def _with_table_cleared(self, work: Callable[[], T]) -> T:
        """For work that changes which file is on the table, or moves that file."""
        done: list[T] = []

        def open_next() -> Encounter | None:
            done.append(self._alone(work))
            return self._campaign.open_table()

        await self._table.change(open_next)
        return done[0]

    async def _move(self, file: str, work: Callable[[], T]) -> T:
        is_on_table = file == self._campaign.on_table
        return await (self._with_table_cleared if is_on_table else self._work)(work)

    def forecast(self, request: HTTPConnection) -> AsyncIterator[str]:
        def prepared() -> Awaitable[Encounter]:
            return self._work(lambda: self._pages.prepared(request.query_params))

        return self._forecaster.updates(prepared)

    async def watch(self, request: Request) -> Response:
        log = self._campaign.log(request.query_params.get("file", ""))
        return await asyncio.to_thread(watchable, str(log))

    async def export(self, request: Request) -> Response:
        query = request.query_params
        log = self._campaign.log(file := query.get("file", ""))
        if not query.get("format"):
            return JSONResponse(dialogs.downloads("fights/export", file))
        return JSONResponse(await asyncio.to_thread(download, str(log), query, self._table.players))

    async def ask_title(self, request: Request) -> Response:
        file = request.query_params.get("file", "")
        return JSONResponse({"dialog": _dialog("rename", file, title_of(file))})

    async def create(self, order: Order) -> Reply:
        form = QueryParams(order.get("form", ""))

        def keep() -> str:
            title = form.get("title", "").strip() or self._pages.usual_title()
            return self._campaign.keep(self._pages.prepared(form), title)

        file = await self._work(keep)
        return {"go": ""} if "later" in order else await self.put_on_table({"file": file})

    async def example(self, _order: Order) -> Reply:
        title = _("An example fight")
        file = await self._work(lambda: self._campaign.keep(example_to_play(), title))
        return await self.put_on_table({"file": file})

    async def put_on_table(self, order: Order) -> Reply:
        await self._with_table_cleared(lambda: self._campaign.put_on_table(order.get("file", "")))
        return {"go": "table"}

    async def rename(self, order: Order) -> Reply:
        file, title = order.get("file", ""), order.get("title", "")
        renamed = await self._move(file, lambda: self._campaign.rename(file, title))
        return {"text": _("It is now called {title}.", title=title_of(renamed))}

    async def delete(self, order: Order) -> Reply:
        file = order.get("file", "")
        deleted = await self._move(file, lambda: self._campaign.delete(file))
        text = _("Deleted: {title}.", title=title_of(file))
        return {"text": text, "offer": _dialog("restore", deleted)}

    async def restore(self, order: Order) -> Reply:
        file = await self._work(lambda: self._campaign.folder.restore(order.get("file", "")))
        return {"text": _("Restored: {title}.", title=title_of(file))}

    async def upload(self, request: Request) -> Response:
        files, rules = await http.uploads(request), request.query_params.get("rules")

        def keep() -> Reply:
            empty = self._campaign.new_fight(rules or self._campaign.usual_rules())
            count = len(self._bestiary.upload(files, empty).recruits)
            one = plural(
                "{count} sheet is in the bestiary.", "{count} sheets are in the bestiary.", count
            )
            return {"text": one}

        return JSONResponse(await self._work(keep))

    async def save_sheet(self, request: Request) -> Response:
        live = live_for(self._table, request)
        if request.method != "POST":
            return JSONResponse({"dialog": _dialog("save_sheet", live.fight.state.order)})
        order = read_order(await http.body(request, LONGEST_ORDER))
        who, fight = order.get("who", ""), await live.run(live.fight.copy)
        name = order.get("name", "").strip() or who
        file = await self._work(lambda: self._bestiary.save(fight, who, name))
        return JSONResponse({"text": _("Saved as {file}.", file=file)})


def _dialog(macro: str, *arguments: object) -> str:
    return fragment("campaign/dialogs.html", macro, *arguments)
