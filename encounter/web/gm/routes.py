"""The addresses of the fight on the table: the GM's page, and the players'."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable

from markupsafe import Markup
from starlette.requests import HTTPConnection, Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import BaseRoute, Route

from encounter.campaign.example import is_example
from encounter.errors import Refused
from encounter.facade import Encounter
from encounter.views.titles import file_title
from encounter.web import http, sockets
from encounter.web.gm import dialogs, orders
from encounter.web.gm.downloads import download
from encounter.web.gm.screen import View
from encounter.web.table import Table
from encounter.web.table.forecasting import Forecaster
from encounter.web.table.live import LiveFight
from encounter.web.templating import page
from encounter.wording.language import _, term


def live_for(table: Table, request: HTTPConnection) -> LiveFight:
    """The fight on the table. Refused if the request came from an earlier fight's page."""
    live = table.in_play()
    if request.query_params.get("sitting", live.sitting) != live.sitting:
        raise Refused("stale", _("Another fight is on the table now."))
    return live


class TableRoutes:
    """The routes of the GM's page and the players' page.

    `reopen` opens the table's log afresh. `cautions` gives a campaign's warnings, if there is one.
    """

    def __init__(
        self,
        table: Table,
        forecaster: Forecaster,
        reopen: Callable[[], Encounter | None],
        cautions: Callable[[], Awaitable[Markup]] | None,
    ) -> None:
        self._table, self._forecaster = table, forecaster
        self._reopen, self._cautions, self._in_campaign = reopen, cautions, bool(cautions)

    def routes(self) -> list[BaseRoute]:
        return [
            Route("/table" if self._in_campaign else "/", self.gm_page),
            *sockets.routes("/events", self.gm_events),
            Route("/form", self.form),
            Route("/branches", self.branches),
            Route("/export", self.export),
            *sockets.routes("/forecast", self.forecast),
            Route("/do", self.do, methods=["POST"]),
            Route("/reorder", self.reorder, methods=["POST"]),
            Route("/roster", self.roster, methods=["GET", "POST"]),
            Route("/reopen", self.reopen, methods=["POST"]),
            Route("/players", self.players_page),
            *sockets.routes("/players/events", self.players_events),
        ]

    async def gm_page(self, request: Request) -> Response:
        live = live_for(self._table, request)
        html = page(
            "gm.html",
            cautions=await self._cautions() if self._cautions else Markup(),
            regions=await live.regions(View()),
            name=file_title(live.fight.path or ""),
            rules=term(live.fight.rules.name),
            sitting=live.sitting,
            in_campaign=self._in_campaign,
            is_example=await live.run(lambda: is_example(live.fight)),
        )
        return HTMLResponse(html)

    def gm_events(self, request: HTTPConnection) -> AsyncIterator[str]:
        return live_for(self._table, request).updates(View.of(request.query_params))

    async def players_page(self, _request: Request) -> Response:
        return HTMLResponse(page("players.html", regions=await self._table.live.regions(None)))

    def players_events(self, _request: HTTPConnection) -> AsyncIterator[str]:
        return self._table.follow(lambda live: live.updates(None))

    async def form(self, request: Request) -> Response:
        return await self._reply(request, lambda it: dialogs.form(it, request.query_params))

    async def branches(self, request: Request) -> Response:
        return await self._reply(request, dialogs.branches)

    async def export(self, request: Request) -> Response:
        log, query = live_for(self._table, request).fight.path or "", request.query_params
        if not query.get("format"):
            return JSONResponse(dialogs.downloads())
        return JSONResponse(await asyncio.to_thread(download, log, query, self._table.players))

    def forecast(self, request: HTTPConnection) -> AsyncIterator[str]:
        live = live_for(self._table, request)
        return self._forecaster.updates(lambda: live.run(live.fight.copy))

    async def do(self, request: Request) -> Response:
        order = await http.order_in(request)
        return await self._reply(request, lambda it: orders.follow_order(it, order))

    async def reorder(self, request: Request) -> Response:
        order = await http.order_in(request)
        return await self._reply(request, lambda it: orders.reorder(it, order))

    async def roster(self, request: Request) -> Response:
        if request.method != "POST":
            return await self._reply(request, dialogs.roster)
        files = await http.uploads(request)
        return await self._reply(request, lambda it: orders.enrol(it, request.query_params, files))

    async def reopen(self, _request: Request) -> Response:
        await self._table.change(self._reopen)
        return JSONResponse({"text": ""})

    async def _reply(self, request: Request, work: Callable[[Encounter], orders.Reply]) -> Response:
        live = live_for(self._table, request)
        return JSONResponse(await live.run(lambda: work(live.fight)))
