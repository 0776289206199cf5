"""Tuning that affects the whole process, and so is not done by `create_bot`."""

import asyncio
import gc

import discord

from cogs.transport import internals

_COLLECT_SECONDS = 60
_COLLECTIONS_A_FREEZE = 60


async def tune(client: discord.Client) -> None:
    """Runs until it is canceled."""
    internals.sweep_rate_limits_rarely(client)
    await client.wait_until_ready()
    await _collect_garbage()


async def _collect_garbage() -> None:
    """Collect every minute. Frozen objects can become garbage too, so once an hour they are collected as well."""
    while True:
        with internals.existing_objects_frozen():
            for _ in range(_COLLECTIONS_A_FREEZE):
                await asyncio.sleep(_COLLECT_SECONDS)
                gc.collect()
                internals.hand_back_free_memory()
        gc.collect()
