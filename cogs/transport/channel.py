"""The channel route: what the bot posts in its own name, within Discord's global rate limit."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from typing import TypeVar

import discord

from cogs.screens.parts import Screen
from cogs.transport.sending import THREAD_ARCHIVED, deliver, is_passing

T = TypeVar("T")

_CALLS_A_SECOND, _BURST = 40, 8  # Discord allows 50, and bans an address that keeps asking for more.


class Blocked(Exception):
    """The bot may not post here."""


class Pace:
    """A fair queue for this process's `share` of the global limit."""

    def __init__(self, share: float = 1) -> None:
        self._gap = 1 / (_CALLS_A_SECOND * share)
        self._slack = _BURST / _CALLS_A_SECOND
        self._free_at = 0.0

    async def wait(self) -> None:
        now = time.monotonic()
        turn = max(self._free_at, now - self._slack)
        self._free_at = turn + self._gap
        if turn > now:
            await asyncio.sleep(turn - now)


class Channel:
    """One channel. Screens are drawn only when their turn in the queue comes, so they are never stale."""

    def __init__(self, channel: discord.PartialMessageable, pace: Pace) -> None:
        self._channel = channel
        self._pace = pace
        self.blocked = False  # Set by a refusal, and cleared by a player, so that there is no retry loop.

    async def send(self, draw: Callable[[], Screen]) -> int:
        try:
            return (await self._call(lambda: deliver(draw(), self._channel.send))).id
        except discord.HTTPException as error:
            if error.code != THREAD_ARCHIVED:
                raise
            self.blocked = True  # Sending reopens a thread, unless it is locked.
            raise Blocked from error

    async def edit(self, message_id: int, draw: Callable[[], Screen]) -> None:
        await self._call(lambda: deliver(draw(), self._channel.get_partial_message(message_id).edit, "attachments"))

    async def delete(self, message_id: int) -> None:
        try:
            await self._call(self._channel.get_partial_message(message_id).delete)
        except discord.HTTPException as error:
            if is_passing(error):
                raise

    async def _call(self, call: Callable[[], Awaitable[T]]) -> T:
        if self.blocked:
            raise Blocked
        await self._pace.wait()
        try:
            return await call()
        except discord.Forbidden as error:
            self.blocked = True
            raise Blocked from error
