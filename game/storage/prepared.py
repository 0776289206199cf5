"""Statements that are run so often that SQLAlchemy's work on each call would show."""

from collections.abc import Mapping
from typing import Any

from sqlalchemy import Connection, CursorResult, Select, Update
from sqlalchemy.dialects import sqlite


class Prepared:
    """On SQLite this is sent as ready-made SQL, so each value must be a `bindparam` for a number, text or bytes."""

    def __init__(self, statement: Select[*tuple[Any, ...]] | Update) -> None:
        self._statement = statement
        self._sql = str(statement.compile(dialect=sqlite.dialect(paramstyle="named")))

    def execute(self, connection: Connection, values: Mapping[str, object]) -> CursorResult[*tuple[Any, ...]]:
        if connection.dialect.name == "sqlite":
            return connection.exec_driver_sql(self._sql, values)
        return connection.execute(self._statement, values)
