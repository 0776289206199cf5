"""`wildcard check`: the setup, and with `--channel`, a trial on Discord itself. It never changes the database."""

from collections.abc import Collection

import discord
from discord import app_commands

from hosting.check.report import Report
from hosting.check.setup import check_setup
from hosting.check.trial import Trial
from hosting.settings import Settings


async def check(settings: Settings, commands: Collection[str], channel_id: int | None) -> bool:
    """Print what works and what to fix, and say whether everything works. `commands` are the bot's, by name."""
    report = Report(anonymous=channel_id is not None)
    async with discord.Client(intents=discord.Intents(guilds=True)) as client:
        tree = app_commands.CommandTree(client)
        if await check_setup(report, settings, tree) and channel_id:
            await Trial(report, settings, tree, channel_id).run(commands)
    return not report.failures
