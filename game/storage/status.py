"""What the running bot leaves in the database for `wildcard check` to report."""

from sqlalchemy import Connection, delete, insert, select

from game.storage.database import Database
from game.storage.schema import status

_SYNC_REFUSAL = "sync refusal"


class StatusStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def sync_refusal(self) -> str | None:
        """Why Discord refused the slash commands at the last start, if it did."""
        return await self._database.scalar(select(status.c.value).where(status.c.name == _SYNC_REFUSAL))

    async def set_sync_refusal(self, refusal: str | None) -> None:
        def write(connection: Connection) -> None:
            connection.execute(delete(status).where(status.c.name == _SYNC_REFUSAL))
            if refusal:
                connection.execute(insert(status).values(name=_SYNC_REFUSAL, value=refusal))

        await self._database.run(write)
