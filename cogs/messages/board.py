"""A table's public messages: its one board, edited in place, and its reminder."""

import contextlib
from collections.abc import Awaitable, Callable
from datetime import timedelta
from typing import NamedTuple

import discord

from cogs.messages.follower import Follower, Scene, fingerprint
from cogs.messages.reminder import Reminder
from cogs.screens import table as screens
from cogs.screens.parts import Screen
from cogs.transport.outbox import Blocked, Channel
from cogs.transport.reply import Reply
from cogs.transport.sending import THREAD_ARCHIVED, UNKNOWN_CHANNEL, UNKNOWN_MESSAGE, UNKNOWN_SERVER
from cogs.transport.token import Expired, Token
from game.i18n import speaking
from game.storage.tables import Posts
from game.tables.table import Table

_LIFE = timedelta(minutes=55)  # Discord rations the edits of a message that is more than an hour old.
_TOKEN_LIFE = timedelta(minutes=15)
_CHANNEL_EDITS = 10  # In a row, before a board that has outlived its token is posted anew.


class Hooks(NamedTuple):
    note: Callable[[Table, Posts, bool], Awaitable[None]]  # Save where a table is shown, and whether its end is.
    close: Callable[[int], Awaitable[None]]  # Close the table of a channel that is gone.
    forget: Callable[[Table], None]  # There is nothing more to show of it.


class Board(Follower):
    def __init__(self, scene: Scene, channel: Channel, hooks: Hooks, has_hand: Callable[[int], bool]) -> None:
        super().__init__(scene)
        self.channel = channel
        self._hooks = hooks
        self._reminder = Reminder(scene, channel, has_hand, self.refresh)
        self._id: int | None = None
        self._token: Token | None = None
        self._shown: int | None = None  # The fingerprint of the screen that Discord is known to have.
        self._drawn: int | None = None
        self._old_boards: dict[int, Token | None] = {}  # To be deleted.
        self._channel_edits = 0
        self._noted = Posts()

    @property
    def exists(self) -> bool:
        return self._id is not None or self._lock.locked()

    @property
    def needs_token(self) -> bool:
        """Whether a long game has been spending the global rate limit. A new board, as a follow-up, would end that."""
        return self._channel_edits >= _CHANNEL_EDITS and self._age() > _TOKEN_LIFE and not self._lock.locked()

    def resume(self, posts: Posts) -> None:
        """Take over the messages that an earlier process posted."""
        if (posts.board_id or 0) > (self._id or 0):
            self._id, self._reminder.message_id, self._reminder.stamp = self._noted = posts
            self._token = None
        self._shown = None

    async def post(self, reply: Reply) -> None:
        """Answer with a new board, which replaces any other."""
        if self._lock.locked():
            await reply.acknowledge()
        async with self._lock:
            token = await reply.public(self._draw())
            self._move_to(token.message_id, token)
            self._shown = self._drawn

    async def answer(self, reply: Reply) -> None:
        """Answer a click on the board. Its token then edits the board, off the global rate limit."""
        assert reply.interaction.message
        clicked = reply.interaction.message.id
        if clicked == self._id and not self._lock.locked():
            async with self._lock:
                screen = self._draw()
                unchanged, self._shown = self._drawn == self._shown, None
                self._token = await (reply.acknowledge() if unchanged else reply.update(screen))
                self._shown = self._drawn
            return
        token = await reply.acknowledge()
        if clicked == self._id:
            self._token = token
        elif self._lock.locked():
            return
        elif clicked > (self._id or 0):  # It was posted just before a crash, and never noted.
            self._move_to(clicked, token)
        else:
            self._old_boards[clicked] = token

    async def _paint(self) -> None:
        table = self._scene.table
        try:
            if table.closed != "unreachable":
                await self._paint_messages()
        except Blocked:
            pass
        except discord.HTTPException as error:
            if error.code not in (UNKNOWN_CHANNEL, UNKNOWN_SERVER):
                raise
            await self._hooks.close(table.channel_id)

    async def _done_with(self, table: Table) -> None:
        await self._note(settled=not table.is_live)
        if not table.is_live:
            self._hooks.forget(table)

    async def _paint_messages(self) -> None:
        screen = self._draw()
        if self._drawn != self._shown:
            # After a restart an old board is edited once more, so that quiet channels get no new message.
            replace_it, self._shown = self._shown is not None and self._age() > _LIFE, None
            if not await self._edit(screen) or replace_it:  # The edit comes first, in case posting is refused.
                self._move_to(await self.channel.send(self._draw), None)
            self._shown = self._drawn
        for old_id, token in list(self._old_boards.items()):
            await self._note(settled=False)
            if not (token and await token.discard()):
                await self.channel.delete(old_id)
            del self._old_boards[old_id]
        await self._reminder.paint()

    async def _edit(self, screen: Screen) -> bool:
        """Edit the board, or say that there is none to edit."""
        if self._id is None:
            return False
        try:
            if self._token and self._token.is_live:
                with contextlib.suppress(Expired):
                    await self._token.edit(screen)
                    self._channel_edits = 0
                    return True
            self._channel_edits += 1
            await self.channel.edit(self._id, self._draw)
        except discord.HTTPException as error:
            if error.code not in (UNKNOWN_MESSAGE, THREAD_ARCHIVED):
                raise
            if error.code == UNKNOWN_MESSAGE:
                self._id = None
            return False
        return True

    def _age(self) -> timedelta:
        return discord.utils.utcnow() - discord.utils.snowflake_time(self._id) if self._id else timedelta()

    def _move_to(self, message_id: int, token: Token | None) -> None:
        if self._id:
            self._old_boards[self._id] = self._token
        self._id, self._token, self._shown, self._channel_edits = message_id, token, None, 0

    async def _note(self, *, settled: bool) -> None:
        posts = Posts(self._id, self._reminder.message_id, self._reminder.stamp)
        if settled or posts != self._noted:
            await self._hooks.note(self._scene.table, posts, settled)
            self._noted = posts

    def _draw(self) -> Screen:
        table = self._scene.table
        with speaking(table.language):
            screen = screens.board(table.view(), self._scene.icons)
        self._drawn = fingerprint(screen)
        return screen
