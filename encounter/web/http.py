"""What every route shares: bodies of a bounded size, streams of updates, and refusals."""

import json
from collections.abc import AsyncGenerator, AsyncIterator, Mapping

from sse_starlette import EventSourceResponse, ServerSentEvent
from starlette.datastructures import UploadFile
from starlette.formparsers import MultiPartException, MultiPartParser
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response

from encounter import limits
from encounter.errors import Refused
from encounter.web.templating import page
from encounter.wording.language import _

_PING_SECONDS = 3  # live.js takes a longer silence for a lost connection
_STUCK_SECONDS = 30
_MOST_FILES = 1_000


def stream(updates: AsyncIterator[bytes]) -> Response:
    return EventSourceResponse(
        updates,
        ping=_PING_SECONDS,
        ping_message_factory=lambda: ServerSentEvent("", event="ping"),
        send_timeout=_STUCK_SECONDS,
    )


def update(regions: Mapping[str, str]) -> bytes:
    return f"data: {json.dumps(regions, ensure_ascii=False)}\n\n".encode()


async def body(request: Request, most: int) -> bytes:
    return b"".join([chunk async for chunk in _chunks(request, most)])


async def uploads(request: Request) -> list[tuple[str, bytes]]:
    """The name and the content of each file in a form."""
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
            raise Refused("limit", _("That is larger than {size} MiB.", size=most >> 20))
        yield chunk


async def refusal(request: Request, error: Exception) -> Response:
    """The words of an error may name anything, so they are for the GM alone."""
    code = error.code if isinstance(error, Refused) else "unusable"
    if request.scope["path"].startswith("/players"):
        return Response(status_code=500)
    status = 409 if code == "stale" else 422
    if "text/html" in request.headers.get("accept", ""):
        return HTMLResponse(page("failed.html", problem=str(error)), status)
    return JSONResponse({"error": str(error), "code": code}, status)
