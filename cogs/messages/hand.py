"""A player's one live hand."""

import contextlib
from collections.abc import Callable

import discord

from cogs.messages.follower import Follower, Scene, fingerprint
from cogs.screens import table as screens
from cogs.screens.parts import Screen
from cogs.transport.reply import Reply
from cogs.transport.token import Expired, Token
from game.i18n import ENGLISH, speaking
from game.interface import PendingChoice
from game.tables.table import Table


class Hand(Follower):
    def __init__(self, scene: Scene, user: int, on_lost: Callable[[], None]) -> None:
        super().__init__(scene)
        self._user = user
        self._on_lost = on_lost
        self._token: Token | None = None
        self._shown: int | None = None
        self._drawn_from: Table | None = None
        self._language = ENGLISH
        self._choice: tuple[PendingChoice | None, int] = None, 0  # With the stamp under which it was begun.

    @property
    def is_live(self) -> bool:
        """Whether the player has a hand that the bot can edit, or is just being given one."""
        return self._lock.locked() or (self._token is not None and self._token.is_live)

    def refresh(self) -> None:
        """Most moves leave most hands as they are, and those need no task."""
        if self._lock.locked() or self._shown is None or self._may_differ():
            super().refresh()

    async def answer(self, reply: Reply, choice: PendingChoice | None = None, notice: str = "") -> None:
        """Show the hand in place of a clicked one, or else anew. Any other hand of this player's is retired."""
        if self._lock.locked():
            await reply.acknowledge()
        async with self._lock:
            self._language = reply.language
            self._choice = choice, self._scene.table.view(self._user).stamp if choice else 0
            screen, old, self._shown = self._draw(), self._token, None
            self._token = await _in_place_or_anew(reply, screen.with_notice(notice))
            self._shown = fingerprint(screen)  # Without the notice, which stays until the hand next changes.
        if old and old.message_id != self._token.message_id:
            self._scene.tasks.start(old.discard())

    async def _paint(self) -> None:
        if self._token is None or not self._token.is_live:
            return
        screen = self._draw()
        if (wanted := fingerprint(screen)) == self._shown:
            return
        self._shown = None  # A call that fails may still have taken effect.
        try:
            await self._token.edit(screen)
            self._shown = wanted
        except (Expired, discord.NotFound):
            self._on_lost()

    def _may_differ(self) -> bool:
        return self._scene.table is not self._drawn_from and fingerprint(self._draw()) != self._shown

    def _draw(self) -> Screen:
        self._drawn_from = self._scene.table
        view = self._drawn_from.view(self._user)
        choice, stamp = self._choice
        with speaking(self._language):
            return screens.hand(view, self._scene.icons, choice if stamp == view.stamp else None)


async def _in_place_or_anew(reply: Reply, screen: Screen) -> Token:
    if reply.is_private_click:
        with contextlib.suppress(discord.NotFound):  # The clicked hand has just been retired.
            return await reply.update(screen)
    return await reply.private(screen)
