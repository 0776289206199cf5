"""Turning a screen into the arguments of a discord.py call, and telling its failures apart."""

import asyncio
import io
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, Literal, TypeVar

import aiohttp
import discord
from discord.webhook.async_ import async_context, interaction_response_params

from cogs.screens.parts import Attachment, Part, Screen

T = TypeVar("T")

UNKNOWN_CHANNEL, UNKNOWN_SERVER, UNKNOWN_MESSAGE, THREAD_ARCHIVED = 10003, 10004, 10008, 50083
FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)  # All that a call to Discord may raise.

_INVALID_BODY = 50035
_PLAIN_EDIT = {
    "flags": discord.MessageFlags(components_v2=True).value,
    "allowed_mentions": discord.AllowedMentions.none().to_dict(),
    "attachments": [],
}


class _Layout(discord.ui.LayoutView):
    """Ready-made components. It is stopped, so discord.py keeps nothing: clicks are routed by their ids."""

    def __init__(self, components: list[Part]) -> None:
        super().__init__(timeout=None)
        self._components = components
        self.stop()

    def to_components(self) -> list[Part]:
        return self._components

    def has_components_v2(self) -> bool:
        return True


class Form(discord.ui.Modal):
    """A ready-made modal, stopped for the same reason."""

    def __init__(self, form: Part) -> None:
        super().__init__(title=form["title"])
        self._form = form
        self.stop()

    def to_dict(self) -> Part:
        return self._form


async def drawn(screen: Screen) -> Screen:
    """The screen with its picture made, which may take a while."""
    if screen.attachment is None:
        return screen
    return screen._replace(attachment=screen.attachment._replace(content=await _content(screen.attachment)))


async def _content(attachment: Attachment) -> bytes:
    return attachment.content if isinstance(attachment.content, bytes) else await asyncio.to_thread(attachment.content)


async def deliver(
    screen: Screen, call: Callable[..., Awaitable[T]], files_as: Literal["files", "attachments"] = "files"
) -> T:
    """Send or edit through `call`. An edit takes `attachments`, so that any earlier picture goes."""
    mentions = discord.AllowedMentions.none()
    if screen.mention:
        mentions.users = [discord.Object(screen.mention)]
    arguments: dict[str, Any] = {"view": _Layout(screen.components), "allowed_mentions": mentions}
    if screen.attachment is None:
        return await (call(**arguments) if files_as == "files" else call(**arguments, attachments=[]))
    file = discord.File(io.BytesIO(await _content(screen.attachment)), screen.attachment.name)
    try:
        return await call(**arguments, **{files_as: [file]})
    except discord.Forbidden:
        if (words := screen.without_picture()).parts == screen.parts:
            raise
        return await deliver(words, call, files_as)


# Nearly every call is one of the next two, so they skip the view and the message that discord.py would build.


async def answer_with_edit(screen: Screen, interaction: discord.Interaction) -> None:
    """Replace the clicked message, as an interaction's first answer."""
    if screen.attachment or screen.mention:
        await deliver(screen, interaction.response.edit_message, "attachments")
        return
    data = {"components": screen.components, **_PLAIN_EDIT}
    await async_context.get().create_interaction_response(
        interaction.id,
        interaction.token,
        session=interaction.followup.session,
        params=interaction_response_params(discord.InteractionResponseType.message_update.value, data),
    )


async def edit_by_webhook(screen: Screen, webhook: discord.Webhook, message_id: int) -> None:
    if screen.attachment or screen.mention:
        await deliver(screen, partial(webhook.edit_message, message_id), "attachments")
        return
    assert webhook.token
    await async_context.get().edit_webhook_message(
        webhook.id,
        webhook.token,
        message_id,
        session=webhook.session,
        payload={"components": screen.components, **_PLAIN_EDIT},
        with_components=True,
    )


def is_passing(error: Exception) -> bool:
    """Whether a failed call is worth making again later."""
    if isinstance(error, discord.HTTPException):
        return error.status == 429 or error.status >= 500
    return isinstance(error, FAILURES)


def is_bad_emoji(error: Exception) -> bool:
    """Whether Discord refused a message for an emoji, as it does once someone has deleted one of the bot's."""
    return isinstance(error, discord.HTTPException) and error.code == _INVALID_BODY and "emoji" in error.text.lower()
