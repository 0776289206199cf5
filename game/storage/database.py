"""Connections and transactions, and what differs between SQLite and PostgreSQL."""

import contextlib
import os
import time
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any, TypeVar

from sqlalchemy import URL, Select, Table, event, make_url
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import ArgumentError, DBAPIError, SQLAlchemyError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from game.storage import migrate
from game.storage.errors import StorageError

T = TypeVar("T")

PATIENCE = 4.0  # Seconds to wait for a busy database before telling the player.
_SQLITE_WAIT = 0.5  # A wait inside SQLite cannot be cancelled, so it is short, and repeated.


def parse_url(text: str) -> URL:
    """Check a `sqlite:///path` or `postgresql://…` address. The error never repeats it: it may hold a password."""
    if text.startswith("sqlite:///") and (path := text.removeprefix("sqlite:///")) not in ("", ":memory:"):
        return URL.create("sqlite+aiosqlite", database=str(Path(path).expanduser().absolute()))
    if text.startswith(("postgresql://", "postgres://")):
        with contextlib.suppress(ArgumentError, ValueError):
            return make_url(text).set(drivername="postgresql+asyncpg")
    raise ValueError("must be sqlite:///path/to/file.db or postgresql://user:password@host/database")


class Database:
    """A database that is connected on first use. Every failure to use it is a `StorageError`."""

    def __init__(self, address: str) -> None:
        self._url = parse_url(address)
        self.file = Path(self._url.database or "") if self._url.get_backend_name() == "sqlite" else None
        self._engine: AsyncEngine | None = None
        self._inode: int | None = None

    def __str__(self) -> str:
        return str(self.file or f"{self._url.database} on {self._url.host or 'this machine'}")

    async def open(self) -> None:
        """Create the database if need be, and migrate it."""
        self.require_writable()
        if self.file:
            try:
                self.file.parent.mkdir(parents=True, exist_ok=True)
                if not self.file.exists():
                    self.file.touch(mode=0o600)  # It holds hands and seeds.
            except OSError as error:
                raise StorageError(f"{error.strerror}: {error.filename}") from error
        await self.run(lambda connection: connection.run_sync(migrate.migrate))

    def require_writable(self) -> None:
        """SQLite needs to write to its file and, for its log, to the file's folder."""
        if self.file:
            folder = next(parent for parent in self.file.parents if parent.exists())
            if not folder.is_dir():
                raise StorageError(f"{folder} is not a folder")
            for path in (folder, self.file):
                if path.exists() and not os.access(path, os.W_OK):
                    raise StorageError(f"this user may not write to {path}")

    async def is_current(self) -> bool:
        return await self.run(lambda connection: connection.run_sync(migrate.is_current))

    async def close(self) -> None:
        if self._engine:
            await self._engine.dispose()

    async def run(self, work: Callable[[AsyncConnection], Awaitable[T]]) -> T:
        """Do `work` in one transaction. It may be tried again, so it must be safe to repeat."""
        give_up = time.perf_counter() + PATIENCE
        while True:
            try:
                await self._check_file()
                async with self._connect().begin() as connection:
                    return await work(connection)
            except self._failures() as error:
                cause = error.orig if isinstance(error, DBAPIError) else error
                dropped = isinstance(error, DBAPIError) and error.connection_invalidated
                busy = getattr(cause, "sqlite_errorname", "").startswith("SQLITE_BUSY")
                if not (dropped or busy) or time.perf_counter() > give_up:
                    raise StorageError(str(cause).partition("\n")[0] or type(cause).__name__) from error

    async def scalar(self, query: Select[T]) -> T | None:
        """The first value that `query` finds."""
        return await self.run(lambda connection: connection.scalar(query))

    def insert(self, table: Table) -> sqlite.Insert | postgresql.Insert:
        """An INSERT that can say what happens on a conflict."""
        return sqlite.insert(table) if self.file else postgresql.insert(table)

    async def _check_file(self) -> None:
        """SQLite happily writes to a file that has been deleted or replaced, where the moves would be lost."""
        if not self.file:
            return
        try:
            inode = self.file.stat().st_ino
        except FileNotFoundError:
            raise StorageError(f"the file {self.file} is missing") from None
        previous, self._inode = self._inode, inode
        if previous not in (None, inode):
            await self.close()

    def _failures(self) -> tuple[type[Exception], ...]:
        if self.file or not self._engine:
            return SQLAlchemyError, OSError
        import asyncpg  # Its errors come unwrapped when a connection is refused.

        return SQLAlchemyError, OSError, asyncpg.PostgresError, asyncpg.InterfaceError

    def _connect(self) -> AsyncEngine:
        self._engine = self._engine or (self._sqlite() if self.file else self._postgres())
        return self._engine

    def _sqlite(self) -> AsyncEngine:
        # SQLite has one writer, so one connection with a fair queue beats many that poll for its lock.
        engine = self._create(pool_size=1, connect_args={"timeout": _SQLITE_WAIT})

        @event.listens_for(engine.sync_engine, "connect")
        def configure(connection: Any, _record: object) -> None:
            connection.execute("PRAGMA synchronous = FULL")

        return engine

    def _postgres(self) -> AsyncEngine:
        # asyncpg reads the address itself, so that libpq's options, such as sslmode, work as they are.
        dsn = self._url.set(drivername="postgresql").render_as_string(hide_password=False)
        arguments = {"dsn": dsn, "timeout": PATIENCE, "command_timeout": 2 * PATIENCE}
        try:
            return self._create(URL.create(self._url.drivername), pool_size=8, connect_args=arguments)
        except ImportError:
            raise StorageError("PostgreSQL needs the postgres extra: pip install '.[postgres]'") from None

    def _create(self, url: URL | None = None, **options: Any) -> AsyncEngine:
        return create_async_engine(
            url or self._url, max_overflow=0, pool_timeout=PATIENCE, hide_parameters=True, **options
        )
