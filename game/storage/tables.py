"""Saved tables, one row a channel, and the records of their finished rounds."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from sqlalchemy import (
    ColumnElement,
    Connection,
    Integer,
    Row,
    Table,
    bindparam,
    delete,
    insert,
    literal,
    select,
    update,
)

from game.competition.results import Result
from game.storage import schema
from game.storage.database import Database
from game.storage.errors import Conflict
from game.storage.standings import count_result

KEEP_SECONDS = 30 * 24 * 3600

_TABLES = schema.tables
_OF_CHANNEL = _TABLES.c.channel_id == bindparam("channel")
# Built once: every move runs it.
_SAVE = update(_TABLES).where(_OF_CHANNEL, _TABLES.c.version == bindparam("expected"))
_ANNOTATE = update(_TABLES).where(_OF_CHANNEL, _TABLES.c.table_id == bindparam("table"))


class Posts(NamedTuple):
    """The public messages that show a table, to be found again after a restart."""

    board_id: int | None = None
    reminder_id: int | None = None
    reminder_stamp: int | None = None


class Saved(NamedTuple):
    channel_id: int
    version: int
    state: bytes
    posts: Posts


class Change(NamedTuple):
    """All that one move writes."""

    channel_id: int
    guild_id: int
    table_id: str
    version: int  # One more than the version that it replaces; 1 for a channel's first row.
    state: bytes
    people: Iterable[int]
    at: float
    is_new_table: bool = False
    record: bytes | None = None
    result: Result | None = None


_SAVED = select(*_TABLES.c["channel_id", "version", "state", *Posts._fields])


def _saved(row: Row[*tuple[object, ...]]) -> Saved:
    return Saved(row.channel_id, row.version, row.state, Posts(row.board_id, row.reminder_id, row.reminder_stamp))


def _names(table: Table, user_id: int) -> ColumnElement[bool]:
    return table.c.people.contains(f" {user_id} ")


class TableStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def save(self, change: Change) -> None:
        """Write a move with its record and ratings, all or nothing. Raises `Conflict` if the row has moved on."""
        values: dict[str, object] = {
            "version": change.version,
            "state": change.state,
            "people": f" {' '.join(map(str, change.people))} ",
            "updated_at": change.at,
        }
        if change.is_new_table:
            values |= {"guild_id": change.guild_id, "table_id": change.table_id, "settled": False, **Posts()._asdict()}

        def work(connection: Connection) -> None:
            if change.version == 1:
                first = self._database.insert(_TABLES).values(channel_id=change.channel_id, **values)
                written = connection.execute(first.on_conflict_do_nothing())
            else:
                where = {"channel": change.channel_id, "expected": change.version - 1}
                written = connection.execute(_SAVE, values | where)
            if written.rowcount != 1:
                raise Conflict
            if change.record:
                record = {"updated_at": change.at, "body": change.record}
                latest = self._database.insert(schema.records).values(channel_id=change.channel_id, **record)
                connection.execute(latest.on_conflict_do_update(index_elements=["channel_id"], set_=record))
            if change.result:
                count_result(self._database, connection, change.guild_id, change.result, change.at)

        await self._database.run(work)

    async def read(self, channel_id: int) -> Saved | None:
        rows = await self._database.rows(_SAVED.where(_TABLES.c.channel_id == channel_id))
        return next(map(_saved, rows), None)

    async def version(self, channel_id: int) -> int | None:
        query = select(_TABLES.c.version).where(_TABLES.c.channel_id == channel_id)
        return await self._database.scalar(query)

    async def unsettled(self, shard_count: int = 1, shard_ids: Collection[int] = (0,)) -> list[Saved]:
        """The tables to resume in the shards given, the most recently played first."""
        shard = _TABLES.c.guild_id.bitwise_rshift(literal(22, Integer)) % shard_count
        query = _SAVED.where(~_TABLES.c.settled, shard.in_(shard_ids)).order_by(_TABLES.c.updated_at.desc())
        return list(map(_saved, await self._database.rows(query)))

    async def annotate(self, channel_id: int, table_id: str, posts: Posts, *, settled: bool) -> None:
        """Note where a table is shown, and whether its end has been. This is no move, so the version stays."""
        values = {"channel": channel_id, "table": table_id, "settled": settled, **posts._asdict()}
        await self._database.run(lambda c: c.execute(_ANNOTATE, values))

    async def set_aside(self, channel_id: int, version: int, now: float) -> None:
        """Move an unreadable row out of the way, where a host can still get at it."""
        this = (_TABLES.c.channel_id == channel_id) & (_TABLES.c.version == version)
        kept = select(_TABLES.c.channel_id, _TABLES.c.people, _TABLES.c.state, literal(now)).where(this)

        def work(connection: Connection) -> None:
            columns = ["channel_id", "people", "state", "updated_at"]
            connection.execute(insert(schema.set_aside).from_select(columns, kept))
            connection.execute(delete(_TABLES).where(this))

        await self._database.run(work)

    async def channels_with(self, user_id: int) -> list[int]:
        """The channels with a table that names the user, readable or not."""
        queries = (select(table.c.channel_id).where(_names(table, user_id)) for table in (_TABLES, schema.set_aside))
        return [row.channel_id for query in queries for row in await self._database.rows(query)]

    async def delete_unreadable(self, user_id: int) -> None:
        """Delete the rows set aside that name the user, since nothing can be erased from them."""
        statement = delete(schema.set_aside).where(_names(schema.set_aside, user_id))
        await self._database.run(lambda c: c.execute(statement))

    async def record(self, channel_id: int, now: float) -> bytes | None:
        records = schema.records.c
        query = select(records.body).where(records.channel_id == channel_id, records.updated_at > now - KEEP_SECONDS)
        return await self._database.scalar(query)

    async def purge(self, now: float) -> None:
        """Delete the records, finished tables and rows set aside that are more than 30 days old."""
        cutoff = now - KEEP_SECONDS

        def work(connection: Connection) -> None:
            connection.execute(delete(_TABLES).where(_TABLES.c.settled, _TABLES.c.updated_at <= cutoff))
            for table in (schema.records, schema.set_aside):
                connection.execute(delete(table).where(table.c.updated_at <= cutoff))

        await self._database.run(work)
