"""Whether a table can stand where an interaction came from."""

import discord

from cogs.transport.reply import Reply
from game.i18n import N_, language_for
from game.refusal import Reason, Refusal
from game.tables.opening import Place
from game.tables.servers import ServerSettings


class PlaceReason(Reason):
    NOT_INSTALLED = N_("Games need the bot itself to be here. Add it to this server, or play in a DM with it.")
    MAY_NOT_POST = N_(
        "I may not post in this channel, so a game here would get stuck. Ask a moderator to give me View Channel "
        "and Send Messages (in a thread, Send Messages in Threads), or use another channel."
    )
    THREAD_LOCKED = N_("This thread is locked, so a game here would get stuck. Use another channel.")


def board_language(reply: Reply, settings: ServerSettings) -> str:
    locale = reply.interaction.guild_locale
    return settings.language or (language_for(locale.value) if locale else reply.language)


def place_of(reply: Reply, settings: ServerSettings) -> Place:
    """Where a table would stand, provided that the bot can keep a board there."""
    interaction, channel = reply.interaction, reply.interaction.channel
    if interaction.context.private_channel or (
        reply.guild_id and interaction.is_user_integration() and not interaction.is_guild_integration()
    ):
        raise Refusal(PlaceReason.NOT_INSTALLED)
    if reply.guild_id:
        may = interaction.app_permissions
        in_thread = isinstance(channel, discord.Thread)
        if not (may.view_channel and (may.send_messages_in_threads if in_thread else may.send_messages)):
            raise Refusal(PlaceReason.MAY_NOT_POST)
        if isinstance(channel, discord.Thread) and channel.locked and not may.manage_threads:
            raise Refusal(PlaceReason.THREAD_LOCKED)
    return Place(reply.channel_id, reply.guild_id, board_language(reply, settings))
