"""Letting interactions in no faster than the process can finish them."""

import asyncio
import math
import time
from collections import deque
from collections.abc import Callable

import discord

from game.tables.load import Load

_A_PASS = 4  # Few are let in at each pass of the event loop, so that it can still acknowledge those that wait.
_LONGEST_QUEUE = 4.5  # Seconds. It also bounds how long the bot takes to recover once a flood is over.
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
        travel = now - discord.utils.snowflake_time(interaction_id).timestamp()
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

    async def enter(self, late: float) -> bool:
        """Wait for a turn, or say at once that the queue is too long. The click is already `late` seconds old."""
        now = time.monotonic()
        if not self._waiting and self._let_in < _A_PASS and not self._is_backed_up():
            self._count(late)
            return True
        if self._waiting and (longest := now - self._waiting[0][0]) > _LONGEST_QUEUE:
            self._load.note_delay(longest)
            return False
        turn = asyncio.get_running_loop().create_future()
        self._waiting.append((now - late, turn))
        await turn
        return True

    def resume(self) -> None:
        while self._waiting and self._let_in < _A_PASS and not self._is_backed_up():
            since, turn = self._waiting.popleft()
            if not turn.cancelled():
                turn.set_result(None)
                self._count(time.monotonic() - since)

    def _count(self, waited: float) -> None:
        self._load.note_delay(waited)
        if not self._let_in:
            asyncio.get_running_loop().call_soon(self._next_pass)
        self._let_in += 1

    def _next_pass(self) -> None:
        self._let_in = 0
        self.resume()
