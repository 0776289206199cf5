"""`/carnival`, and the buttons that pick cards."""

from functools import partial
from typing import cast

import msgspec
from discord import Interaction, app_commands

from cogs.base import Services, on_click
from cogs.game_cog import GameCog, place_of
from cogs.input.drafts import Drafts
from cogs.screens import carnival as screens
from cogs.transport.reply import Reply
from game.i18n import N_
from game.likeness.cards import parse_cards
from game.likeness.carnival import Carnival, Choose
from game.tables import actions
from game.tables.table import Options

_OPTIONS = Options(latecomers=True)


class CarnivalRounds(GameCog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._drafts = Drafts()

    @app_commands.command(description=N_("Open a round of the card-guessing carnival"))
    @app_commands.guild_install()
    @app_commands.allowed_contexts(guilds=True, dms=True, private_channels=False)
    async def carnival(self, interaction: Interaction) -> None:
        reply = Reply.to(interaction)
        place = place_of(reply, await self.services.servers.settings(reply.guild_id))
        table = await self.open_table(reply, place, Carnival(), _OPTIONS)
        await self.presenter.show_hand(reply, table)  # The round may begin by itself.

    @on_click("golden")
    async def choose_role(self, reply: Reply, table_id: str) -> None:
        (role,) = reply.values
        game = Carnival(hosted=True) if role == "host" else Carnival(length=int(role))
        await self.manage(reply, partial(actions.configure, by=reply.person, game=game, options=_OPTIONS), table_id)

    @on_click("suit")
    async def choose_suit(self, reply: Reply, table_id: str, suit: str) -> None:
        await self.show_hand(reply, table_id, suit)

    @on_click("pick")
    async def pick(self, reply: Reply, table_id: str, stamp: str, verb: str, card: str) -> None:
        move = msgspec.convert({"verb": verb, "cards": parse_cards(card) if card else ()}, Choose)
        await self.play(reply, move, table_id, stamp)

    @on_click("type")
    async def open_form(self, reply: Reply, table_id: str) -> None:
        view = (await self.tables.require(reply.channel_id, table_id)).view(reply.person.id)
        draft = self._drafts.get((reply.person.id, table_id, view.stamp))
        await reply.open_form(screens.typing_form(cast(screens.View, view), draft.get("cards", "")))

    @on_click("typed")
    async def submit_form(self, reply: Reply, table_id: str) -> None:
        view = (await self.tables.require(reply.channel_id, table_id)).view(reply.person.id)
        self._drafts.keep((reply.person.id, table_id, view.stamp), reply.fields)  # A pick that is taken outdates it.
        await self.play(reply, Choose("set", parse_cards(reply.fields["cards"])), table_id)
