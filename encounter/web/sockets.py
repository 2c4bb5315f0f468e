"""The WebSockets that keep pages live.

A browser makes only six ordinary connections to one server, so a few pages with a stream each
would leave none for their actions. WebSockets don't count towards those six.
"""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import suppress

from starlette.requests import HTTPConnection, Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route, WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect

from encounter.errors import EncounterError
from encounter.web.http import PING_SECONDS, STUCK_SECONDS, first_to_end

Updates = Callable[[HTTPConnection], AsyncIterator[str]]

_HEARTBEAT = "{}"  # a page's script can't hear the protocol's own pings


def routes(path: str, updates: Updates) -> list[BaseRoute]:
    """A WebSocket route, and an HTTP route at the same path that a page polls to reconnect."""
    return [socket_route(path, updates), Route(path, _upgrade_required)]


def socket_route(path: str, updates: Updates) -> BaseRoute:
    """A WebSocket route that sends each update as a message. `updates` may raise to refuse it."""

    return WebSocketRoute(path, lambda socket: _push(socket, updates(socket)))


async def _upgrade_required(_request: Request) -> Response:
    return Response(None, 426, {"upgrade": "websocket"})


async def _push(socket: WebSocket, updates: AsyncIterator[str]) -> None:
    """Send updates until they end, or the reader leaves, stalls or sends anything."""

    async def send(messages: AsyncIterator[str]) -> None:
        async for message in messages:
            async with asyncio.timeout(STUCK_SECONDS):
                await socket.send_text(message)

    # If the log is unreadable, just close the socket. The GM's page shows the error on reload.
    with suppress(EncounterError, OSError, WebSocketDisconnect):
        await socket.accept()
        leaving = asyncio.create_task(socket.receive())
        sending = (asyncio.create_task(send(it)) for it in (updates, _heartbeats()))
        ended = await first_to_end(leaving, *sending)
        if leaving not in ended:
            ended.pop().result()
            await socket.close()


async def _heartbeats() -> AsyncIterator[str]:
    while True:
        await asyncio.sleep(PING_SECONDS)
        yield _HEARTBEAT
