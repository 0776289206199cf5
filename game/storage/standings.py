"""Stored totals and ratings."""

from typing import NamedTuple

from msgspec.structs import asdict
from sqlalchemy import Connection, delete, func, insert, select, update

from game.competition import standings
from game.competition.results import Result
from game.competition.standings import Standing
from game.storage import schema
from game.storage.database import Database

_STANDINGS = schema.standings.c
_RATINGS = schema.ratings.c
_FIELDS = _STANDINGS[Standing.__struct_fields__]


class Rating(NamedTuple):
    at: float
    rating: int


def count_result(database: Database, connection: Connection, guild_id: int, result: Result, at: float) -> None:
    """Count a finished game, inside the transaction that saves its last move."""
    key = {"guild_id": guild_id, "game": result.game}
    users = sorted(finisher.user for finisher in result.finishers)  # One order of locking, so no deadlock.
    here = (_STANDINGS.guild_id == guild_id) & (_STANDINGS.game == result.game)
    blanks = [{"user_id": user, **key, **asdict(Standing())} for user in users]
    connection.execute(database.insert(schema.standings).on_conflict_do_nothing(), blanks)
    query = select(_STANDINGS.user_id, *_FIELDS).where(here, _STANDINGS.user_id.in_(users))
    rows = connection.execute(query.order_by(_STANDINGS.user_id).with_for_update())
    after = standings.after(result, {row[0]: Standing(*row[1:]) for row in rows})
    for user, standing in after.items():
        connection.execute(update(schema.standings).where(here, _STANDINGS.user_id == user), asdict(standing))
    if result.rated:
        points = [
            {"user_id": u, **key, "number": s.rated_games, "at": at, "rating": s.rating} for u, s in after.items()
        ]
        connection.execute(insert(schema.ratings), points)


class StandingStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def of(self, user_id: int, guild_id: int) -> dict[str, Standing]:
        """A player's standings in one server, by game."""
        query = select(_STANDINGS.game, *_FIELDS).where(_STANDINGS.user_id == user_id, _STANDINGS.guild_id == guild_id)
        return {row[0]: Standing(*row[1:]) for row in await self._database.rows(query)}

    async def everywhere(self, user_id: int) -> list[tuple[int, str, Standing]]:
        """All of a player's standings, each with its server and game."""
        query = select(_STANDINGS.guild_id, _STANDINGS.game, *_FIELDS).where(_STANDINGS.user_id == user_id)
        return [(row[0], row[1], Standing(*row[2:])) for row in await self._database.rows(query)]

    async def history(self, user_id: int, guild_id: int, game: str, limit: int) -> list[Rating]:
        """The rating after each of the latest games, oldest first."""
        query = (
            select(_RATINGS.at, _RATINGS.rating)
            .where(_RATINGS.user_id == user_id, _RATINGS.guild_id == guild_id, _RATINGS.game == game)
            .order_by(_RATINGS.number.desc())
            .limit(limit)
        )
        return [Rating(*row) for row in await self._database.rows(query)][::-1]

    async def ranking(self, guild_id: int, game: str, offset: int, limit: int) -> tuple[list[Standing], int]:
        """A page of a server's rated players, best first, and how many there are in all."""
        rated = (_STANDINGS.guild_id == guild_id) & (_STANDINGS.game == game) & (_STANDINGS.rated_games > 0)
        best_first = (_STANDINGS.mu - 3 * _STANDINGS.sigma).desc(), _STANDINGS.user_id
        page = select(*_FIELDS).where(rated).order_by(*best_first).offset(offset).limit(limit)

        def work(connection: Connection) -> tuple[list[Standing], int]:
            total = connection.scalar(select(func.count()).where(rated))
            return [Standing(*row) for row in connection.execute(page)], total or 0

        return await self._database.run(work)

    async def forget(self, user_id: int) -> None:
        """Delete a player's totals and ratings."""

        def work(connection: Connection) -> None:
            for table in (schema.standings, schema.ratings):
                connection.execute(delete(table).where(table.c.user_id == user_id))

        await self._database.run(work)
