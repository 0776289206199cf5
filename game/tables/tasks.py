"""Background work that is started on demand, and can be waited for at shutdown."""

import asyncio
import logging
from collections.abc import Coroutine
from typing import Any

log = logging.getLogger(__name__)


class Tasks:
    def __init__(self) -> None:
        self._running: set[asyncio.Task[Any]] = set()

    def start(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self.watch(task)
        task.add_done_callback(_log_failure)

    def watch(self, task: asyncio.Task[Any]) -> None:
        """Count a task that someone else started."""
        self._running.add(task)
        task.add_done_callback(self._running.discard)

    async def finish(self, seconds: float) -> None:
        """Wait for what is running and for what it starts, and cancel whatever outlasts `seconds`."""
        loop = asyncio.get_running_loop()
        give_up = loop.time() + seconds
        while self._running and (left := give_up - loop.time()) > 0:
            await asyncio.wait(self._running, timeout=left)
        for task in self._running:
            task.cancel()
        if self._running:
            await asyncio.wait(self._running, timeout=0.6)  # Long enough for a transaction to roll back.


def _log_failure(task: asyncio.Task[None]) -> None:
    if not task.cancelled() and (error := task.exception()):
        log.error("Background work failed", exc_info=error)
