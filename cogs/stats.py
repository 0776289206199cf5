"""`/stats` and `/leaderboard`. Each server has its own standings, and direct messages share one."""

import discord
from discord import Interaction, app_commands

from cogs.base import Cog, anywhere
from cogs.screens import stats as screens
from cogs.screens.parts import Screen
from cogs.screens.stats import RATED_GAMES, ChooseRanking, RankingPage, ShowChart
from cogs.transport.reply import Reply
from cogs.transport.router import on_click
from game.competition.standings import Standing
from game.i18n import N_, _

_CHARTED = 200  # The latest games.


class Stats(Cog):
    @anywhere
    @app_commands.command(description=N_("Show a player's games, wins, streak and rating"))
    @app_commands.describe(player=N_("Whose record to show, if not your own"))
    async def stats(self, interaction: Interaction, player: discord.User | None = None) -> None:
        reply, user = Reply.to(interaction), player or interaction.user
        await reply.public(await self._stats(reply, user.id, user.display_name))

    @on_click
    async def switch_chart(self, reply: Reply, route: ShowChart) -> None:
        await reply.update(await self._stats(reply, route.user, game=route.game))

    @anywhere
    @app_commands.command(description=N_("Show this server's ranking"))
    async def leaderboard(self, interaction: Interaction) -> None:
        reply = Reply.to(interaction)
        counts = {game: (await self.services.standings.ranking(reply.guild_id, game, 0, 0))[1] for game in RATED_GAMES}
        await reply.public(await self._ranking(reply, max(counts, key=lambda game: counts[game] > 0), 0))

    @on_click
    async def switch_game(self, reply: Reply, route: ChooseRanking) -> None:
        await reply.update(await self._ranking(reply, reply.values[0], 0))

    @on_click
    async def turn_page(self, reply: Reply, route: RankingPage) -> None:
        await reply.update(await self._ranking(reply, route.game, route.page))

    async def _stats(self, reply: Reply, user: int, name: str = "", game: str = "") -> Screen:
        standings = await self.services.standings.of(user, reply.guild_id)
        rated = (kind for kind in RATED_GAMES if kind in standings and standings[kind].rated_games)
        game = game or next(rated, "")
        history = await self.services.standings.history(user, reply.guild_id, game, _CHARTED) if game else []
        if 0 < len(history) < _CHARTED:
            history.insert(0, history[0]._replace(rating=Standing().rating))
        name = name or (standings[game].name if game in standings else _("Someone"))
        return screens.stats(user, name, standings, game, history)

    async def _ranking(self, reply: Reply, game: str, page: int) -> Screen:
        size = screens.PAGE_SIZE
        standings, total = await self.services.standings.ranking(reply.guild_id, game, page * size, size)
        if page >= screens.page_count(total):  # The ranking has shrunk since the button was made.
            return await self._ranking(reply, game, screens.page_count(total) - 1)
        return screens.leaderboard(game, page, standings, total)
