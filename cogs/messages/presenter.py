"""Showing every table of this process. The player who acted is answered first; the other messages follow."""

import asyncio
import contextlib
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator

from cogs.messages.board import Board, Hooks
from cogs.messages.follower import Scene
from cogs.messages.hand import Hand
from cogs.screens.icons import Icons
from cogs.transport.outbox import Channel, Outbox
from cogs.transport.reply import Reply
from cogs.transport.sending import FAILURES
from game.interface import PendingChoice
from game.storage.tables import Posts, TableStore
from game.tables.service import Tables
from game.tables.table import Table
from game.tables.tasks import Tasks

_HOLD_SECONDS = 1.0  # The longest that a slow answer may keep a table's other messages waiting.
_CATCHING_UP = 4  # Boards at a time after a restart: few, so that tables in play do not queue behind them.


class Display:
    """The messages of one table."""

    def __init__(self, scene: Scene, channel: Channel, hooks: Hooks) -> None:
        self.scene = scene
        self.board = Board(scene, channel, hooks, self._has_hand)
        self._hands: dict[int, Hand] = {}
        self._held: asyncio.TimerHandle | None = None

    def hand(self, user: int) -> Hand:
        if user not in self._hands:
            self._hands[user] = Hand(self.scene, user, on_lost=self.board.refresh)
        return self._hands[user]

    def hold(self) -> None:
        self._held = self._held or self.scene.tasks.later(_HOLD_SECONDS, self.refresh)

    def refresh(self) -> None:
        if self._held:
            self._held.cancel()
            self._held = None
        for hand in self._hands.values():
            hand.refresh()
        self.board.refresh()

    def _has_hand(self, user: int) -> bool:
        return user in self._hands and self._hands[user].is_live


class Presenter:
    def __init__(
        self,
        tables: Tables,
        store: TableStore,
        tasks: Tasks,
        outbox: Outbox,
        icons: Icons,
        on_bad_emoji: Callable[[], None],
    ) -> None:
        self._store = store
        self._tasks = tasks
        self._outbox = outbox
        self._icons = icons
        self._on_bad_emoji = on_bad_emoji
        self._hooks = Hooks(self._note, tables.close_unreachable, self._forget)
        self._displays: dict[str, Display] = {}  # By table id: a finished table's may outlast its successor's start.
        self._answering: Counter[int] = Counter()
        self._waiting: dict[int, set[Display]] = {}

    def show(self, table: Table, posts: Posts | None) -> None:
        """Follow a table to its new state."""
        self._refresh(self._take_up(table, posts))

    def resume(self, loaded: Iterable[tuple[Table, Posts]]) -> None:
        """Take up saved tables, and bring their boards up to date in the order given."""
        behind = deque(self._take_up(table, posts).board for table, posts in loaded)

        async def catch_up() -> None:
            while behind and not self._tasks.finishing:
                await behind.popleft().catch_up()

        for _ in range(_CATCHING_UP):
            self._tasks.start(catch_up())

    @contextlib.contextmanager
    def answering(self, channel_id: int) -> Iterator[None]:
        """Hold a channel's messages back while someone there is being answered. That also merges a burst of moves."""
        self._answering[channel_id] += 1
        try:
            yield
        finally:
            self._answering[channel_id] -= 1
            if not self._answering[channel_id]:
                del self._answering[channel_id]
                for display in self._waiting.pop(channel_id, ()):
                    display.refresh()

    def has_board(self, table: Table) -> bool:
        return table.id not in self._displays or self._displays[table.id].board.exists

    async def post_board(self, reply: Reply, table: Table) -> None:
        with self._using(table) as display:
            await display.board.post(reply)

    async def answer_on_board(self, reply: Reply, table: Table) -> None:
        with self._using(table) as display:
            await display.board.answer(reply)

    async def show_hand(
        self, reply: Reply, table: Table, choice: PendingChoice | None = None, notice: str = ""
    ) -> None:
        with self._using(table) as display:
            await display.hand(reply.interaction.user.id).answer(reply, choice, notice)
            if display.board.needs_token and not choice:
                with contextlib.suppress(*FAILURES):
                    await display.board.post(reply)

    @contextlib.contextmanager
    def _using(self, table: Table) -> Iterator[Display]:
        display = self._displays.get(table.id)
        if display is None:  # It is over and shown to be, or it is another process's.
            yield self._new_display(table)
            return
        display.board.channel.blocked = False
        try:
            yield display
        finally:
            self._refresh(display)

    def _refresh(self, display: Display) -> None:
        channel_id = display.scene.table.channel_id
        if channel_id in self._answering:
            self._waiting.setdefault(channel_id, set()).add(display)
            display.hold()
        else:
            display.refresh()

    def _take_up(self, table: Table, posts: Posts | None) -> Display:
        display = self._displays[table.id] = self._displays.get(table.id) or self._new_display(table)
        display.scene.table = table
        if posts:
            display.board.resume(posts)
        return display

    def _new_display(self, table: Table) -> Display:
        channel = self._outbox.channel(table.channel_id)
        return Display(Scene(table, self._icons, self._tasks, self._on_bad_emoji), channel, self._hooks)

    async def _note(self, table: Table, posts: Posts, settled: bool) -> None:
        await self._store.annotate(table.channel_id, table.id, posts, settled=settled)

    def _forget(self, table: Table) -> None:
        self._displays.pop(table.id, None)
