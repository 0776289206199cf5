"""Reaching a message through an interaction's token, which is exempt from the global rate limit."""

import contextlib
import time
from functools import partial

import discord

from cogs.screens.parts import Screen
from cogs.transport import internals, sending
from cogs.transport.sending import FAILURES, THREAD_ARCHIVED, UNKNOWN_MESSAGE, in_time

_LIFE_SECONDS = 15 * 60 - 20


class Expired(Exception):
    """Discord no longer takes the token for this message."""


class Token:
    """The right to edit one message for a quarter of an hour. It stays in memory, and out of logs."""

    __slots__ = ("_expires", "_path", "_webhook", "message_id")

    def __init__(self, webhook: discord.Webhook, issued: float, message_id: int, *, original: bool) -> None:
        self._webhook = webhook
        self._expires = issued + _LIFE_SECONDS
        self._path = internals.ORIGINAL if original else message_id
        self.message_id = message_id

    @property
    def is_live(self) -> bool:
        return time.monotonic() < self._expires

    async def edit(self, screen: Screen) -> None:
        try:
            await sending.edit(
                screen,
                partial(self._webhook.edit_message, self._path),
                partial(internals.edit_by_webhook, self._webhook, self._path),
            )
        except discord.HTTPException as error:
            if error.status not in (401, 403, 404) and error.code != THREAD_ARCHIVED:
                raise
            self._expires = 0  # Discord punishes another try.
            if error.code == UNKNOWN_MESSAGE:
                raise
            raise Expired from None

    async def discard(self) -> bool:
        """Try to delete the message, and say whether that worked."""
        if self.is_live:
            with contextlib.suppress(*FAILURES):
                await in_time(self._webhook.delete_message(self._path))
                return True
        return False
