"""Statements that are run for every move or seat, compiled once to spare SQLAlchemy's work on each call."""

from collections.abc import Mapping
from typing import Any

from sqlalchemy import Connection, CursorResult, Select, Update
from sqlalchemy.dialects import sqlite


class Precompiled:
    """SQLite gets ready-made SQL, and PostgreSQL the statement as usual.

    Each value in the statement must be a `bindparam` for a number, text or bytes.
    """

    def __init__(self, statement: Select[*tuple[Any, ...]] | Update) -> None:
        self._statement = statement
        self._sql = str(statement.compile(dialect=sqlite.dialect(paramstyle="named")))

    def execute(self, connection: Connection, values: Mapping[str, object]) -> CursorResult[*tuple[Any, ...]]:
        if connection.dialect.name == "sqlite":
            return connection.exec_driver_sql(self._sql, values)
        return connection.execute(self._statement, values)
