"""What every route shares: bodies of a bounded size, streams of updates, and refusals."""

import asyncio
import json
from collections.abc import AsyncGenerator, AsyncIterator, Awaitable, Callable
from contextlib import suppress
from typing import Any

from sse_starlette import EventSourceResponse
from starlette.datastructures import UploadFile
from starlette.formparsers import MultiPartException, MultiPartParser
from starlette.requests import HTTPConnection, Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Route

from encounter import limits
from encounter.errors import EncounterError, Refused
from encounter.views import real_dice
from encounter.web.templating import page
from encounter.wording.language import _

PING_SECONDS = 3  # live.js treats a longer silence as a lost connection
STUCK_SECONDS = 30
_MOST_FILES = 1_000
_STATUS = {"bad-key": 401, "not-allowed": 403, "stale": 409, "flood": 429, "unusable": 503}
_HEADERS = {"bad-key": {"www-authenticate": "Bearer"}, "flood": {"retry-after": "1"}}


class TooLarge(Refused):
    """A request's body is larger than its limit."""


def json_route(path: str, reply: Callable[[Request], Awaitable[object]], *methods: str) -> Route:
    """A route that sends the result of `reply` as JSON. With no `methods`, it answers GET."""

    async def endpoint(request: Request) -> Response:
        return JSONResponse(await reply(request))

    return Route(path, endpoint, methods=methods or None)


def stream(events: AsyncIterator[bytes]) -> Response:
    """A response of server-sent events. An unreadable log ends the stream without an error."""

    async def while_readable() -> AsyncIterator[bytes]:
        with suppress(EncounterError):
            async for event in events:
                yield event

    return EventSourceResponse(while_readable(), ping=PING_SECONDS, send_timeout=STUCK_SECONDS)


async def body(request: Request, most: int) -> bytes:
    return b"".join([chunk async for chunk in _chunks(request, most)])


async def order_in(request: Request, most: int = 8 * limits.LINE) -> dict[str, str]:
    """Read an order, which is what a page posts: a flat JSON object of field names and values."""
    try:
        order = json.loads(await body(request, most))
    except (ValueError, RecursionError):
        order = None
    if not isinstance(order, dict) or not all(type(it) in (str, int) for it in order.values()):
        raise Refused("syntax", _("The request isn't a command."))
    return {key: str(value) for key, value in order.items()}


async def uploads(request: Request) -> list[tuple[str, bytes]]:
    incomplete = Refused("syntax", _("The upload is incomplete."))
    if not request.headers.get("content-type", "").startswith("multipart/form-data"):
        raise incomplete
    chunks = _chunks(request, limits.TEXT_FILE)
    try:
        form = await MultiPartParser(request.headers, chunks, max_files=_MOST_FILES).parse()
    except (MultiPartException, ValueError) as error:
        raise Refused("syntax", f"{incomplete} {error}") from None
    try:
        files = [it for it in form.getlist("files") if isinstance(it, UploadFile) and it.filename]
        if not files:
            raise incomplete
        return [(it.filename or "", await it.read()) for it in files]
    finally:
        await form.close()


async def _chunks(request: Request, most: int) -> AsyncGenerator[bytes, None]:
    size = 0
    async for chunk in request.stream():
        size += len(chunk)
        if size > most:
            in_kib = _("That is larger than {size} KiB.", size=most >> 10)
            in_mib = _("That is larger than {size} MiB.", size=most >> 20)
            raise TooLarge("limit", in_mib if most >> 20 else in_kib)
        yield chunk


def refusal_as_json(error: Refused) -> Response:
    told = {"code": error.code, "message": error.message, "hint": error.hint}
    need: dict[str, object] = {"need": real_dice.as_json(error.need)} if error.need else {}
    need |= {"kept": error.is_kept} if error.code in ("need-dice", "waiting") else {}
    status = 413 if isinstance(error, TooLarge) else _STATUS.get(error.code, 422)
    return JSONResponse(told | need, status, _HEADERS.get(error.code))


async def refusal(request: HTTPConnection, error: Exception) -> Response:
    """The response to an error. Only the GM gets its text, which may reveal a secret."""
    if request.scope["path"].startswith(("/api/", "/seat/")) or request.scope["path"] == "/seat":
        if isinstance(error, Refused):  # a seat's refusals are already filtered
            return refusal_as_json(error)
        cause = str(error) if request.state.is_gm else _("The fight's file can't be used now.")
        return refusal_as_json(Refused("unusable", cause))
    code = error.code if isinstance(error, Refused) else "unusable"
    if request.scope["path"].startswith("/players"):
        return Response(status_code=500)
    status = 409 if code == "stale" else 422
    if "text/html" in request.headers.get("accept", ""):
        return HTMLResponse(page("failed.html", problem=str(error)), status)
    return JSONResponse({"error": str(error), "code": code}, status)


def number_in(text: str) -> int | None:
    """A step's or a record's number, as a page sends it. None if the text is no such number."""
    return int(text) if text.isdecimal() and len(text) < 16 else None


async def first_to_end(*tasks: asyncio.Future[Any]) -> set[asyncio.Future[Any]]:
    """Wait until one of the tasks ends, and cancel the rest. Returns those that had ended."""
    try:
        ended, _going = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        return ended
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)


async def unless_hung_up(request: Request, answering: Awaitable[Response]) -> Response:
    """Await an answer, but give it up if the client leaves. The body must have been read."""
    answer = asyncio.ensure_future(answering)
    ended = await first_to_end(answer, asyncio.ensure_future(request.receive()))
    return answer.result() if answer in ended else Response(status_code=204)
