"""Archiving the bot's own threads a while after their last game."""

import asyncio
import contextlib

import discord
from discord.ext import commands

from cogs.transport.outbox import Blocked, Outbox
from cogs.transport.sending import FAILURES
from game.tables.service import Tables
from game.tables.table import Table
from game.tables.tasks import Tasks

_LINGER_SECONDS = 15 * 60  # Time to talk the game over, and to click Rematch.


class ThreadArchiver(commands.Cog):
    """Nothing is stored: after a restart, Discord's list of open threads shows which ones are still due."""

    def __init__(self, tables: Tables, outbox: Outbox, tasks: Tasks) -> None:
        self._tables = tables
        self._outbox = outbox
        self._tasks = tasks
        self._timers: dict[int, asyncio.TimerHandle] = {}
        tables.listeners.append(self._table_changed)

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        for guild in self._outbox.client.guilds:
            for thread in guild.threads:
                self._schedule(thread.id)

    def _table_changed(self, table: Table, _posts: object) -> None:
        if not table.is_live:
            self._schedule(table.channel_id)

    def _schedule(self, channel_id: int) -> None:
        client = self._outbox.client
        thread = client.get_channel(channel_id)
        if isinstance(thread, discord.Thread) and client.user and thread.owner_id == client.user.id:
            if timer := self._timers.get(channel_id):
                timer.cancel()
            self._timers[channel_id] = self._tasks.later(
                _LINGER_SECONDS, lambda: self._tasks.start(self._archive(channel_id))
            )

    async def _archive(self, thread_id: int) -> None:
        del self._timers[thread_id]
        if self._tables.get(thread_id) is None:
            with contextlib.suppress(Blocked, *FAILURES):  # Discord archives a quiet thread by itself in the end.
                await self._outbox.archive_thread(thread_id)
