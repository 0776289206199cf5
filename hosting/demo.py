"""The real bot in a local browser page: simcord plays Discord, with three players and a throwaway database."""

import asyncio
import contextlib
import logging
import signal
import sys
import tempfile
import time
from collections.abc import AsyncIterator, Callable
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

import discord

from cogs.screens.icons import ART
from hosting.logs import start_logging
from hosting.process import BotFactory
from hosting.settings import Settings

if TYPE_CHECKING:
    import simcord
    from simcord.preview import Preview

_PLAYERS = ("Player One", "Player Two", "Player Three")
_SETTLE_SECONDS = 0.9  # Below a computer's pause, so that each of its moves is seen by itself.
_POLL_SECONDS = 0.1


@contextlib.asynccontextmanager
async def open_demo(create_bot: BotFactory) -> AsyncIterator[tuple["simcord.Env", "Preview"]]:
    import simcord

    with tempfile.TemporaryDirectory(prefix="wildcard-demo-") as folder:
        bot = create_bot(Settings.from_env({"DATABASE_URL": f"sqlite:///{folder}/demo.db", "SHARD_COUNT": "1"}))
        async with simcord.run(bot, settle_timeout=60, check_errors=False) as env:
            try:
                env.backend.bot_user.name = "Wildcard"
                guild = env.create_guild("Wildcard demo")
                channel = guild.create_text_channel("game-night")
                managers = guild.create_role("Managers", permissions=discord.Permissions(manage_guild=True))
                players = [guild.add_member(env.create_user(_PLAYERS[0]), roles=[managers])]
                players += [guild.add_member(env.create_user(name)) for name in _PLAYERS[1:]]
                await players[0].slash(channel, "uno start")
                env.settle_timeout = _SETTLE_SECONDS
                assets = await _emoji_images(bot)
                async with env.preview(channel, viewers=players, layout="channel", assets=assets) as preview:
                    yield env, preview
            finally:
                await bot.close()


async def _emoji_images(bot: discord.Client) -> dict[str, tuple[str, bytes]]:
    """simcord keeps no uploaded image, so the page is given them again, at both addresses that it asks for."""
    images: dict[str, tuple[str, bytes]] = {}
    for emoji in await bot.fetch_application_emojis():
        image = f"{emoji.name}.png", ART[emoji.name]()
        images |= {emoji.url: image, f"https://cdn.simcord.invalid/emojis/{emoji.id}.png": image}
    return images


async def follow(env: "simcord.Env", preview: "Preview") -> None:
    """Keep simcord's clock running, and show what timers and computers do, until the page closes the preview."""
    import simcord

    is_behind = _watch_pages(env, preview)
    clock, closed = env.backend.clock, asyncio.ensure_future(preview.wait_closed())
    origin = time.perf_counter() - clock.elapsed
    while not closed.done():
        await asyncio.wait([closed], timeout=_POLL_SECONDS)
        clock.advance(max(0.0, time.perf_counter() - origin - clock.elapsed))
        if is_behind():
            with contextlib.suppress(simcord.SetupError, TimeoutError):  # A click is being handled; try again.
                await preview.refresh()


def _watch_pages(env: "simcord.Env", preview: "Preview") -> Callable[[], bool]:
    """Tell when a page lacks something that the bot has sent. A needless refresh would void the next click."""
    shown: dict[str, int] = {}
    publish = preview._publish

    def publishing(page: Any, **options: Any) -> None:
        publish(page, **options)
        shown[page.id] = len(env.http_requests)

    vars(preview)["_publish"] = publishing
    return lambda: any(shown.get(page) != len(env.http_requests) for page in preview._pages)


async def _serve(create_bot: BotFactory) -> None:
    async with open_demo(create_bot) as (env, preview):
        print(f"The demo is at {preview.url}")
        print('Switch players with "Viewing as", click Join, and Begin as Player One. Ctrl-C stops it.', flush=True)
        following = asyncio.create_task(follow(env, preview))
        with contextlib.suppress(NotImplementedError):
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, following.cancel)
        await asyncio.wait([following])


def main(create_bot: BotFactory) -> int:
    if not find_spec("simcord"):
        print("The demo needs its extra: pip install '.[demo]' in Wildcard's folder", file=sys.stderr)
        return 1
    start_logging(logging.ERROR, None)
    with contextlib.suppress(KeyboardInterrupt):
        asyncio.run(_serve(create_bot))
    return 0
