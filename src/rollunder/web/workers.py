"""Slow work goes to other processes, at a low priority, so that it never holds up play."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, ThreadPoolExecutor
from typing import Any, TypeVar, TypeVarTuple

from rollunder.model.errors import InputError

MOST_SECONDS = 60

_T = TypeVar("_T")
_Arguments = TypeVarTuple("_Arguments")


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(15)

    def leave_with_the_server() -> None:
        if (server := multiprocessing.parent_process()) is not None:
            server.join()
            os._exit(0)

    threading.Thread(target=leave_with_the_server, daemon=True).start()


class Workers:
    def __init__(self) -> None:
        self._pool: Any = None
        self._starter = ThreadPoolExecutor(1)
        """Always the same thread, since loky keeps a pool for each."""

    def _start(self) -> None:
        """See that the pool is running. Starting it is slow, so this is for another thread."""
        import loky  # noqa: PLC0415 - so that the server starts sooner

        # A worker that loky starts in its own way cannot tell when the server has been killed.
        spawn = multiprocessing.get_context("spawn")
        pool = loky.get_reusable_executor(2, spawn, timeout=None, initializer=_start_worker)
        if pool is not self._pool:
            self._pool = pool
            pool.submit(int)  # Its first job starts its processes.

    async def run(self, work: Callable[[*_Arguments], _T], *arguments: *_Arguments) -> _T:
        await asyncio.wrap_future(self._starter.submit(self._start))
        from loky.process_executor import ShutdownExecutorError  # noqa: PLC0415 - as above

        try:
            future: Future[_T] = self._pool.submit(work, *arguments)
            return await asyncio.wrap_future(future)
        except (BrokenExecutor, ShutdownExecutorError):
            raise InputError("The calculation was stopped. Try it again.") from None

    async def calculate(self, work: Callable[[*_Arguments], _T], *arguments: *_Arguments) -> _T:
        """Run work that writes nothing, and that may have no end: one fight can take hours."""
        try:
            async with asyncio.timeout(MOST_SECONDS):
                return await self.run(work, *arguments)
        except TimeoutError:
            self.close()
            raise InputError(
                f"That takes longer than the limit of {MOST_SECONDS} seconds. "
                "Try fewer fighters or a shorter distance, or use the command line."
            ) from None

    def close(self) -> None:
        if self._pool is not None:
            self._pool.shutdown(kill_workers=True)
