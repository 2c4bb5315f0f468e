"""Who may ask for what. Every request passes through here, and needs the key unless it's listed."""

import re
import secrets
import socket
from ipaddress import ip_address

from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from encounter.web.templating import page
from encounter.wording.language import _, language, speaking

_PUBLIC = re.compile(r"/players(/|/events)?|/static/(vendor/)?[\w.]+|/favicon\.ico")
_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([\w.-]+))(?::\d+)?")
_HEADERS = [
    (
        b"content-security-policy",
        b"default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        b"connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    (b"referrer-policy", b"no-referrer"),
    (b"x-content-type-options", b"nosniff"),
    (b"cross-origin-opener-policy", b"same-origin"),
    (b"cross-origin-resource-policy", b"same-origin"),
    (b"cache-control", b"no-store"),
]


class Guard:
    """The key is never put in a cookie, which every other server on this host would be sent."""

    def __init__(self, app: ASGIApp, address: str, host: str = "") -> None:
        """`address` is the one listened on, and `host` the name that the user gave for it."""
        self._app, self._language = app, language.get()
        self.key = secrets.token_urlsafe(18)
        # For starting a browser, whose command line other users can read: it works only once.
        self.invitation: str | None = secrets.token_urlsafe(18)
        self.local_only = ip_address(address).is_loopback
        self._names = {"localhost", host.lower()}
        if not self.local_only:
            computer = socket.gethostname().lower()
            self._names |= {computer, f"{computer.partition('.')[0]}.local"}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*(dict(_HEADERS) | dict(message["headers"])).items()]
            await send(message)

        with speaking(self._language):
            await (self._refusal(Request(scope)) or self._app)(scope, receive, send_guarded)

    def _refusal(self, request: Request) -> Response | None:
        host = request.headers.get("host", "").lower()
        if not self.answers_to(host):
            return PlainTextResponse(_("This table doesn't answer to that host name."), 403)
        if request.headers.get("origin", f"http://{host}").lower() != f"http://{host}":
            return PlainTextResponse(_("This table doesn't answer other sites."), 403)
        if request.method in ("GET", "HEAD") and _PUBLIC.fullmatch(request.scope["path"]):
            return None
        given = request.query_params.get("key", "")
        if secrets.compare_digest(given.encode(), self.key.encode()):
            return None
        if self.invitation and secrets.compare_digest(given.encode(), self.invitation.encode()):
            self.invitation = None
            return RedirectResponse(f"/?key={self.key}")
        return HTMLResponse(page("locked.html"), 403)

    def answers_to(self, host: str) -> bool:
        """Another site can point its own name at this computer, but not a bare address."""
        if not (found := _HOST.fullmatch(host)):
            return False
        name = found[1] or found[2]
        try:
            return ip_address(name).is_loopback or not self.local_only
        except ValueError:
            return name in self._names
