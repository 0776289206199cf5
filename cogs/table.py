"""The buttons that every table has, whichever game it holds."""

from functools import partial

from cogs.base import on_click
from cogs.game_cog import GameCog
from cogs.transport.reply import Reply
from game.tables import actions


class TableButtons(GameCog):
    @on_click("join")
    async def join(self, reply: Reply, table_id: str) -> None:
        await self.take_seat(reply, partial(actions.join, person=reply.person), table_id)

    @on_click("begin")
    async def begin(self, reply: Reply, table_id: str) -> None:
        await self.take_seat(reply, partial(actions.begin, by=reply.person), table_id)

    @on_click("leave")
    async def leave(self, reply: Reply, table_id: str) -> None:
        await self.manage(reply, partial(actions.leave, user=reply.person.id), table_id)

    @on_click("hand")
    async def hand(self, reply: Reply, table_id: str) -> None:
        if reply.is_public_click:
            await self.presenter.answer_on_board(reply, await self.tables.require(reply.channel_id, table_id))
        await self.show_hand(reply, table_id)

    @on_click("remind")
    async def hand_from_reminder(self, reply: Reply, table_id: str) -> None:
        await self.show_hand(reply, table_id)

    @on_click("rematch")
    async def rematch(self, reply: Reply, table_id: str) -> None:
        await self.open_rematch(reply, table_id)
