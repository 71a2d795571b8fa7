"""The checks that every request passes: its Host, its Origin, its token and its size.

A player gets only the routes that are listed here, so a new route is the GM's alone.
"""

import re
import socket

from starlette.datastructures import Headers, QueryParams
from starlette.exceptions import HTTPException
from starlette.requests import cookie_parser
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from rollunder.importers import limits
from rollunder.table.storage import exports
from rollunder.web.keys import GM, Viewer
from rollunder.web.site import Site, page

GM_COOKIE, SEAT_COOKIE = "rollunder_gm", "rollunder_seat"
MOST_SEATS = 12
"""The links that one phone holds."""
BODY_BYTES = 2**20
UPLOAD_BYTES = {
    "/api/fighters": limits.FILE_BYTES,
    "/api/files": limits.MAP_FILE_BYTES,
    "/api/maps": limits.MAP_FILE_BYTES,
    "/api/encounters/import": limits.FILE_BYTES,
    "/api/fights/import": exports.MOST_BYTES,
}

_OPEN = re.compile(r"GET /(join|static|command)/[^/]+|(GET|POST) /api/command/[^/]+(/\w+)?")
"""A commander's routes check the token in their own path."""
_FOR_PLAYERS = re.compile(
    r"GET /|GET /fights/(\w+)|GET /api/fights/(\w+)(?:/stream|/log|/ground|/picture|/sheet)?"
    r"|POST /api/fights/(\w+)/(?:question|answer|roll)"
)
_HOST = re.compile(r"(\[[^\]]+\]|[^:]+)(?::\d+)?")
_POLICY = b"default-src 'self'; img-src 'self' data:; frame-ancestors 'none'; base-uri 'none'"
_HEADERS = [
    (b"content-security-policy", _POLICY),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
    (b"cache-control", b"no-store"),
]


def tokens_in(headers: Headers) -> list[str]:
    """List a request's tokens, the first of which counts most. A phone's are joined by "~"."""
    cookies = cookie_parser(headers.get("cookie", ""))
    bearer = headers.get("authorization", "").removeprefix("Bearer ")
    seats = cookies.get(SEAT_COOKIE, "").split("~")[:MOST_SEATS]
    return [bearer, cookies.get(GM_COOKIE, ""), *seats]


def _too_large(limit: int) -> HTTPException:
    return HTTPException(413, f"That is larger than the limit of {limit >> 20} MB.")


class Guard:
    """A site with no keys is on loopback alone, and whoever reaches it is the GM."""

    def __init__(self, app: ASGIApp, site: Site) -> None:
        self.app, self.site, self.keys = app, site, site.keys
        self.hosts = {"localhost", "127.0.0.1", "[::1]"}
        if self.keys is not None:
            name = socket.gethostname().lower()
            self.hosts |= {name, f"{name.partition('.')[0]}.local"}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        limit, received = UPLOAD_BYTES.get(scope["path"], BODY_BYTES), 0

        async def counted() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > limit:
                raise _too_large(limit)
            return message

        async def stamped(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *_HEADERS]
            await send(message)

        headers = Headers(scope=scope)
        try:
            self._check_source(scope, headers)
            scope["viewer"] = self._admit(scope, headers)
            if int(headers.get("content-length", 0)) > limit:
                raise _too_large(limit)
        except HTTPException as refusal:
            if scope["path"].startswith("/api/"):
                reply: ASGIApp = JSONResponse({"error": refusal.detail}, refusal.status_code)
            else:
                reply = page("error", refusal.status_code, message=refusal.detail, player=True)
            return await reply(scope, receive, stamped)
        return await self.app(scope, counted, stamped)

    def _check_source(self, scope: Scope, headers: Headers) -> None:
        host = headers.get("host", "").lower()
        named = _HOST.fullmatch(host)
        reached_at = scope["server"][0] if self.keys else None
        if named is None or (named[1] not in self.hosts and named[1] != reached_at):
            raise HTTPException(403, "Use the address that `rollunder serve` printed.")
        own = f"http://{host}"
        embedded = headers.get("sec-fetch-mode", "navigate") != "navigate"
        elsewhere = headers.get("sec-fetch-site") in ("cross-site", "same-site")
        if headers.get("origin", own).lower() != own or (embedded and elsewhere):
            raise HTTPException(403, "Another site may not use this table.")

    def _admit(self, scope: Scope, headers: Headers) -> Viewer | None:
        route = f"{scope['method']} {scope['path']}"
        if self.keys is not None and _OPEN.fullmatch(route):
            return None
        allowed = _FOR_PLAYERS.fullmatch(route)
        fight = next(filter(None, allowed.groups()), None) if allowed else None
        viewer = self.site.seat(tokens_in(headers), fight)
        if viewer is None:
            raise HTTPException(
                401,
                "Scan the code that the GM shows you. "
                "If you are the GM, open the link that `rollunder serve` printed.",
            )
        if viewer == GM:
            previewed = QueryParams(scope["query_string"]).get("as")
            return Viewer(fight, previewed) if fight and previewed else GM
        if allowed is None or fight not in (None, viewer.fight):
            raise HTTPException(403, "That is for the GM.")
        return viewer
