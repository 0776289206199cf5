"""Letting interactions in no faster than the process can finish them."""

import asyncio
import math
import time
from collections import deque
from collections.abc import Callable

from game.tables.load import Load

_A_PASS = 4  # Few are let in at each pass of the event loop, so that it can still acknowledge those that wait.
_LONGEST_QUEUE = 4.0  # Seconds. It also bounds how long the bot takes to recover once a flood is over.
_PACE_SECONDS = 2.0
_BASELINE_SECONDS = 30


class Lateness:
    """How much longer than usual an interaction has taken to arrive, as when it has lain unread in the socket.

    An interaction's id holds the time at which Discord made it. Measuring against the quickest recent arrival,
    rather than this machine's time of day, keeps a wrong system clock from making every click look late.
    """

    def __init__(self) -> None:
        self._quickest = self._quickest_before = math.inf
        self._renew_at = 0.0

    def of(self, interaction_id: int) -> float:
        now = time.monotonic()
        if now >= self._renew_at:
            is_recent = now < self._renew_at + _BASELINE_SECONDS
            self._quickest_before, self._quickest = self._quickest if is_recent else math.inf, math.inf
            self._renew_at = now + _BASELINE_SECONDS
        travel = now - (interaction_id >> 22) / 1000
        self._quickest = min(self._quickest, travel)
        return travel - min(self._quickest, self._quickest_before)


class Admission:
    """A queue in order of arrival. Without it every click would share the processor, and all would be late."""

    def __init__(self, load: Load, is_backed_up: Callable[[], bool]) -> None:
        """While `is_backed_up` holds, nothing is let in. Whoever ends that calls `resume`."""
        self._load = load
        self._is_backed_up = is_backed_up
        self._waiting: deque[tuple[float, asyncio.Future[None]]] = deque()
        self._let_in = 0  # In this pass of the event loop.
        self._served_at: deque[float] = deque()  # When each click of the last `_PACE_SECONDS` was let in.

    def is_full(self) -> bool:
        """Whether a newcomer would wait too long at the present pace. A burst has to last before its pace is known."""
        now = time.monotonic()
        if not self._waiting or (waited := now - self._waiting[0][0]) < _PACE_SECONDS:
            return False
        self._load.note_delay(waited)
        self._forget_served(now)
        return len(self._waiting) > len(self._served_at) / _PACE_SECONDS * _LONGEST_QUEUE

    async def enter(self, late: float) -> None:
        """Wait for a turn. The click is already `late` seconds old."""
        if not self._waiting and self._let_in < _A_PASS and not self._is_backed_up():
            self._count(late)
            return
        turn = asyncio.get_running_loop().create_future()
        self._waiting.append((time.monotonic() - late, turn))
        await turn

    def resume(self) -> None:
        while self._waiting and self._let_in < _A_PASS and not self._is_backed_up():
            since, turn = self._waiting.popleft()
            if not turn.cancelled():
                turn.set_result(None)
                self._count(time.monotonic() - since)

    def _forget_served(self, now: float) -> None:
        while self._served_at and self._served_at[0] < now - _PACE_SECONDS:
            self._served_at.popleft()

    def _count(self, waited: float) -> None:
        self._served_at.append(now := time.monotonic())
        self._forget_served(now)
        self._load.note_delay(waited)
        if not self._let_in:
            asyncio.get_running_loop().call_soon(self._next_pass)
        self._let_in += 1

    def _next_pass(self) -> None:
        self._let_in = 0
        self.resume()
