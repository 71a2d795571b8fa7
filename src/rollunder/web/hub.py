"""Telling each open browser when its fight changes, by server-sent events."""

import asyncio
from collections.abc import AsyncIterator, Callable

from pydantic_core import to_json
from sse_starlette import EventSourceResponse

from rollunder.model.errors import InputError
from rollunder.table.storage.saves import Saves
from rollunder.table.views import screens
from rollunder.web.keys import Viewer

_HEARTBEAT_SECONDS = 20


class Hub:
    def __init__(self, saves: Saves) -> None:
        self.saves = saves
        self._changes: dict[str, asyncio.Event] = {}
        self._written: dict[int | None, bytes] = {}
        """The views of the latest change, by side, since many browsers want the same one."""
        self._written_for: tuple[str, int] | None = None

    def view(self, name: str, viewer: Viewer) -> bytes:
        game = self.saves.game(name)
        if self._written_for != (name, game.version):
            self._written, self._written_for = {}, (name, game.version)
        side = None if viewer.fighter is None else screens.side_of(game, viewer.fighter)
        if side not in self._written:
            shared = screens.for_gm(game) if side is None else screens.for_side(game, side)
            self._written[side] = to_json(shared)
        if viewer.fighter is None:
            return self._written[side]
        own = to_json(screens.for_player(game, viewer.fighter))
        return b"%b,%b" % (self._written[side][:-1], own[1:])

    def changed(self, name: str) -> None:
        if name in self._changes:
            self._changes.pop(name).set()

    def stream(self, name: str, viewer: Viewer) -> EventSourceResponse:
        return self.follow(name, lambda: self.view(name, viewer))

    def follow(self, name: str, look: Callable[[], bytes]) -> EventSourceResponse:
        """Answer with a stream of views of a fight or a battle, until the browser or we go."""
        response = EventSourceResponse(self._events(name, look), ping=_HEARTBEAT_SECONDS, sep="\n")
        del response.headers["cache-control"]  # The guard gives every reply its own.
        return response

    async def _events(self, name: str, look: Callable[[], bytes]) -> AsyncIterator[bytes]:
        """Yield the view now and after each change. A slow browser skips to the latest."""
        yield b"retry: 1000\n\n"
        while True:
            change = self._changes.setdefault(name, asyncio.Event())
            try:
                view = look()
            except InputError as error:
                yield b"event: gone\ndata: %b\n\n" % to_json(str(error))
                return
            yield b"data: %b\n\n" % view
            await change.wait()
