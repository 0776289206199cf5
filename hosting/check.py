"""`wildcard check` and `wildcard backup`. Neither changes the database."""

import asyncio
import sys
from collections.abc import Awaitable, Callable
from pathlib import Path

from discord.http import HTTPClient

from game.storage.backup import back_up
from game.storage.database import Database
from game.storage.errors import StorageError
from hosting.process import START_FAILURES, diagnose, use_api
from hosting.settings import Settings, SettingsError

_PATIENCE = 15


async def check(settings: Settings) -> bool:
    """Print a line for each part, and say whether all are well."""
    print("ok    Settings")
    return all([await _report("Database", _database, settings), await _report("Token", _token, settings)])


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


async def _report(part: str, test: Callable[[Settings], Awaitable[str]], settings: Settings) -> bool:
    try:
        async with asyncio.timeout(_PATIENCE):
            print(f"ok    {part}: {await test(settings)}")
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


async def _token(settings: Settings) -> str:
    token = settings.require_token()
    use_api(settings.api_base)
    http = HTTPClient(asyncio.get_running_loop())
    try:
        user = await http.static_login(token)
    finally:
        await http.close()
    return f"it belongs to {user['username']}"
