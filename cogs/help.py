"""`/help`."""

from discord import Interaction, app_commands

from cogs.base import Cog, on_click
from cogs.screens.help import page
from cogs.transport.reply import Reply
from game.i18n import N_


class Help(Cog):
    @app_commands.command(description=N_("Learn how each game is played"))
    async def help(self, interaction: Interaction) -> None:
        await Reply.to(interaction).private(page("uno", self.services.command_ids))

    @on_click("help")
    async def turn_page(self, reply: Reply, topic: str) -> None:
        await reply.update(page(topic, self.services.command_ids))
