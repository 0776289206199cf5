"""Cutting the costs of a busy process that lie in Python and discord.py, not in the bot's own code."""

import asyncio
import ctypes
import gc
import json
import platform
import time
from typing import Any

import discord
import msgspec
from discord.http import HTTPClient

_YOUNG_OBJECTS = 10_000  # Between passes of the collector. At Python's 700, a few moves in flight set one off.
_COLLECT_SECONDS, _COLLECTIONS_A_THAW = 60, 60
_SWEEP_SECONDS = 60
_IS_GLIBC = platform.libc_ver()[0] == "glibc"  # Asked once: with another C library, it reads Python's executable.


async def tune(client: discord.Client) -> None:
    """Runs until it is cancelled."""
    gc.set_threshold(_YOUNG_OBJECTS)
    discord.utils._to_json, discord.utils._from_json = _to_json, _from_json  # Where it would put orjson's.
    _sweep_rate_limits_rarely(client.http)
    await client.wait_until_ready()
    await _collect_garbage()


def _to_json(obj: Any) -> str:
    try:
        return msgspec.json.encode(obj).decode()
    except UnicodeError:  # Half of a surrogate pair, which only the slower library takes.
        return json.dumps(obj)


def _from_json(text: str) -> Any:
    try:
        return msgspec.json.decode(text)
    except (msgspec.DecodeError, UnicodeError):
        return json.loads(text)


async def _collect_garbage() -> None:
    """Collect what finished games leave, with the bulk of older objects frozen: a pass over all would stall play.

    Some of those become garbage too, so once an hour they are looked at again.
    """
    while True:
        gc.freeze()
        for _ in range(_COLLECTIONS_A_THAW):
            await asyncio.sleep(_COLLECT_SECONDS)
            gc.collect()
            _hand_back_free_memory()
        gc.unfreeze()
        gc.collect()


def _hand_back_free_memory() -> None:
    """glibc keeps the gaps between live blocks unless it is asked for them, and so a busy process slowly grows."""
    if _IS_GLIBC:
        ctypes.CDLL(None).malloc_trim(0)


def _sweep_rate_limits_rarely(http: HTTPClient) -> None:
    """discord.py looks through the limits of all channels for stale ones, each time that it meets a new channel."""
    sweep, due = getattr(http, "_try_clear_expired_ratelimits", None), 0.0

    def sweep_if_due() -> None:
        nonlocal due
        if sweep and time.monotonic() >= due:
            due = time.monotonic() + _SWEEP_SECONDS
            sweep()

    http._try_clear_expired_ratelimits = sweep_if_due  # type: ignore[method-assign]
