"""Each person's tries at the daily puzzles, and who has solved today's where. A day is a date's ordinal."""

from typing import NamedTuple

import msgspec
from sqlalchemy import Connection, delete, func, select

from game.storage import schema
from game.storage.database import Database, insert_for

Tries = tuple[tuple[str, ...], ...]  # Each try as the solver's moves, in record notation.

_PROGRESS, _SOLVERS = schema.puzzle_progress, schema.puzzle_solvers


class Progress(NamedTuple):
    tries: Tries = ((),)
    stamp: int = 0  # Counts the saves, so that a button acts only on the position that it was shown with.
    solved_on_time: bool = False


class Solvers(NamedTuple):
    total: int
    first: list[tuple[str, int]]  # The earliest, each with the number of tries that they took.


class PuzzleStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def progress(self, user_id: int, day: int) -> Progress:
        query = select(*_PROGRESS.c[Progress._fields]).filter_by(user_id=user_id, day=day)
        rows = await self._database.rows(query)
        return Progress(msgspec.json.decode(rows[0].tries, type=Tries), *rows[0][1:]) if rows else Progress()

    async def save(self, user_id: int, day: int, progress: Progress) -> bool:
        """Store `progress` unless another click has changed the stored one first, and say which it was."""
        values = progress._asdict() | {"tries": msgspec.json.encode(progress.tries)}

        def work(connection: Connection) -> bool:
            first = insert_for(connection.dialect.name, _PROGRESS).values(user_id=user_id, day=day, **values)
            is_next = _PROGRESS.c.stamp == progress.stamp - 1
            saving = first.on_conflict_do_update(index_elements=["user_id", "day"], set_=values, where=is_next)
            return connection.scalar(saving.returning(_PROGRESS.c.stamp)) is not None

        return await self._database.run(work)

    async def days_solved(self, user_id: int) -> list[int]:
        query = select(_PROGRESS.c.day).filter_by(user_id=user_id, solved_on_time=True)
        return [row.day for row in await self._database.rows(query)]

    async def list_solver(self, scope_id: int, day: int, user_id: int, name: str, tries: int, at: float) -> None:
        row = {"scope_id": scope_id, "day": day, "user_id": user_id, "name": name, "tries": tries, "at": at}
        await self._database.run(
            lambda c: c.execute(insert_for(c.dialect.name, _SOLVERS).values(row).on_conflict_do_nothing())
        )

    async def solvers(self, scope_id: int, day: int, limit: int) -> Solvers:
        columns = _SOLVERS.c.name, _SOLVERS.c.tries, func.count().over().label("total")
        query = select(*columns).filter_by(scope_id=scope_id, day=day).order_by(_SOLVERS.c.at).limit(limit)
        rows = await self._database.rows(query)
        return Solvers(rows[0].total if rows else 0, [(row.name, row.tries) for row in rows])

    async def purge(self, today: int) -> None:
        """Delete the lists of earlier days' solvers, which are never shown again."""
        await self._database.run(lambda c: c.execute(delete(_SOLVERS).where(_SOLVERS.c.day < today)))
