"""What the cogs of all table games do alike: open a table, make a move, and answer with the right message."""

from collections.abc import Sequence
from functools import partial

from cogs.base import Cog
from cogs.screens import seats
from cogs.screens.markup import link_commands, quoted
from cogs.screens.parts import note
from cogs.transport.places import place_of
from cogs.transport.reply import Reply
from game.interface import Level, Move, PendingChoice
from game.refusal import Refusal
from game.tables import actions, opening
from game.tables.actions import Action
from game.tables.opening import Place
from game.tables.table import AnyGame, Options, Table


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
