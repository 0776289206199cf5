"""Answering one interaction. Discord takes one first response, within 3 s; this hides whether it has been sent."""

import asyncio
import time
from collections.abc import Callable
from functools import partial
from typing import Any, Literal, cast

import discord

from cogs.screens.parts import Part, Screen, note
from cogs.transport import internals, sending
from cogs.transport.sending import Form, in_time, with_picture_drawn
from cogs.transport.token import Token
from game.i18n import language_for
from game.tables.actions import Person

# What the token's original message is: none yet, the clicked one, a private "thinking…", or something new.
_Original = Literal[None, "clicked", "placeholder", "sent"]


class Reply:
    def __init__(self, interaction: discord.Interaction, on_answer: Callable[[float], None]) -> None:
        self.interaction = interaction
        self.language = language_for(interaction.locale.value)
        self._received = time.monotonic()
        self._on_answer = on_answer
        self._original: _Original = None
        self._original_id = interaction.message.id if interaction.message else 0
        self._lock = asyncio.Lock()

    @staticmethod
    def to(interaction: discord.Interaction) -> "Reply":
        return cast(Reply, interaction.extras["reply"])

    # What was asked

    @property
    def channel_id(self) -> int:
        return self.interaction.channel_id or 0

    @property
    def guild_id(self) -> int:
        return self.interaction.guild_id or 0

    @property
    def tokens_only(self) -> bool:
        """Whether the bot itself is absent from this place, and was called there by a person who installed the app."""
        interaction = self.interaction
        if not self.guild_id:
            return interaction.context.private_channel
        return interaction.is_user_integration() and not interaction.is_guild_integration()

    @property
    def scope_id(self) -> int:
        """Whose standings apply here: the server's, the group DM's, or with 0, those of DMs with the bot."""
        return self.guild_id or (self.channel_id if self.tokens_only else 0)

    @property
    def person(self) -> Person:
        user = self.interaction.user
        return Person(user.id, user.display_name, moderator=self.interaction.permissions.manage_messages)

    @property
    def is_public_click(self) -> bool:
        message = self.interaction.message
        return message is not None and not message.flags.ephemeral

    @property
    def is_private_click(self) -> bool:
        """Whether a private message was clicked, and can still be edited by this reply."""
        message = self.interaction.message
        return message is not None and message.flags.ephemeral and self._original in (None, "clicked")

    @property
    def values(self) -> list[str]:
        """What was chosen in a menu."""
        return list(self._data.get("values", ()))

    @property
    def chosen_bots(self) -> set[int]:
        """The bots among the users chosen in a menu."""
        return {int(id) for id, user in self._data.get("resolved", {}).get("users", {}).items() if user.get("bot")}

    @property
    def fields(self) -> dict[str, str]:
        """What was typed in a form."""
        boxes = [label["component"] for label in self._data["components"]]
        return {box["custom_id"]: box["value"] for box in boxes}

    @property
    def custom_id(self) -> str:
        return str(self._data["custom_id"])

    @property
    def _data(self) -> dict[str, Any]:
        return cast(dict[str, Any], self.interaction.data)

    # The answers

    @property
    def is_answered(self) -> bool:
        return self._original is not None

    async def acknowledge(self) -> Token:
        """Meet the deadline without saying anything yet. For a click, the token edits the clicked message."""
        async with self._lock:
            if not self.is_answered:
                response = await in_time(
                    self.interaction.response.defer(ephemeral=True, thinking=not self.interaction.message)
                )
                self._answered("clicked" if self.interaction.message else "placeholder", response)
            return self._token()

    async def update(self, screen: Screen) -> Token:
        """Replace the clicked message."""
        screen = await with_picture_drawn(screen)
        async with self._lock:
            if self.is_answered:
                await self._token().edit(screen)
            else:
                raw = partial(internals.answer_with_edit, self.interaction)
                await sending.edit(screen, self.interaction.response.edit_message, raw)
                self._answered("clicked", None)
            return self._token()

    async def private(self, screen: Screen) -> Token:
        return await self._send(screen, private=True)

    async def tell(self, screen: Screen) -> Token:
        """Answer in private: in place of the clicked message if that is private, and otherwise with a new one."""
        return await (self.update if self.is_private_click else self.private)(screen)

    async def public(self, screen: Screen) -> Token:
        return await self._send(screen, private=False)

    async def open_form(self, form: Part) -> None:
        async with self._lock:
            self._answered("clicked", await in_time(self.interaction.response.send_modal(Form(form))))

    async def _send(self, screen: Screen, *, private: bool) -> Token:
        screen = await with_picture_drawn(screen)  # Outside the lock, so that a slow picture can still be acknowledged.
        async with self._lock:
            if not self.is_answered:
                send = partial(self.interaction.response.send_message, ephemeral=private)
                self._answered("sent", await sending.send(screen, send))
                return self._token()
            if self._original != "placeholder":
                return await self._follow_up(screen, private)
            # A placeholder stays private, and would swallow a follow-up, so it is filled in first.
            placeholder = self._token()
            await placeholder.edit(screen if private else note("…"))
            self._original = "sent"
            if private:
                return placeholder
            token = await self._follow_up(screen, private)
            await placeholder.discard()
            return token

    async def _follow_up(self, screen: Screen, private: bool) -> Token:
        webhook = self.interaction.followup
        message = await sending.send(screen, partial(webhook.send, ephemeral=private, wait=True))
        return Token(webhook, self._received, message.id, original=False)

    def _answered(self, original: _Original, response: discord.InteractionCallbackResponse | None) -> None:
        self._original = original
        if original != "clicked" and response and response.message_id:
            self._original_id = response.message_id
        self._on_answer(time.monotonic() - self._received)

    def _token(self) -> Token:
        return Token(self.interaction.followup, self._received, self._original_id, original=True)
