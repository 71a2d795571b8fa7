"""Telling each open browser when its fight changes, by server-sent events."""

import asyncio
from collections.abc import AsyncIterator, Callable

from pydantic_core import to_json
from sse_starlette import EventSourceResponse, ServerSentEvent

from rollunder.model.errors import InputError
from rollunder.table.storage.saves import Saves
from rollunder.table.views import screens
from rollunder.web.keys import Viewer

_HEARTBEAT_SECONDS = 4
"""A page that hears nothing for three of these connects afresh."""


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
        names = viewer.fighters and screens.seated(game, viewer.fighters)
        side = screens.side_of(game, names[0]) if names else None
        if side not in self._written:
            shared = screens.for_gm(game) if side is None else screens.for_side(game, side)
            self._written[side] = to_json(shared)
        if viewer.fighter is None:
            return self._written[side]
        own = to_json(screens.for_player(game, *names))
        return b"%b,%b" % (self._written[side][:-1], own[1:])

    def changed(self, name: str) -> None:
        if name in self._changes:
            self._changes.pop(name).set()

    def changed_all(self) -> None:
        for name in list(self._changes):
            self.changed(name)

    def follow(
        self, name: str, look: Callable[[], bytes], stays: Callable[[], bool] = lambda: True
    ) -> EventSourceResponse:
        """Answer with a stream of views of a fight or a battle, for as long as the viewer stays."""
        response = EventSourceResponse(
            self._events(name, look, stays),
            ping=_HEARTBEAT_SECONDS,
            ping_message_factory=lambda: ServerSentEvent(event="beat", data="", sep="\n"),
            sep="\n",
        )
        del response.headers["cache-control"]  # The guard gives every reply its own.
        return response

    async def _events(
        self, name: str, look: Callable[[], bytes], stays: Callable[[], bool]
    ) -> AsyncIterator[bytes]:
        """Yield the view now and after each change. A slow browser skips to the latest."""
        yield b"retry: 1000\n\n"
        sent = b""
        while True:
            change = self._changes.setdefault(name, asyncio.Event())
            if not stays():
                yield b"event: moved\ndata: null\n\n"
                return
            try:
                view = look()
            except InputError as error:
                yield b"event: gone\ndata: %b\n\n" % to_json(str(error))
                return
            if view != sent:  # A player could count the steps of the unseen by repeats.
                yield b"data: %b\n\n" % view
            sent = view
            await change.wait()
