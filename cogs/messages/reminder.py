"""The one short message that mentions a player whom the table is waiting for. Edits notify nobody."""

import asyncio
from collections.abc import Callable

from cogs.messages.follower import Scene
from cogs.screens import seats
from cogs.transport.outbox import Channel
from game.i18n import speaking

_PATIENCE = 20


class Reminder:
    """A wait is known by the stamp of the seat on turn, so it ends with their next move."""

    def __init__(self, scene: Scene, channel: Channel, has_hand: Callable[[int], bool], wake: Callable[[], None]):
        self._scene = scene
        self._channel = channel
        self._has_hand = has_hand
        self._wake = wake
        self.message_id: int | None = None
        self.stamp: int | None = None  # Of the wait that the message is for.
        self._timed: int | None = None  # Of the wait that the timer is for.
        self._timer: asyncio.TimerHandle | None = None
        self._overdue = False

    async def paint(self) -> None:
        if self.message_id and self.stamp != self._wait():
            await self._channel.delete(self.message_id)
            self.message_id = self.stamp = None
        table, wait = self._scene.table, self._wait()
        if wait != self._timed:
            self._time(wait)
        seat = table.awaited
        if seat and not self.message_id and (self._overdue or not self._has_hand(seat.user)):
            with speaking(table.language):
                screen = seats.reminder(table.view(), seat)
            self.message_id, self.stamp = await self._channel.send(lambda: screen), wait

    def _wait(self) -> int | None:
        table = self._scene.table
        return table.game.stamp(table.game.on_turn or 0) if table.awaited else None

    def _time(self, wait: int | None) -> None:
        if self._timer:
            self._timer.cancel()
        self._timed, self._overdue = wait, False
        self._timer = None if wait is None else self._scene.tasks.later(_PATIENCE, self._run_out)

    def _run_out(self) -> None:
        self._overdue = True
        self._wake()
