"""Telling Discord about the bot's commands and emojis, in the background, until it has them all.

Of several processes only the leader writes. The others read what it wrote.
"""

import asyncio
import contextlib
import logging
from collections.abc import Awaitable, Callable
from functools import partial

import discord
from discord import app_commands

from cogs.screens.icons import ART, Icon, Icons
from cogs.transport.sending import FAILURES
from game.tables.tasks import Backoff, Tasks

log = logging.getLogger(__name__)

_FIRST_LOOK_SECONDS = 1.5


class Registration:
    def __init__(self, tree: app_commands.CommandTree, tasks: Tasks, *, leader: bool, dev_guild_id: int | None) -> None:
        self.command_ids: dict[str, int] = {}
        self.icons = Icons()
        self._tree = tree
        self._tasks = tasks
        self._leader = leader
        self._guild = discord.Object(dev_guild_id) if dev_guild_id else None

    async def start(self) -> None:
        """Wait briefly for the emojis that exist, so that the first boards have them. The rest goes on behind."""
        self._keep_trying("slash commands", self._register_commands)
        with contextlib.suppress(*FAILURES):
            async with asyncio.timeout(_FIRST_LOOK_SECONDS):
                if await self._register_emojis(upload=False):
                    return
        self._keep_uploading()

    def mend_emojis(self) -> None:
        """Fall back on plain text at once, and upload whatever is missing."""
        if self.icons.uploaded:
            self.icons.uploaded = {}
            self._keep_uploading()

    def _keep_uploading(self) -> None:
        self._keep_trying("card emojis", partial(self._register_emojis, upload=self._leader))

    def _keep_trying(self, what: str, job: Callable[[], Awaitable[bool]]) -> None:
        backoff = Backoff(self._tasks)

        async def attempt() -> None:
            try:
                if await job():
                    return
            except (*FAILURES, app_commands.CommandSyncFailure) as error:
                log.warning("Discord did not take the %s, which will be tried again: %s", what, error)
            backoff.retry(lambda: self._tasks.start(attempt()))

        self._tasks.start(attempt())

    async def _register_commands(self) -> bool:
        if self._guild:
            self._tree.copy_global_to(guild=self._guild)
        commands = await (self._tree.sync if self._leader else self._tree.fetch_commands)(guild=self._guild)
        self.command_ids.update({command.name: command.id for command in commands})
        return bool(commands)

    async def _register_emojis(self, *, upload: bool) -> bool:
        client = self._tree.client
        emojis = {emoji.name: emoji for emoji in await client.fetch_application_emojis()}
        for name, draw in ART.items():
            if name not in emojis:
                if not upload or self._tasks.finishing:
                    return False
                image = await asyncio.to_thread(draw)
                emojis[name] = await client.create_application_emoji(name=name, image=image)
        self.icons.uploaded = {name: Icon(name, emojis[name].id, emojis[name].url) for name in ART}
        return True
