"""Costs outside the bot's own code that would otherwise grow with the number of tables."""

import asyncio
import gc
import time

import discord
from discord.http import HTTPClient

_YOUNG_OBJECTS = 10_000  # Between passes of the collector. At Python's 700, a few moves in flight set one off.
_THAW_SECONDS = 3600
_SWEEP_SECONDS = 60


async def tune(client: discord.Client) -> None:
    gc.set_threshold(_YOUNG_OBJECTS)
    _sweep_rate_limits_rarely(client.http)
    await client.wait_until_ready()
    _freeze_survivors()


def _freeze_survivors() -> None:
    """Hide what now exists from the garbage collector, whose full pass over it would stall every table.

    Some of it does become garbage, so once an hour it is looked at again.
    """
    gc.freeze()
    asyncio.get_running_loop().call_later(_THAW_SECONDS, _thaw)


def _thaw() -> None:
    gc.unfreeze()
    gc.collect()
    _freeze_survivors()


def _sweep_rate_limits_rarely(http: HTTPClient) -> None:
    """discord.py looks through the limits of all channels for stale ones, each time that it meets a new channel."""
    sweep, due = getattr(http, "_try_clear_expired_ratelimits", None), 0.0

    def sweep_if_due() -> None:
        nonlocal due
        if sweep and time.monotonic() >= due:
            due = time.monotonic() + _SWEEP_SECONDS
            sweep()

    http._try_clear_expired_ratelimits = sweep_if_due  # type: ignore[method-assign]
