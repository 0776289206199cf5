"""Noting when the bot is added to a server or removed from one."""

import discord
from discord.ext import commands

from game.storage.memberships import MembershipStore
from game.tables.shards import Shards


class Memberships(commands.Cog):
    """If the database fails at one of these moments, the next start makes up for it."""

    def __init__(self, client: discord.Client, store: MembershipStore, shards: Shards) -> None:
        self._client = client
        self._store = store
        self._shards = shards

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        present = [guild.id for guild in self._client.guilds]
        await self._store.reconcile(present, self._shards.owns, discord.utils.utcnow().timestamp())

    @commands.Cog.listener("on_guild_join")
    @commands.Cog.listener("on_guild_available")
    async def appeared(self, guild: discord.Guild) -> None:
        if self._client.is_ready():  # Until then, servers arrive by the thousand, and are noted all at once.
            await self._store.joined(guild.id)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._store.removed(guild.id, discord.utils.utcnow().timestamp())
