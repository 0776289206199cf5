"""Keeping a message in step with a table: one call at a time, and always of the newest state."""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import dataclass

import msgspec

from cogs.screens.icons import Icons
from cogs.screens.parts import Screen
from cogs.transport.sending import is_bad_emoji, is_passing
from game.storage.errors import StorageError
from game.tables.table import Table
from game.tables.tasks import Backoff, Tasks

log = logging.getLogger(__name__)


@dataclass(slots=True)
class Scene:
    """What the messages of one table are drawn from."""

    table: Table
    icons: Icons
    tasks: Tasks
    on_bad_emoji: Callable[[], None]


def fingerprint(screen: Screen) -> int:
    """Equal for screens that look the same, so that an edit can be saved."""
    return hash((msgspec.json.encode(screen.parts), screen.accent))


class Follower:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._lock = asyncio.Lock()  # Held while the message is being changed.
        self._stale = False
        self._following = False
        self._backoff = Backoff(scene.tasks)

    def refresh(self) -> None:
        """Bring the message up to date, soon. Changes that come during a call are merged into the next one."""
        if self._claim():
            self._scene.tasks.start(self._follow())

    async def catch_up(self) -> None:
        """As `refresh`, in the caller's task."""
        if self._claim():
            await self._follow()

    async def _paint(self) -> None:
        raise NotImplementedError

    def _claim(self) -> bool:
        idle = not self._following
        self._stale = self._following = True
        return idle

    async def _follow(self) -> None:
        try:
            while self._stale:
                async with self._lock:
                    self._stale = False
                    await self._try_to_paint()
            self._backoff.reset()
        except Exception as error:
            channel_id = self._scene.table.channel_id
            log.warning("A message in channel %s is behind, and will be tried again: %r", channel_id, error)
            self._backoff.retry(self.refresh)
        finally:
            self._following = False

    async def _try_to_paint(self) -> None:
        """Raise only what trying again may mend."""
        table = self._scene.table
        try:
            await self._paint()
        except Exception as error:
            if is_bad_emoji(error):
                self._scene.on_bad_emoji()
            if is_passing(error) or is_bad_emoji(error) or isinstance(error, StorageError):
                raise
            log.exception("A message in channel %s cannot be shown", table.channel_id)
        await self._done_with(table)

    async def _done_with(self, table: Table) -> None:
        """Called once `table` is shown, or never will be."""
