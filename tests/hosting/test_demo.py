"""The demo's simulated world."""

import asyncio

import aiohttp

from bot import create_bot
from hosting import demo
from tests.cogs.room import buttons
from tests.process.rig import until


async def test_the_demo_serves_a_lobby_to_three_players_and_follows_the_bot_by_itself(monkeypatch):
    monkeypatch.setattr(demo, "_SETTLE_SECONDS", 60)  # A busy machine must not time an action out.
    async with demo.open_demo(create_bot) as (env, preview):
        async with aiohttp.ClientSession() as session, session.get(preview.url) as page:
            assert (page.status, page.url.host) == (200, "127.0.0.1")
        assert len(preview.viewers) == 3
        board = (await preview.viewers[0].slash(env.guild.channels["game-night"], "uno table")).response
        assert list(buttons(board)) == ["Join", "Leave", "Begin", "Add computer", "Rules"]

        (page,) = preview._pages.values()
        revision, started = page.revision, env.now()
        following = asyncio.create_task(demo.follow(env, preview))
        await until(lambda: page.revision > revision and env.now() > started)
        await preview.close()
        await following
