"""The first schema."""

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, Double, Integer, LargeBinary, Text

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "tables",
        Column("channel_id", BigInteger, primary_key=True, autoincrement=False),
        Column("guild_id", BigInteger, nullable=False),
        Column("table_id", Text, nullable=False),
        Column("version", BigInteger, nullable=False),
        Column("people", Text, nullable=False),
        Column("updated_at", Double, nullable=False),
        Column("settled", Boolean, nullable=False),
        Column("board_id", BigInteger),
        Column("reminder_id", BigInteger),
        Column("reminder_stamp", BigInteger),
        Column("state", LargeBinary, nullable=False),
    )
    op.create_table(
        "set_aside",
        Column("id", Integer, primary_key=True),
        Column("channel_id", BigInteger, nullable=False),
        Column("people", Text, nullable=False),
        Column("updated_at", Double, nullable=False),
        Column("state", LargeBinary, nullable=False),
    )
    op.create_table(
        "records",
        Column("channel_id", BigInteger, primary_key=True, autoincrement=False),
        Column("updated_at", Double, nullable=False),
        Column("body", LargeBinary, nullable=False),
    )
    op.create_table(
        "standings",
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
    )
    op.create_table(
        "ratings",
        Column("user_id", BigInteger, primary_key=True),
        Column("guild_id", BigInteger, primary_key=True),
        Column("game", Text, primary_key=True),
        Column("number", Integer, primary_key=True),
        Column("at", Double, nullable=False),
        Column("rating", Integer, nullable=False),
    )
    op.create_table(
        "servers",
        Column("guild_id", BigInteger, primary_key=True, autoincrement=False),
        Column("settings", LargeBinary, nullable=False),
    )
    op.create_index("standings_by_server", "standings", ["guild_id", "game"])
