"""The database as it is after the last migration. Times are Unix seconds; a direct message has guild 0."""

from sqlalchemy import BigInteger, Boolean, Column, Double, Index, Integer, LargeBinary, MetaData, Table, Text

metadata = MetaData()

tables = Table(
    "tables",
    metadata,
    Column("channel_id", BigInteger, primary_key=True, autoincrement=False),
    Column("guild_id", BigInteger, nullable=False),
    Column("table_id", Text, nullable=False),
    Column("version", BigInteger, nullable=False),
    Column("people", Text, nullable=False),  # Every user id in the state, between spaces, to find them by.
    Column("updated_at", Double, nullable=False),
    Column("settled", Boolean, nullable=False),  # Over, and shown to be: there is nothing to resume.
    Column("board_id", BigInteger),
    Column("reminder_id", BigInteger),
    Column("reminder_stamp", BigInteger),
    Column("state", LargeBinary, nullable=False),
)

set_aside = Table(
    "set_aside",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("channel_id", BigInteger, nullable=False),
    Column("people", Text, nullable=False),
    Column("updated_at", Double, nullable=False),
    Column("state", LargeBinary, nullable=False),
)

records = Table(
    "records",
    metadata,
    Column("channel_id", BigInteger, primary_key=True, autoincrement=False),
    Column("updated_at", Double, nullable=False),
    Column("body", LargeBinary, nullable=False),
)

standings = Table(
    "standings",
    metadata,
    Column("user_id", BigInteger, primary_key=True),
    Column("guild_id", BigInteger, primary_key=True),
    Column("game", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("games", Integer, nullable=False),
    Column("wins", Integer, nullable=False),
    Column("streak", Integer, nullable=False),
    Column("best_streak", Integer, nullable=False),
    Column("rated_games", Integer, nullable=False),
    Column("mu", Double, nullable=False),
    Column("sigma", Double, nullable=False),
    Index("standings_by_server", "guild_id", "game"),
)

ratings = Table(
    "ratings",
    metadata,
    Column("user_id", BigInteger, primary_key=True),
    Column("guild_id", BigInteger, primary_key=True),
    Column("game", Text, primary_key=True),
    Column("number", Integer, primary_key=True),  # The player's nth rated game.
    Column("at", Double, nullable=False),
    Column("rating", Integer, nullable=False),
)

servers = Table(
    "servers",
    metadata,
    Column("guild_id", BigInteger, primary_key=True, autoincrement=False),
    Column("settings", LargeBinary, nullable=False),
)
