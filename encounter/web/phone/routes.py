"""Routes of a player's phone page, and of the GM's dialog that gives out links to seats."""

from collections import Counter
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache, partial

from markupsafe import Markup
from starlette.requests import HTTPConnection, Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import BaseRoute, Route

from encounter import limits
from encounter.grammar.translation import translated
from encounter.offers.filling import command_from
from encounter.offers.gear_words import in_words
from encounter.rules.decide import preview
from encounter.seats.keys import Grant
from encounter.views import real_dice
from encounter.web import http, sockets
from encounter.web.doors import Doors
from encounter.web.phone import links
from encounter.web.phone.form import action_form
from encounter.web.phone.screen import Look, Phone
from encounter.web.phone.side import SideScreen
from encounter.web.regions import Regions, encoded, players_trouble, update
from encounter.web.table import Table
from encounter.web.table.gm_seat import GmSeat
from encounter.web.table.live import LiveFight
from encounter.web.table.map_handling import Json, aimed_use, area_report
from encounter.web.table.seating import Seating
from encounter.web.templating import fragment, page
from encounter.wording.language import _, language

_encoded = lru_cache(256)(encoded)  # cached, since one side's phones get mostly the same HTML


class SeatRoutes:
    """The phones' read-only routes and the seats dialog. Phones write through the JSON API."""

    def __init__(self, table: Table, doors: Doors) -> None:
        self._table, self._doors = table, doors
        self._present = Counter[str]()  # how many pages are open with each seat's key
        self._sides: dict[object, SideScreen] = {}
        self._seating = table.seating

    def routes(self) -> list[BaseRoute]:
        return [
            Route("/seat", self.phone_page),
            *sockets.routes("/seat/events", self.phone_events),
            Route("/seat/form", self.phone_form),
            Route("/seat/aim", self.aim),
            Route("/seats", self.dialog, methods=["POST"]),
            *sockets.routes("/seats/events", self.gm_events),
        ]

    def _side(self, seating: Seating, grant: Grant) -> SideScreen:
        if seating is not self._seating:
            self._seating, self._sides = seating, {}
        watch = seating.watch(seating.seat(grant).side)
        if (key := (watch, language.get())) not in self._sides:
            self._sides[key] = SideScreen(watch, seating.fight.rules)
        return self._sides[key]

    async def phone_page(self, request: Request) -> Response:
        live, seating, grant = self._table.live, self._table.seating, request.state.grant
        regions = await live.run(
            lambda: Phone(seating.seat(grant), self._side(seating, grant), Look()).regions()
        )
        return HTMLResponse(page("seats/phone.html", regions=regions))

    async def phone_events(self, request: HTTPConnection) -> AsyncIterator[str]:
        look = Look(*(request.query_params.get(name, "") for name in Look._fields))
        phone = lru_cache(1)(lambda seat, side: Phone(seat, side, look))
        key = request.state.grant.key

        def regions(live: LiveFight, seating: Seating) -> Regions | None:
            grant = self._table.keys.find(key)
            trouble = players_trouble(is_troubled=live.is_troubled)
            if grant is None:
                return None
            return phone(seating.seat(grant), self._side(seating, grant)).regions() | trouble

        with self._seated(key):
            async for news in self._updates(regions):
                yield news

    @contextmanager
    def _seated(self, key: str) -> Iterator[None]:
        try:
            self._present[key] += 1
            self._table.live.wake()
            yield
        finally:
            self._present -= Counter([key])
            self._table.live.wake()

    async def _updates(
        self, render: Callable[[LiveFight, Seating], Regions | None]
    ) -> AsyncIterator[str]:
        """Send every region, and then each that changes. It stops when `render` gives None."""
        sent: Regions = {}
        async for live in self._table.moments():
            if (regions := await live.run(partial(render, live, self._table.seating))) is None:
                return
            if news := [_encoded(*it) for it in regions.items() if sent.get(it[0]) != it[1]]:
                yield update(news)
            sent = regions

    async def phone_form(self, request: Request) -> Response:
        """Reply with the form for `?command=`, or with a preview if the query is a filled form."""
        live, seating, query = self._table.live, self._table.seating, request.query_params

        def answer() -> dict[str, str]:
            seat, rules = seating.seat(request.state.grant), live.fight.rules
            is_filled = "verb" in query
            asked = command_from(query, rules) if is_filled else query.get("command", "")
            choice = seat.preview(asked)
            if is_filled:
                html = fragment("seats/phone_regions.html", "working", choice)
            else:
                form = action_form(seat, rules, choice.command)
                me = seat.stand_in().combatants.get(choice.command.actor or "")
                power = me and me.powers.get(choice.command.options.get("power", ""))
                about = in_words(power, rules) if power else _(choice.command.help)
                html = fragment(
                    "seats/phone_regions.html", "form", choice, form, about, seat.expect
                )
            return {"html": html, "command": str(choice.command)}

        return JSONResponse(await live.run(answer))

    async def aim(self, request: Request) -> Response:
        """Who is in an area, of those whom the players see."""
        live, seating = self._table.live, self._table.seating

        def answer() -> Json:
            seat, rules = seating.seat(request.state.grant), live.fight.rules
            legal, seen = seat.preview(aimed_use(request.query_params, rules)), seat.stand_in()
            return area_report(seen, preview(seen, legal.command, rules))

        return JSONResponse(await live.run(answer))

    async def dialog(self, request: Request) -> Response:
        order = await http.order_in(request, limits.REQUEST)
        table, live, seating = self._table, self._table.live, self._table.seating
        if "let-in" in order:
            await self._doors.open_to_network()

        def work() -> Markup:
            links.change_seats(table.keys, seating, table.players.side, order)
            return links.dialog(table.keys, seating, self._doors, order)

        html = await live.run(work)
        live.wake()
        return JSONResponse({"html": html})

    def gm_events(self, _request: HTTPConnection) -> AsyncIterator[str]:
        return self._updates(self._gm_regions)

    def _gm_regions(self, live: LiveFight, seating: Seating) -> Regions:
        marks = []
        for grant in self._table.keys.grants() if self._present else ():
            seat, side = seating.seat(grant), self._side(seating, grant)
            if grant.key in self._present and seat.names:
                side.keep_up()
                declares = seat.state.round and not live.fight.state.turn
                is_ready = not {*seat.names} & {*side.undeclared}
                marks.append((", ".join(seat.names), is_ready if declares else None))
        gm, waiting = GmSeat(live.fight), live.fight.waiting
        early = {it.who: translated(it.command) for it in seating.early}
        given = waiting and real_dice.listed(waiting.given)
        return {
            "seats-ready": fragment("seats/gm_regions.html", "ready", marks),
            "seats-die": fragment(
                "seats/gm_regions.html", "die", gm.pause, given, gm.expect, early
            ),
            "seats-waits": Markup(live.fight.version[1]),
        }
