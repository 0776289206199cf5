"""Comparing what players did and saw with what the database holds."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from benchmarks import seeding
from benchmarks.party import Attempt, Party
from benchmarks.standin.world import Json, World, buttons_of, text_of
from benchmarks.waiting import within
from cogs.screens import table as screens
from game.storage.database import Database
from game.storage.standings import StandingStore
from game.storage.tables import TableStore
from game.tables import codec
from game.tables.table import Table
from game.uno import record, rules
from game.uno.game import UnoGame

_COUNTDOWN = re.compile(r"<t:\d+:R>")  # A restart gives a fresh turn, and does not save it.


class Audit:
    """A rematch replaces its channel's saved table, so each finished game must be checked once before that."""

    def __init__(self, database_url: str, world: World, parties: Sequence[Party]) -> None:
        self._url = database_url
        self._world = world
        self._parties = parties
        self.saved: set[Attempt] = set()  # The moves of the games finished so far, and of those now live.
        self.finished: dict[str, Table] = {}

    async def check(self, patience: float = 30) -> list[str]:
        """All that is wrong, a line each. The players must be at rest; boards get `patience` to catch up."""
        database = Database(self._url)
        try:
            return [fault for party in self._parties for fault in await self._check(database, party, patience)]
        finally:
            await database.close()

    async def _check(self, database: Database, party: Party, patience: float) -> list[str]:
        row = await TableStore(database).read(party.channel.id)
        table = codec.decode(row.state) if row else None
        if table and not table.is_live:
            self.finished[table.id] = table
        finished = {each.id: each for each in self.finished.values() if each.channel_id == party.channel.id}
        games = finished | ({table.id: table} if table else {})
        saved = {move for each in games.values() for move in _moves_of(each)}
        self.saved |= saved

        faults = [f"lost: {move}" for move in party.confirmed if move not in saved]
        faults += [f"saved, but never asked for: {move}" for move in saved.difference(party.attempts)]
        faults += [f"confirmed twice: {move}" for move, times in Counter(party.confirmed).items() if times > 1]
        for player in party.players:
            standing = (await StandingStore(database).of(player.id, party.channel.guild_id)).get("uno")
            if (counted := standing.games if standing else 0) != len(finished):
                faults.append(f"miscounted: {player.name} has {counted} games for {len(finished)}")
        if table is None:
            return [*faults, "lost: the table that the board shows"] if party.board else faults
        faults += _check_state(table, party)
        wanted = look_of(screens.board(table.view(), seeding.icons_of(self._world)).components)
        if not await within(patience, lambda: party.board and look_of(party.board.components) == wanted):
            faults.append(f"behind: the board of table {table.id}")
        return faults


def _moves_of(table: Table) -> Iterator[Attempt]:
    """A single round is dealt with stamp 1, and each move of these players adds one."""
    assert isinstance(table.game, UnoGame)
    for stamp, line in enumerate(table.game.log.splitlines(), 1):
        seat, _, move = line.partition(" ")
        yield Attempt(table.id, stamp, int(seat), move)


def _check_state(table: Table, party: Party) -> Iterator[str]:
    game = table.game
    assert isinstance(game, UnoGame)
    if game.round is None:
        return
    dealt = rules.deal(game.rules, game.dealt, game.round.seed, game.dealer)
    *_, (replayed, _events) = (dealt, []), *record.steps(dealt, tuple(game.log.splitlines()))
    if (replayed.hands, replayed.discard, replayed.turn) != (game.round.hands, game.round.discard, game.round.turn):
        yield f"unexplained: the cards of table {table.id} do not follow from its moves"
    for player, hand in party.hands.items():
        stamps = re.findall(rf"uno:{table.id}:(\d+):", " ".join(hand.buttons))
        if any(int(stamp) > game.round.steps for stamp in stamps):
            yield f"shown, but not saved: the hand of {player.name} at table {table.id}"


def look_of(components: list[Json]) -> tuple[str, list[str]]:
    """A message's words and buttons, without its countdown."""
    return _COUNTDOWN.sub("", text_of(components)), buttons_of(components)
