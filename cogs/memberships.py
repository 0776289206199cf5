"""Noting when the bot is added to a server or removed from one."""

import discord
from discord.ext import commands

from cogs.base import Cog


class Memberships(Cog):
    """If the database fails at one of these moments, the next start makes up for it."""

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        present = [guild.id for guild in self.services.client.guilds]
        await self.stores.memberships.reconcile(present, self.services.shards.owns, self.services.now())

    @commands.Cog.listener("on_guild_join")
    @commands.Cog.listener("on_guild_available")
    async def appeared(self, guild: discord.Guild) -> None:
        if self.services.client.is_ready():  # Until then, servers arrive by the thousand, and are noted all at once.
            await self.stores.memberships.joined(guild.id)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self.stores.memberships.removed(guild.id, self.services.now())
