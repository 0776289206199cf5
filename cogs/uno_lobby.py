"""The host's controls in a lobby of classic UNO: computer players and house rules."""

from functools import partial

from cogs.game_cog import GameCog
from cogs.screens import house_rules
from cogs.screens.house_rules import ChangeRules
from cogs.screens.parts import Screen
from cogs.screens.seats import LEVELS
from cogs.screens.uno_board import AddComputer, ChangeComputer, ShowRules
from cogs.transport.reply import Reply
from cogs.transport.router import on_click
from game.interface import Moment, Stage
from game.tables import actions
from game.tables.actions import Person
from game.tables.setup import Setup, read_setup
from game.tables.table import Table
from game.uno.game import UnoGame


def rules_screen(table: Table, person: Person) -> Screen:
    """The rules in force, with menus for whoever may change them."""
    setup = _setup_of(table)
    if table.stage is Stage.LOBBY and actions.may_host(table, person):
        return house_rules.panel(setup, table.id)
    return Screen([house_rules.explanation(setup)])


def _setup_of(table: Table) -> Setup:
    assert isinstance(table.game, UnoGame)
    return Setup(table.game.rules, table.options)


class UnoLobby(GameCog):
    @on_click
    async def add_computer(self, reply: Reply, route: AddComputer) -> None:
        await self.manage(reply, partial(actions.add_computer, by=reply.person, seen=route.seen), route.table_id)

    @on_click
    async def change_computer(self, reply: Reply, route: ChangeComputer) -> None:
        level = next((level for level in LEVELS if level in reply.values), None)
        change = partial(actions.change_computer, by=reply.person, level=level, seen=route.seen)
        await self.manage(reply, change, route.table_id)

    @on_click
    async def show_rules(self, reply: Reply, route: ShowRules) -> None:
        await reply.private(rules_screen(await self.tables.require(reply.channel_id, route.table_id), reply.person))

    @on_click
    async def change_rules(self, reply: Reply, route: ChangeRules) -> None:
        def change(table: Table, moment: Moment) -> Table:
            setup = read_setup(house_rules.chosen_in(route.menu, reply.values), _setup_of(table))
            return actions.configure(table, moment, reply.person, UnoGame(setup.rules), setup.options)

        await reply.update(rules_screen(await self.act(reply, change, route.table_id), reply.person))
