"""What the running bot leaves in the database for `wildcard check`, and for its own next start."""

from collections.abc import Sequence

import msgspec
from sqlalchemy import Connection, delete, insert, select

from game.storage.database import Database
from game.storage.schema import status

_SYNC_REFUSAL = "sync refusal"


class Checkpoint(msgspec.Struct, frozen=True):
    """Every table last changed before `at` has a board that is up to date, except in the channels `behind`."""

    at: float
    behind: frozenset[int] = frozenset()


class StatusStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def sync_refusal(self) -> str | None:
        """Why Discord refused the slash commands at the last start, if it did."""
        return await self._get(_SYNC_REFUSAL)

    async def set_sync_refusal(self, refusal: str | None) -> None:
        await self._set(_SYNC_REFUSAL, refusal)

    async def checkpoint(self, shard_count: int, shard_ids: Sequence[int]) -> Checkpoint | None:
        saved = await self._get(_checkpoint_name(shard_count, shard_ids))
        return msgspec.json.decode(saved, type=Checkpoint) if saved else None

    async def set_checkpoint(self, shard_count: int, shard_ids: Sequence[int], checkpoint: Checkpoint) -> None:
        await self._set(_checkpoint_name(shard_count, shard_ids), msgspec.json.encode(checkpoint).decode())

    async def _get(self, name: str) -> str | None:
        return await self._database.scalar(select(status.c.value).where(status.c.name == name))

    async def _set(self, name: str, value: str | None) -> None:
        def write(connection: Connection) -> None:
            connection.execute(delete(status).where(status.c.name == name))
            if value:
                connection.execute(insert(status).values(name=name, value=value))

        await self._database.run(write)


def _checkpoint_name(shard_count: int, shard_ids: Sequence[int]) -> str:
    return f"boards of shards {list(shard_ids)} of {shard_count}"
