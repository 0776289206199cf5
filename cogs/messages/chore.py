"""Work that brings something up to date, and so can be run again at any time."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from cogs.transport.sending import is_passing
from game.storage.errors import StorageError
from game.tables.tasks import Backoff, Tasks

log = logging.getLogger(__name__)


class Chore:
    """Runs once at a time, on demand, and after a failure again with back-off."""

    def __init__(self, tasks: Tasks, work: Callable[[], Awaitable[None]], subject: str) -> None:
        self._tasks = tasks
        self._work = work
        self._subject = subject  # For the log.
        self._due = self._running = False
        self._backoff = Backoff(tasks)
        self._timer: asyncio.TimerHandle | None = None

    def wake(self) -> None:
        """Run soon. Calls that come during a run are merged into one more run."""
        self._due = True
        if not self._running:
            self._running = True
            self._tasks.start(self._run())

    def wake_in(self, seconds: float) -> None:
        self.cancel_timer()
        self._timer = self._tasks.later(seconds, self.wake)

    def cancel_timer(self) -> None:
        if self._timer:
            self._timer.cancel()

    async def _run(self) -> None:
        try:
            while self._due:
                self._due = False
                await self._work()
            self._backoff.reset()
        except Exception as error:
            if is_passing(error) or isinstance(error, StorageError):
                log.warning("%s is behind, and will be tried again: %r", self._subject, error)
            else:
                log.exception("%s failed, and will be tried again", self._subject)
            self._backoff.retry(self.wake)
        finally:
            self._running = False
