"""What every cog is given, and how it declares the buttons, menus and forms that it answers."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from discord.ext import commands

from cogs.messages.presenter import Presenter
from cogs.screens.icons import Icons
from cogs.transport.reply import Reply
from game.storage.standings import StandingStore
from game.storage.tables import TableStore
from game.tables.actions import Action
from game.tables.servers import Servers
from game.tables.service import Tables
from game.tables.table import Table

Handler = Callable[..., Awaitable[None]]
H = TypeVar("H", bound=Handler)


@dataclass(frozen=True)
class Services:
    tables: Tables
    servers: Servers
    saved: TableStore
    standings: StandingStore
    presenter: Presenter
    icons: Icons
    command_ids: Mapping[str, int]


def on_click(*routes: str) -> Callable[[H], H]:
    """Have a method answer the ids that `route` made with these names. It gets the reply, then the id's arguments."""

    def mark(method: Any) -> Any:
        method.routes = routes
        return method

    return mark


class Cog(commands.Cog):
    def __init__(self, services: Services) -> None:
        self.services = services
        self.tables = services.tables
        self.presenter = services.presenter

    def routes(self) -> dict[str, Handler]:
        methods = vars(type(self)).items()
        return {route: getattr(self, name) for name, method in methods for route in getattr(method, "routes", ())}

    async def act(self, reply: Reply, action: Action, table_id: str | None = None) -> Table:
        """Change the table of the reply's channel. A button gives the id of the table that it was made for."""
        return await self.tables.act(reply.channel_id, action, table_id, reply.interaction.id)
