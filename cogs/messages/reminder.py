"""Telling a player that the table is waiting for them. Edits notify nobody, so this takes a message of its own."""

from collections.abc import Callable

from cogs.messages.live import Context
from cogs.messages.venue import Post
from cogs.screens import notices
from game.i18n import speaking
from game.tables.table import Table
from game.tables.tasks import Timer

SLOW_CLOCK = 600  # From this clock on, players are not expected to be watching.

_LONGEST_PATIENCE = 20
_LONGEST_LAST_CALL = 3600
_TIMER_ERROR = 0.05  # The event loop's clock and the wall clock do not agree exactly.


class Reminder:
    """One notice when a player seems to be away, and in a slow game one more before their time runs out."""

    def __init__(self, context: Context, has_hand: Callable[[int], bool], wake: Callable[[], None]) -> None:
        self._context = context
        self._has_hand = has_hand
        self._wake = wake
        self._timer = Timer(context.kit.tasks)
        self.post: Post | None = None
        self.told_stamp: int | None = None  # The awaited seat's stamp, once its player has been told.
        self._stamp: int | None = None
        self._turn: object = None
        self._waiting_since = 0.0
        self._last_call_made = False

    def resume(self, post_id: int | None, told_stamp: int | None) -> None:
        """Take over the notice that another process gave, unless this one has given a later notice."""
        if self.post and self.post.id >= (post_id or 0):
            return
        self._replace_with(Post(post_id) if post_id else None)
        self.told_stamp = told_stamp

    def withdraw_if_outdated(self) -> None:
        """Retire the notice once its player has moved. What others do during the turn leaves it standing."""
        table = self._context.table
        user = table.awaited.user if table.awaited else None
        stamp = table.game.stamp(table.game.on_turn or 0) if user else None
        turn = user, table.game.turn, table.deadline
        if turn != self._turn or (stamp != self._stamp and self._context.last_user == user):
            self._waiting_since = self._context.kit.now()
        elif self.told_stamp is not None:
            self.told_stamp = stamp
        self._last_call_made &= turn == self._turn
        self._turn, self._stamp = turn, stamp
        if self.told_stamp != stamp:
            self._replace_with(None)
            self.told_stamp = None

    async def send_if_due(self) -> None:
        self.withdraw_if_outdated()
        table, now, stamp = self._context.table, self._context.kit.now(), self._stamp
        if not table.awaited or now >= table.deadline or self._context.venue.private or not self._context.leads:
            self._timer.cancel()
            return
        user = table.awaited.user
        last_call = self.told_stamp is not None
        if last_call and (self._last_call_made or table.seconds < SLOW_CLOCK):
            return
        if last_call:
            due = table.deadline - min(table.seconds / 5, _LONGEST_LAST_CALL)
        else:
            due = self._waiting_since + self._patience(table, user)
        if due > now + _TIMER_ERROR:
            self._timer.set(due - now, self._wake)
            return
        await self._tell(table, user, last_call=last_call)
        self.told_stamp, self._last_call_made = stamp, self._last_call_made or last_call
        if table.seconds >= SLOW_CLOCK:
            self._wake()  # To set the timer for the last call.

    def _patience(self, table: Table, user: int) -> float:
        """How long to wait before the first notice."""
        first_turn = not any(seat.moves or seat.strikes for seat in table.seats if seat.is_person)
        just_called = first_turn and (table.tournament or table.follows)
        context = self._context
        just_clicked = context.last_user == user and context.last_click_at > self._waiting_since - _LONGEST_PATIENCE
        watching = self._has_hand(user) and (table.seconds < SLOW_CLOCK or just_clicked)
        return min(table.seconds / 3, _LONGEST_PATIENCE) if just_called or watching else 0

    async def _tell(self, table: Table, user: int, *, last_call: bool) -> None:
        kit, view = self._context.kit, table.view()
        choice = (await kit.preferences.of(user)).turns
        if choice == "none":
            return
        with speaking(table.language):
            mention = notices.turn_mention(view, user, last_call=last_call)
            dm = notices.turn_dm(view, table.guild_id, table.channel_id)
        may_dm = choice == "dm" and table.guild_id and not table.tokens_only
        if not (may_dm and await kit.outbox.send_dm(user, dm)):
            self._replace_with(await self._context.venue.post(lambda: mention))

    def _replace_with(self, post: Post | None) -> None:
        if self.post:
            self._context.venue.retire(self.post)
        if post:
            self._context.venue.chat.ignore(post.id)
        self.post = post
