"""`/privacy`: see what is stored about you, and delete it."""

from discord import Interaction, app_commands

from cogs.base import Cog, anywhere
from cogs.screens import privacy as screens
from cogs.screens.parts import Screen, note
from cogs.screens.privacy import PrivacyStep
from cogs.transport.reply import Reply
from cogs.transport.router import on_click
from game.i18n import N_, _


class Privacy(Cog):
    @anywhere
    @app_commands.command(description=N_("See what is stored about you, and delete it"))
    async def privacy(self, interaction: Interaction) -> None:
        await Reply.to(interaction).private(await self._holdings(interaction.user.id))

    @on_click
    async def step(self, reply: Reply, route: PrivacyStep) -> None:
        user = reply.person.id
        if route.step == "delete":
            await self.tables.forget(user)  # First, since leaving a game may finish it and count a result.
            await self.services.standings.forget(user)
            await reply.update(note(_("Done. Nothing is stored about you now.")))
        else:
            await reply.update(screens.confirmation() if route.step == "ask" else await self._holdings(user))

    async def _holdings(self, user: int) -> Screen:
        tables = await self.services.saved.channels_with(user)
        return screens.holdings(user, await self.services.standings.everywhere(user), len(tables))
