"""`wildcard check` and `wildcard backup`. Neither changes the database."""

import asyncio
import sys
from collections.abc import AsyncIterator, Awaitable, Iterator
from pathlib import Path

import discord
from discord import app_commands

from cogs.transport import internals
from cogs.transport.registration import explain_refusal
from game.storage.backup import back_up
from game.storage.database import Database
from game.storage.errors import StorageError
from game.storage.status import StatusStore
from hosting.process import START_FAILURES, diagnose
from hosting.settings import Settings, SettingsError

_TIMEOUT_SECONDS = 15


async def check(settings: Settings) -> bool:
    """Print what works and what needs fixing, and return whether everything works."""
    print("ok    Settings")
    async with discord.Client(intents=discord.Intents.none()) as client:
        database_works = await _report("Database", _database(settings))
        token_works = await _report("Token", _token(settings, client))
        if not (database_works and token_works):
            return False
        faults = [fault async for fault in _command_faults(settings, client)]
    for fault in faults:
        print(f"FAIL  Commands: {fault}")
    assert client.application
    for advice in _portal_advice(client.application):
        print(f"note  Developer portal: {advice}")
    return not faults


def backup(settings: Settings, target: Path) -> bool:
    source = Database(settings.database_url).file
    if source is None:
        raise SettingsError("wildcard backup copies SQLite databases only; for PostgreSQL, use pg_dump")
    try:
        back_up(source, target)
    except StorageError as error:
        print(f"No backup was made: {error}", file=sys.stderr)
        return False
    print(f"Copied {source} to {target}")
    return True


async def _report(part: str, test: Awaitable[str]) -> bool:
    try:
        async with asyncio.timeout(_TIMEOUT_SECONDS):
            print(f"ok    {part}: {await test}")
    except START_FAILURES as error:
        print(f"FAIL  {part}: {diagnose(error)[0]}")
        return False
    return True


async def _database(settings: Settings) -> str:
    database = Database(settings.database_url)
    if database.file and not database.file.exists():
        database.require_writable()
        return f"{database} will be created at the first start"
    try:
        state = "is up to date" if await database.is_current() else "will be migrated at the next start"
        database.require_writable()
    finally:
        await database.close()
    return f"{database} {state}"


async def _token(settings: Settings, client: discord.Client) -> str:
    token = settings.require_token()
    internals.use_api(settings.api_base)
    await client.login(token)
    assert client.user
    return f"it belongs to {client.user.name}"


async def _command_faults(settings: Settings, client: discord.Client) -> AsyncIterator[str]:
    """Why slash commands would not work. To try registering them would change them, so the last start is consulted."""
    assert client.application
    if client.application.interactions_endpoint_url:
        yield "Discord sends them to the Interactions Endpoint URL: clear it in the developer portal"
    if settings.dev_guild_id:
        try:
            await app_commands.CommandTree(client).fetch_commands(guild=discord.Object(settings.dev_guild_id))
        except (discord.Forbidden, discord.NotFound) as error:
            yield explain_refusal(error, in_dev_guild=True)
            return
    if refusal := await _last_refusal(settings):
        yield f"at the last start, {refusal}"


async def _last_refusal(settings: Settings) -> str | None:
    database = Database(settings.database_url)
    if database.file and not database.file.exists():
        return None
    try:
        return await StatusStore(database).sync_refusal() if await database.is_current() else None
    finally:
        await database.close()


def _portal_advice(application: discord.AppInfo) -> Iterator[str]:
    """What to change on the portal's Installation page. The bot runs without it, but some ways of adding it fail."""
    if in_servers := application.guild_integration_config:
        defaults = in_servers.oauth2_install_params
        if defaults and "bot" not in defaults.scopes:
            yield "Add App leaves out the bot's user: add the scope bot to Guild Install in Default Install Settings"
        if not application.user_integration_config:
            yield "nobody can play in group DMs: tick User Install on the Installation page"
