"""API routes to watch and play the current fight. The caller's key decides what they see."""

from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from functools import partial

from starlette.requests import HTTPConnection, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import BaseRoute

from encounter.errors import stale
from encounter.facade import Encounter
from encounter.seats import Seat
from encounter.seats.keys import Grant
from encounter.seats.refusals import TooEarlyError
from encounter.views import real_dice
from encounter.views.players import Players
from encounter.web import http, sockets
from encounter.web.api import feeds
from encounter.web.api.choosing import command_in
from encounter.web.api.feeds import Batches, Feeds
from encounter.web.api.operations import Plain, at_table, operation, require_gm
from encounter.web.gm.orders import consult
from encounter.web.table import Table
from encounter.web.table.gm_seat import GmSeat
from encounter.web.table.seating import Seating

Act = Callable[[Encounter, Seat | GmSeat], Plain | None]


class PlayingApi:
    def __init__(self, table: Table) -> None:
        self._table, self._feeds = table, Feeds(table)

    @operation("GET state", "State", "anyone")
    async def get_state(self, request: Request, *, step: int | None = None) -> Plain:
        """The fight as it stands or, for the GM, as it stood after a `step`."""
        seating, players = self._table.seating, self._table.players
        if step is not None:
            require_gm(request)

        def look(fight: Encounter, seat: Seat | None) -> Plain:
            more = {"fight": fight.header.fight} | self._waits(request, seating)
            if request.state.is_gm:
                return (fight.state if step is None else fight.at(step)).to_dict() | more
            if not seat:
                return seating.watch(players.side).on_screen.to_dict() | more
            about = {"names": list(seat.names), "turn": seat.turn, "waiting": seat.is_waiting}
            return seat.state.to_dict() | more | {"seat": about}

        return await at_table(self._table, request, look)

    @operation("GET feed", "FeedRecord", "anyone")
    async def get_feed(self, request: Request, *, follow: bool = True) -> Response:
        """The fight so far and then, with `follow`, each record as it is made."""
        await self._table.live.refresh()
        return http.stream(feeds.server_sent(self._batches(request, follows=follow)))

    def socket(self) -> BaseRoute:
        def messages(request: HTTPConnection) -> AsyncIterator[str]:
            follows = request.query_params.get("follow") != "false"
            return feeds.messages(self._batches(request, follows=follows))

        return sockets.socket_route("/api/feed", messages)

    def _batches(self, request: HTTPConnection, *, follows: bool) -> Batches:
        grant: Grant | None = request.state.grant

        def audience(seating: Seating) -> Players | None:
            if request.state.is_gm:
                return None
            return Players(seating.seat(grant).side) if grant else self._table.players

        return self._feeds.events(
            audience,
            partial(self._waits, request),
            request.headers.get("last-event-id", ""),
            lambda: not grant or bool(self._table.keys.find(grant.key)),
            follows=follows,
        )

    @operation("POST do", "Done", "seat")
    async def do(
        self,
        request: Request,
        *,
        command: str | None = None,
        fields: dict[str, str] | None = None,
        expect: str | None = None,
    ) -> Response:
        """Carry out one `command`, or a form's `fields`."""

        def act(fight: Encounter, one: Seat | GmSeat) -> Plain:
            seat = one if isinstance(one, Seat) else None
            if command and not seat and (text := consult(fight, command)):
                return {"type": "answer", "step": fight.state.step, "text": text}
            return dict(one.do(command_in(fight, seat, command, fields), expect=expect).to_dict())

        try:
            return await self._act(request, act)
        except TooEarlyError as early:
            expect = early.expect  # so that it isn't played in some other turn
            with self._table.keeping_waiting(early):
                return await http.unless_hung_up(request, self._act_when_due(request, act))

    async def _act_when_due(self, request: Request, act: Act) -> Response:
        """Answer only once a hidden turn is over, so that the player notices nothing but delay."""
        async for _live in self._table.moments():
            if not self._table.keys.find(request.state.grant.key):
                break
            with suppress(TooEarlyError):
                return await self._act(request, act)
        raise stale()

    @operation("POST roll", "Done", "seat")
    async def roll(self, request: Request, *, faces: str, expect: str | None = None) -> Response:
        """Submit the awaited roll, as each face or their sum. The GM may roll for anyone."""

        def act(_fight: Encounter, one: Seat | GmSeat) -> Plain | None:
            done = one.roll(faces, expect=expect)
            return done.to_dict() if done else None

        return await self._act(request, act)

    @operation("DELETE roll", "", "seat")
    async def call_off(self, request: Request) -> Response:
        """Cancel the command that awaits a die. A seat may do so only before any die is rolled."""
        return await self._act(request, lambda _fight, one: one.call_off())

    async def _act(self, request: Request, act: Act) -> Response:
        live, seating, grant = self._table.in_play(), self._table.seating, request.state.grant

        def work() -> Response:
            live.fight.refresh()
            result = act(live.fight, seating.seat(grant) if grant else seating.gm)
            waits = self._waits(request, seating)
            return JSONResponse((result or {}) | waits, 200 if result else 202)

        return await live.run(work)

    def _waits(self, request: HTTPConnection, seating: Seating) -> Plain:
        """The die that the caller must roll, who else is rolling, and what was just cancelled."""
        if not (request.state.is_gm or request.state.grant):
            return {"expect": None, "need": None} | seating.pause(self._table.players).to_dict()
        one = seating.gm if request.state.is_gm else seating.seat(request.state.grant)
        return {"expect": one.expect, "need": real_dice.as_json(one.need)} | one.pause.to_dict()
