"""What happens by itself: time-outs, and computer players' moves. One timer a table, and no idle task."""

import asyncio
import logging
from collections.abc import Callable

from game.interface import Moment, Plan
from game.refusal import Refusal
from game.storage.errors import StorageError
from game.tables import actions
from game.tables.service import Tables
from game.tables.shards import Shards
from game.tables.table import Table
from game.tables.tasks import Tasks

log = logging.getLogger(__name__)

_RETRY_SECONDS = 10
_WAIT_SECONDS = 3
_SLACK_SECONDS = 5  # Downtime that shortens a turn by less than this is not made up.


class Clocks:
    def __init__(self, tables: Tables, shards: Shards, tasks: Tasks, now: Callable[[], float]) -> None:
        self._tables = tables
        self._shards = shards
        self._tasks = tasks
        self._now = now
        self._timers: dict[int, asyncio.TimerHandle] = {}

    def schedule(self, table: Table, at_least: float = 0) -> None:
        """Set the table's timer for whatever is next."""
        if timer := self._timers.pop(table.channel_id, None):
            timer.cancel()
        if not table.is_live:
            return
        delay, plan = table.deadline - self._now(), self._plan(table)
        if plan and plan.pause < delay:
            delay = plan.pause
        else:
            plan = None
        self._timers[table.channel_id] = self._tasks.later(
            max(delay, at_least), lambda: self._tasks.start(self._strike(table, plan))
        )

    def _plan(self, table: Table) -> Plan | None:
        try:
            return table.plan(self._tables.moment())
        except Exception:
            log.exception("A computer in channel %s cannot choose a move, and will time out", table.channel_id)
            return None

    async def _strike(self, scheduled: Table, plan: Plan | None) -> None:
        channel_id = scheduled.channel_id
        if self._tables.get(channel_id) is not scheduled:
            return  # Something else came first, and has wound the clock anew.
        if plan and not self._shards.is_reachable(scheduled.guild_id):
            self.schedule(scheduled, at_least=_WAIT_SECONDS)  # People could not call UNO, or jump in.
            return
        since = self._shards.reachable_since(scheduled.guild_id)
        if not plan and since + scheduled.seconds > self._now() + _SLACK_SECONDS:
            self._tables.extend(channel_id, since)
            return

        def action(table: Table, moment: Moment) -> Table:
            if (table.version, table.deadline) != (scheduled.version, scheduled.deadline):
                return table  # It came while this waited for the lock.
            return actions.play_seat(table, moment, plan.seat, plan.move) if plan else actions.time_out(table, moment)

        try:
            await self._tables.act(channel_id, action, scheduled.id)
        except StorageError as error:
            log.warning("The clock of channel %s cannot save: %s", channel_id, error)
            self._retry(channel_id)
        except Exception as error:
            if not isinstance(error, Refusal) or self._tables.get(channel_id) is scheduled:
                log.exception("The clock of channel %s failed", channel_id)
                self._retry(channel_id)

    def _retry(self, channel_id: int) -> None:
        if table := self._tables.get(channel_id):
            self.schedule(table, at_least=_RETRY_SECONDS)
