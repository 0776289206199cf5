"""What the cogs of all table games do alike: open a table, make a move, and answer with the right message."""

from collections.abc import Sequence
from functools import partial

import discord

from cogs.base import Cog
from cogs.screens import seats
from cogs.screens.markup import link_commands, quoted
from cogs.screens.parts import note
from cogs.transport.reply import Reply
from game.i18n import N_, language_for
from game.interface import Level, Move, PendingChoice
from game.refusal import Reason, Refusal
from game.tables import actions, opening
from game.tables.actions import Action
from game.tables.opening import Place
from game.tables.servers import ServerSettings
from game.tables.table import AnyGame, Options, Table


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


class GameCog(Cog):
    async def open_table(
        self, reply: Reply, place: Place, game: AnyGame, options: Options, computers: Sequence[Level] = ()
    ) -> Table:
        start = partial(
            opening.open_table, place=place, host=reply.person, game=game, options=options, computers=computers
        )
        table = await self.tables.open(place.channel_id, start, reply.interaction.id)
        await self.presenter.post_board(reply, table)
        return table

    async def open_rematch(self, reply: Reply, table_id: str, game: AnyGame | None = None) -> None:
        place = place_of(reply, await self.services.servers.settings(reply.guild_id))
        again = partial(opening.rematch, place=place, by=reply.person, of=table_id, game=game)
        table = await self.tables.open(place.channel_id, again, reply.interaction.id)
        if not self.presenter.has_board(table):
            await self.presenter.post_board(reply, table)
            if not (table.game.on_turn is not None or table.game.begins_unattended):
                return  # There is no hand to show, or the host gets it with Begin.
        await self.presenter.show_hand(reply, table)

    async def take_seat(self, reply: Reply, action: Action, table_id: str | None = None) -> None:
        """Join or begin, and get a live hand at once."""
        table = await self.act(reply, action, table_id)
        if reply.is_public_click:
            await self.presenter.answer_on_board(reply, table)
        if table.seat_of(reply.person.id) is not None:
            await self.presenter.show_hand(reply, table)
        elif not reply.is_public_click:
            await self.presenter.post_board(reply, table)

    async def show_hand(self, reply: Reply, table_id: str | None = None, choice: PendingChoice | None = None) -> None:
        table = await self.tables.require(reply.channel_id, table_id)
        actions.require_seat(table, reply.person.id)
        await self.presenter.show_hand(reply, table, choice)

    async def manage(self, reply: Reply, action: Action, table_id: str | None, done: str = "") -> None:
        """Change the table. The board is answer enough to a click on it; a command is told `done`."""
        table = await self.act(reply, action, table_id)
        await (self.presenter.answer_on_board(reply, table) if reply.is_public_click else reply.private(note(done)))

    async def play(self, reply: Reply, move: Move, table_id: str | None = None, stamp: int | None = None) -> None:
        """Make a move. If it still lacks a choice, such as a wild's color, the hand asks for that instead."""
        user = reply.person.id
        try:
            table = await self.tables.require(reply.channel_id, table_id)
            if not (choice := table.pending(user, move, stamp)):
                table = await self.act(reply, partial(actions.play, user=user, move=move, seen=stamp), table_id)
        except Refusal as refusal:
            if not (table_id and reply.is_private_click):
                raise
            await self._refuse_on_hand(reply, table_id, refusal)
            return
        if reply.is_public_click:
            await self.presenter.answer_on_board(reply, table)
        else:
            await self.presenter.show_hand(reply, table, choice)

    async def _refuse_on_hand(self, reply: Reply, table_id: str, refusal: Refusal) -> None:
        """Say why on the hand that was clicked, and bring that hand up to date."""
        why = link_commands(refusal.explain(quoted), self.services.command_ids)
        table = self.tables.get(reply.channel_id)
        if table and table.id == table_id:
            await self.presenter.show_hand(reply, table, notice=why)
        else:
            await reply.update(seats.outdated(table_id, why))
