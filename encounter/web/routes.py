"""The table's addresses. `guard.py` has already decided who may ask for each."""

import asyncio
from functools import cache
from importlib.resources import files
from pathlib import PurePath

from sse_starlette import EventSourceResponse, ServerSentEvent
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Route

from encounter import limits
from encounter.errors import EncounterError, Refused
from encounter.views.pages import stylesheet
from encounter.web import dialogs, orders
from encounter.web.downloads import download
from encounter.web.live import LiveFight
from encounter.web.screens import View
from encounter.web.templating import page
from encounter.wording.language import _, term

_PING_SECONDS = 3  # live.js takes a longer silence for a lost connection
_STUCK_SECONDS = 30
_LONGEST_ORDER = 8 * limits.LINE
_MEDIA = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


def application(live: LiveFight) -> Starlette:
    fight, log = live.fight, live.fight.path or ""
    name = PurePath(log).stem

    async def gm_page(_request: Request) -> Response:
        regions = await live.regions(View())
        return HTMLResponse(
            page("gm.html", regions=regions, name=name, rules=term(fight.rules.name))
        )

    async def players_page(_request: Request) -> Response:
        return HTMLResponse(page("players.html", regions=await live.regions(None)))

    async def gm_events(request: Request) -> Response:
        return _stream(live, View.of(request.query_params))

    async def players_events(_request: Request) -> Response:
        return _stream(live, None)

    async def form(request: Request) -> Response:
        return JSONResponse(await live.run(lambda: dialogs.form(fight, request.query_params)))

    async def branches(_request: Request) -> Response:
        return JSONResponse(await live.run(lambda: dialogs.branches(fight)))

    async def export(request: Request) -> Response:
        if not (query := request.query_params).get("format"):
            return JSONResponse(dialogs.downloads(name))
        return JSONResponse({"file": await asyncio.to_thread(download, log, query, live.players)})

    async def do(request: Request) -> Response:
        order = orders.read_order(await _body(request, _LONGEST_ORDER))
        return JSONResponse(await live.run(lambda: orders.carry_out(fight, order)))

    async def roster(request: Request) -> Response:
        if request.method != "POST":
            return JSONResponse(await live.run(lambda: dialogs.roster(fight)))
        order, body = request.query_params, await _body(request, limits.TEXT_FILE)
        return JSONResponse(await live.run(lambda: orders.enrol(fight, order, body)))

    routes = [
        Route("/", gm_page),
        Route("/events", gm_events),
        Route("/form", form),
        Route("/branches", branches),
        Route("/export", export),
        Route("/do", do, methods=["POST"]),
        Route("/roster", roster, methods=["GET", "POST"]),
        Route("/players", players_page),
        Route("/players/events", players_events),
        Route("/static/{name}", _static),
    ]
    failures = (EncounterError, OSError, ClientDisconnect)
    return Starlette(routes=routes, exception_handlers=dict.fromkeys(failures, _refused))


def _stream(live: LiveFight, view: View | None) -> Response:
    return EventSourceResponse(
        live.updates(view),
        ping=_PING_SECONDS,
        ping_message_factory=lambda: ServerSentEvent("", event="ping"),
        send_timeout=_STUCK_SECONDS,
    )


async def _body(request: Request, most: int) -> bytes:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > most:
            raise Refused("limit", _("That is larger than {size} MiB.", size=most >> 20))
    return bytes(body)


async def _refused(request: Request, error: Exception) -> Response:
    """The words of an error may name anything, so they are for the GM alone."""
    code = error.code if isinstance(error, Refused) else "unusable"
    if request.scope["path"].startswith("/players"):
        return Response(status_code=500)
    return JSONResponse({"error": str(error), "code": code}, 409 if code == "stale" else 422)


async def _static(request: Request) -> Response:
    name = request.path_params["name"]
    if name not in _assets():
        raise HTTPException(404)
    return Response(_assets()[name], media_type=_MEDIA[PurePath(name).suffix])


@cache
def _assets() -> dict[str, bytes]:
    folder = files("encounter.web").joinpath("static")
    own = {it.name: it.read_bytes() for it in folder.iterdir() if it.name.endswith(tuple(_MEDIA))}
    return own | {"style.css": stylesheet().encode()}
