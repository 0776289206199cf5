"""Statements that are run for every move or seat. On SQLite they skip SQLAlchemy, which costs more than they do."""

import sqlite3
from collections.abc import Mapping
from typing import Any, Generic, TypeVar, cast

from sqlalchemy import Connection, CursorResult, Select, Update
from sqlalchemy.dialects import sqlite

T = TypeVar("T")


def sqlite_driver(connection: Connection) -> sqlite3.Connection:
    return cast(sqlite3.Connection, connection.connection.dbapi_connection)


class Precompiled(Generic[T]):
    """SQLite's driver gets ready-made SQL, and PostgreSQL the statement as usual.

    Each value in the statement must be a `bindparam` for a number, text or bytes.
    """

    def __init__(self, statement: Select[T] | Update) -> None:
        self._statement = statement
        self._sql = str(statement.compile(dialect=sqlite.dialect(paramstyle="named")))

    def execute(
        self, connection: Connection, values: Mapping[str, object]
    ) -> sqlite3.Cursor | CursorResult[*tuple[Any, ...]]:
        if connection.dialect.name == "sqlite":
            return sqlite_driver(connection).execute(self._sql, values)
        return connection.execute(self._statement, values)

    def scalar(self, connection: Connection, values: Mapping[str, object]) -> T | None:
        """The first value that a query finds."""
        rows = self.execute(connection, values).fetchall()
        return rows[0][0] if rows else None
