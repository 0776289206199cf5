"""What the gateway tells us: that a channel is gone, or that players cannot reach the bot for a while."""

import discord
from discord.ext import commands

from game.tables.service import Tables
from game.tables.shards import Shards

listener = commands.Cog.listener


class Gateway(commands.Cog):
    def __init__(self, client: discord.Client, tables: Tables, shards: Shards) -> None:
        self._client = client
        self._tables = tables
        self._shards = shards

    @listener("on_shard_connect")
    @listener("on_shard_resumed")
    async def connected(self, shard: int) -> None:
        self._shards.connected(shard, self._client.shard_count or 1)

    @listener()
    async def on_shard_disconnect(self, shard: int) -> None:
        self._shards.disconnected(shard)

    @listener()
    async def on_guild_unavailable(self, guild: discord.Guild) -> None:
        self._shards.server_down(guild.id)

    @listener("on_guild_available")
    @listener("on_guild_join")
    async def available(self, guild: discord.Guild) -> None:
        self._shards.server_up(guild.id)

    @listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        for table in self._tables.in_server(guild.id):
            await self._tables.close_unreachable(table.channel_id)

    @listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._tables.close_unreachable(channel.id)

    @listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._tables.close_unreachable(event.thread_id)
