"""The buttons that every table has, whichever game it holds."""

from functools import partial

from cogs.game_cog import GameCog
from cogs.screens.seats import Begin, HandFromReminder, Join, Leave, Rematch, ShowHand
from cogs.transport.reply import Reply
from cogs.transport.router import on_click
from game.tables import actions


class TableButtons(GameCog):
    @on_click
    async def join(self, reply: Reply, route: Join) -> None:
        await self.take_seat(reply, partial(actions.join, person=reply.person), route.table_id)

    @on_click
    async def begin(self, reply: Reply, route: Begin) -> None:
        await self.take_seat(reply, partial(actions.begin, by=reply.person), route.table_id)

    @on_click
    async def leave(self, reply: Reply, route: Leave) -> None:
        await self.manage(reply, partial(actions.leave, user=reply.person.id), route.table_id)

    @on_click
    async def hand(self, reply: Reply, route: ShowHand) -> None:
        if reply.is_public_click:
            await self.presenter.answer_on_board(reply, await self.tables.require(reply.channel_id, route.table_id))
        await self.show_hand(reply, route.table_id)

    @on_click
    async def hand_from_reminder(self, reply: Reply, route: HandFromReminder) -> None:
        await self.show_hand(reply, route.table_id)

    @on_click
    async def rematch(self, reply: Reply, route: Rematch) -> None:
        await self.open_rematch(reply, route.table_id)
