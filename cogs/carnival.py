"""`/carnival`, and the buttons that pick cards."""

from functools import partial
from typing import cast

from discord import Interaction, app_commands

from cogs.base import Services, anywhere
from cogs.flows import opening
from cogs.game_cog import GameCog
from cogs.input.drafts import Drafts
from cogs.screens import carnival as screens
from cogs.screens.carnival import ChangePick, ChooseRole, ChooseSuit, OpenTypingForm, SubmitTyped
from cogs.transport.places import place_of
from cogs.transport.reply import Reply
from cogs.transport.router import on_click
from game.i18n import N_
from game.likeness.cards import parse_cards
from game.likeness.carnival import Carnival, Choose, PendingCard
from game.tables import actions
from game.tables.table import Options

_OPTIONS = Options(latecomers=True)


class CarnivalRounds(GameCog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._drafts = Drafts()

    @anywhere
    @app_commands.command(description=N_("Open a round of the card-guessing carnival"))
    async def carnival(self, interaction: Interaction) -> None:
        reply = Reply.to(interaction)
        place = place_of(reply, await self.services.servers.settings(reply.guild_id))
        await opening.open_table(self.services, reply, place, Carnival(), _OPTIONS)

    @on_click
    async def choose_role(self, reply: Reply, route: ChooseRole) -> None:
        (role,) = reply.values
        game = Carnival(hosted=True) if role == "host" else Carnival(length=int(role))
        await self.manage(
            reply, partial(actions.configure, by=reply.person, game=game, options=_OPTIONS), route.table_id
        )

    @on_click
    async def choose_suit(self, reply: Reply, route: ChooseSuit) -> None:
        await self.show_hand(reply, route.table_id, PendingCard(route.suit))

    @on_click
    async def pick(self, reply: Reply, route: ChangePick) -> None:
        move = Choose(route.verb, parse_cards(route.card) if route.card else ())
        await self.play(reply, move, route.table_id, route.stamp)

    @on_click
    async def open_form(self, reply: Reply, route: OpenTypingForm) -> None:
        view = (await self.tables.require(reply.channel_id, route.table_id)).view(reply.person.id)
        draft = self._drafts.get((reply.person.id, route.table_id, view.stamp))
        await reply.open_form(screens.typing_form(cast(screens.View, view), draft.get("cards", "")))

    @on_click
    async def submit_form(self, reply: Reply, route: SubmitTyped) -> None:
        view = (await self.tables.require(reply.channel_id, route.table_id)).view(reply.person.id)
        self._drafts.keep(
            (reply.person.id, route.table_id, view.stamp), reply.fields
        )  # A pick that is taken outdates it.
        await self.play(reply, Choose("set", parse_cards(reply.fields["cards"])), route.table_id)
