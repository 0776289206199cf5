"""Sending each click and form to the cog that answers it. An id holds all that is needed, so it outlives a restart."""

from collections.abc import Iterable

import discord
from discord.ext import commands

from cogs.base import Cog
from cogs.transport.boundary import Boundary, BoundaryReason
from cogs.transport.reply import Reply
from game.refusal import Refusal


class Clicks(commands.Cog):
    def __init__(self, boundary: Boundary, cogs: Iterable[Cog]) -> None:
        self._boundary = boundary
        self._handlers = {route: handler for cog in cogs for route, handler in cog.routes().items()}

    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            await self._boundary.handle(interaction, self._route)

    async def _route(self, reply: Reply) -> None:
        route, *arguments = reply.custom_id.split(":")
        if route not in self._handlers:
            raise Refusal(BoundaryReason.UNKNOWN)
        await self._handlers[route](reply, *arguments)
