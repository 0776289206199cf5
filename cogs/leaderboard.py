"""`/leaderboard`: the ranking of a server or a group DM, for each game and season."""

import discord
from discord import Interaction, app_commands
from discord.app_commands import Choice, Range

from cogs.base import Cog, Services, anywhere
from cogs.screens import leaderboard as screens
from cogs.screens.leaderboard import PAGE_SIZE, ChooseRanking, ChooseSeason, RankingPage
from cogs.screens.parts import Screen
from cogs.screens.stats import GAMES, RATED_GAMES
from cogs.transport.members import MOST_USERS, still_members
from cogs.transport.reply import Reply
from cogs.transport.router import on_click
from game.i18n import N_
from game.refusal import Reason, Refusal
from game.storage.standings import Ladder

_GAMES = [Choice(name=GAMES[game], value=game) for game in RATED_GAMES]
_MEMBER_CHECKS = 3  # Those who move up in place of people who left may have left too, so the check is repeated.


class LeaderboardReason(Reason):
    NO_SEASON = N_("There is no season {season} here yet. The current one is season {current}.")


class Leaderboard(Cog):
    @anywhere
    @app_commands.command(description=N_("Show the ranking of this server or group"))
    @app_commands.describe(game=N_("The game to rank"), season=N_("The number of an earlier season"))
    @app_commands.choices(game=_GAMES)
    async def leaderboard(
        self, interaction: Interaction, game: str | None = None, season: Range[int, 1] | None = None
    ) -> None:
        reply = Reply.to(interaction)
        await reply.public(await self._page(reply, game, season))

    @on_click
    async def switch_game(self, reply: Reply, route: ChooseRanking) -> None:
        await reply.update(await self._page(reply, reply.values[0], route.season))

    @on_click
    async def switch_season(self, reply: Reply, route: ChooseSeason) -> None:
        await reply.update(await self._page(reply, route.game, int(reply.values[0])))

    @on_click
    async def turn_page(self, reply: Reply, route: RankingPage) -> None:
        await reply.update(await self._page(reply, route.game, route.season, route.page))

    async def _page(self, reply: Reply, game: str | None, season: int | None, page: int = 0) -> Screen:
        seasons, boards = self.stores.seasons, self.stores.leaderboards
        current = await seasons.current(reply.scope_id)
        season = season or current
        if season > current:
            raise Refusal(LeaderboardReason.NO_SEASON, season=season, current=current)
        if game is None:
            played = await boards.games(reply.scope_id, season)
            game = max(RATED_GAMES, key=played.__contains__)
        ladder = Ladder(reply.scope_id, game, season)
        await _check_members(self.services, reply.interaction.client, ladder, page * PAGE_SIZE)
        ranked, total = await boards.page(ladder, page * PAGE_SIZE, PAGE_SIZE)
        if page >= screens.page_count(total):  # The ranking has shrunk since the button was made.
            return await self._page(reply, game, season, screens.page_count(total) - 1)
        return screens.leaderboard(ladder, current, await seasons.ended_at(reply.scope_id, season), page, ranked, total)


async def podium(services: Services, client: discord.Client, guild_id: int, season: int) -> Screen:
    """The announcement that a season is over."""
    played = await services.stores.leaderboards.games(guild_id, season)
    best = {}
    for ladder in (Ladder(guild_id, game, season) for game in RATED_GAMES if game in played):
        await _check_members(services, client, ladder, 0)
        best[ladder.game], _total = await services.stores.leaderboards.page(ladder, 0, PAGE_SIZE)
    return screens.podium(season, best)


async def _check_members(services: Services, client: discord.Client, ladder: Ladder, offset: int) -> None:
    """Find out who near `offset` has left the server or come back. If Discord does not say, nothing changes."""
    for _attempt in range(_MEMBER_CHECKS):
        users = await services.stores.leaderboards.candidates(ladder, offset, MOST_USERS)
        present = await still_members(client, ladder.scope_id, users)
        if present is None or not await services.stores.leaderboards.mark_absent(ladder.scope_id, users, present):
            return
