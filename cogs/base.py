"""The base of every cog: the services that it is given, and where its commands are offered."""

import inspect
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeVar

from discord import app_commands
from discord.ext import commands

from cogs.messages.presenter import Presenter
from cogs.messages.tournament_director import Director
from cogs.screens.icons import Icons
from cogs.transport.outbox import Outbox
from cogs.transport.reply import Reply
from game.storage.leaderboards import LeaderboardStore
from game.storage.moderation import ModerationStore
from game.storage.preferences import PreferenceStore
from game.storage.privacy import PrivacyStore
from game.storage.puzzles import PuzzleStore
from game.storage.seasons import SeasonStore
from game.storage.standings import StandingStore
from game.storage.tables import TableStore
from game.tables.actions import Action
from game.tables.servers import Servers
from game.tables.service import Tables
from game.tables.table import Table
from game.tables.tasks import Tasks
from game.tables.tournament_service import Tournaments

T = TypeVar("T")


@dataclass(frozen=True)
class Services:
    tables: Tables
    servers: Servers
    saved: TableStore
    standings: StandingStore
    presenter: Presenter
    outbox: Outbox
    icons: Icons
    command_ids: Mapping[str, int]
    moderation: ModerationStore
    seasons: SeasonStore
    leaderboards: LeaderboardStore
    privacy: PrivacyStore
    preferences: PreferenceStore
    puzzles: PuzzleStore
    tasks: Tasks
    tournaments: Tournaments
    director: Director


def anywhere(command: T) -> T:
    """Offer a top-level command in servers and in every kind of DM, whether a server or a person installed the app."""
    command = app_commands.allowed_installs(guilds=True, users=True)(command)
    return app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)(command)


def servers_only(command: T) -> T:
    """Offer a top-level command only in servers that have added the bot."""
    command = app_commands.allowed_installs(guilds=True, users=False)(command)
    return app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)(command)


class Cog(commands.Cog):
    def __init__(self, services: Services) -> None:
        self.services = services
        self.tables = services.tables
        self.presenter = services.presenter

    @classmethod
    def command_names(cls) -> list[str]:
        """The top-level slash commands that this cog offers."""
        members = (member for _name, member in inspect.getmembers_static(cls))
        kinds = app_commands.Command, app_commands.Group
        return [member.name for member in members if isinstance(member, kinds) and member.parent is None]

    async def act(self, reply: Reply, action: Action, table_id: str | None = None) -> Table:
        """Change the table of the reply's channel. A button gives the id of the table that it was made for."""
        return await self.tables.act(reply.channel_id, action, table_id, reply.interaction.id)
