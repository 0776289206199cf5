"""The database as it is after the last migration.

Times are Unix seconds, and a direct message has guild 0. A scope is a place with standings of its own: a server or a
group DM by its id, or 0 for direct messages with the bot.
"""

from sqlalchemy import BigInteger, Boolean, Column, Double, Index, Integer, LargeBinary, MetaData, Table, Text

metadata = MetaData()

_SERIAL = BigInteger().with_variant(Integer, "sqlite")  # SQLite numbers rows by itself only in an INTEGER key.

# Tables and their rounds

tables = Table(
    "tables",
    metadata,
    Column("channel_id", BigInteger, primary_key=True, autoincrement=False),
    Column("guild_id", BigInteger, nullable=False),
    Column("table_id", Text, nullable=False),
    Column("version", BigInteger, nullable=False),
    Column("people", Text, nullable=False),  # Every user id in the state, between spaces.
    Column("updated_at", Double, nullable=False),
    Column("settled", Boolean, nullable=False),  # Over, and shown to be: there is nothing to resume.
    Column("board_id", BigInteger),
    Column("reminder_id", BigInteger),
    Column("reminder_stamp", BigInteger),
    Column("state", LargeBinary, nullable=False),
    Column("ended_at", Double),  # Set once, when it is settled. Moves leave it alone, so its index costs them nothing.
    Index("tables_by_end", "ended_at"),
)

# The ids in `tables.people`, one a row, to find a person's tables by.
table_people = Table(
    "table_people",
    metadata,
    Column("channel_id", BigInteger, primary_key=True),
    Column("user_id", BigInteger, primary_key=True),
    Index("table_people_by_user", "user_id"),
)

# Saved tables that could not be read.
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
    Column("id", _SERIAL, primary_key=True),
    Column("channel_id", BigInteger, nullable=False),
    Column("scope_id", BigInteger, nullable=False),
    Column("table_id", Text),  # Unknown for a record from before schema 0002.
    Column("at", Double, nullable=False),
    Column("body", LargeBinary, nullable=False),
    Index("records_by_channel", "channel_id", "id"),
    Index("records_by_scope", "scope_id", "id"),
    Index("records_by_age", "at"),
)

record_players = Table(
    "record_players",
    metadata,
    Column("record_id", BigInteger, primary_key=True),
    Column("seat", Integer, primary_key=True),
    Column("user_id", BigInteger, nullable=False),
    Index("record_players_by_user", "user_id"),
)

# Results, standings and seasons

# A scope's current season. Whatever changes the scope's standings locks this row first.
leagues = Table(
    "leagues",
    metadata,
    Column("scope_id", BigInteger, primary_key=True, autoincrement=False),
    Column("season", Integer, nullable=False),
    Column("ends_at", Double),  # Set, as is the channel for the podium, while seasons are monthly.
    Column("channel_id", BigInteger),
    Index("leagues_by_end", "ends_at"),
)

past_seasons = Table(
    "past_seasons",
    metadata,
    Column("scope_id", BigInteger, primary_key=True),
    Column("season", Integer, primary_key=True),
    Column("ended_at", Double, nullable=False),
    Column("post_in", BigInteger),  # The channel that is still owed the podium.
    Column("post_after", Double),  # When the next attempt to post it may begin.
    Index("past_seasons_to_post", "post_after"),
)

results = Table(
    "results",
    metadata,
    Column("id", _SERIAL, primary_key=True),  # Within a scope, results are counted in this order.
    Column("scope_id", BigInteger, nullable=False),
    Column("season", Integer, nullable=False),
    Column("table_id", Text, nullable=False),
    Column("at", Double, nullable=False),
    Column("game", Text, nullable=False),
    Column("rated", Boolean, nullable=False),
    Column("draw", Boolean, nullable=False),
    Column("forfeit", Boolean, nullable=False),
    Column("level", Text),
    Column("hinted", Boolean, nullable=False),
    Column("voided", Boolean, nullable=False),
    Index("results_by_scope", "scope_id", "id"),
    Index("results_by_forfeit", "scope_id", "forfeit", "at"),
)

finishers = Table(
    "finishers",
    metadata,
    Column("result_id", BigInteger, primary_key=True),
    Column("position", Integer, primary_key=True),
    Column("user_id", BigInteger, nullable=False),
    Column("name", Text, nullable=False),
    Column("place", Integer, nullable=False),
    Column("team", Integer),
    Column("counted", Boolean, nullable=False),
    Column("before", LargeBinary, nullable=False),  # Their `Standing` before this game, as JSON, to recompute from.
    Index("finishers_by_user", "user_id"),
)

standings = Table(
    "standings",
    metadata,
    Column("user_id", BigInteger, primary_key=True),
    Column("scope_id", BigInteger, primary_key=True),
    Column("game", Text, primary_key=True),
    Column("season", Integer, primary_key=True),
    Column("name", Text, nullable=False),
    Column("games", Integer, nullable=False),
    Column("wins", Integer, nullable=False),
    Column("streak", Integer, nullable=False),
    Column("best_streak", Integer, nullable=False),
    Column("rated_games", Integer, nullable=False),
    Column("mu", Double, nullable=False),
    Column("sigma", Double, nullable=False),
    Column("draws", Integer, nullable=False),
    Column("rated_wins", Integer, nullable=False),
    Column("unrated_games", Integer, nullable=False),
    Column("unrated_wins", Integer, nullable=False),
    Column("unsplit_wins", Integer, nullable=False),
    Column("rating", Integer, nullable=False),  # A copy of `Standing.rating`, to sort by.
    Index("standings_by_rating", "scope_id", "season", "game", "rating"),
)

ratings = Table(
    "ratings",
    metadata,
    Column("user_id", BigInteger, primary_key=True),
    Column("scope_id", BigInteger, primary_key=True),
    Column("game", Text, primary_key=True),
    Column("season", Integer, primary_key=True),
    Column("number", Integer, primary_key=True),  # The player's nth rated game of the season.
    Column("at", Double, nullable=False),
    Column("rating", Integer, nullable=False),
    Index("ratings_by_scope", "scope_id"),
)

# Rated players who have left the server.
absences = Table(
    "absences",
    metadata,
    Column("guild_id", BigInteger, primary_key=True),
    Column("user_id", BigInteger, primary_key=True),
    Index("absences_by_user", "user_id"),
)

# Moderation

bans = Table(
    "bans",
    metadata,
    Column("guild_id", BigInteger, primary_key=True),
    Column("user_id", BigInteger, primary_key=True),
    Index("bans_by_user", "user_id"),
)

# People whom a moderator took off a season's leaderboards.
removals = Table(
    "removals",
    metadata,
    Column("guild_id", BigInteger, primary_key=True),
    Column("season", Integer, primary_key=True),
    Column("user_id", BigInteger, primary_key=True),
    Index("removals_by_user", "user_id"),
)

moderation_log = Table(
    "moderation_log",
    metadata,
    Column("id", _SERIAL, primary_key=True),
    Column("guild_id", BigInteger, nullable=False),
    Column("at", Double, nullable=False),
    Column("action", Text, nullable=False),
    Column("moderator_id", BigInteger, nullable=False),
    Column("moderator_name", Text, nullable=False),
    Column("target_id", BigInteger),
    Column("target_name", Text),
    Column("number", BigInteger),  # Of the result that was voided, or the season that was ended.
    Index("moderation_log_by_server", "guild_id", "id"),
    Index("moderation_log_by_moderator", "moderator_id"),
    Index("moderation_log_by_target", "target_id"),
    Index("moderation_log_by_age", "at"),
)

# Tournaments

tournaments = Table(
    "tournaments",
    metadata,
    Column("id", Text, primary_key=True),
    Column("channel_id", BigInteger, nullable=False),
    Column("guild_id", BigInteger, nullable=False),
    Column("version", BigInteger, nullable=False),
    Column("created_at", Double, nullable=False),
    Column("updated_at", Double, nullable=False),
    Column("settled", Boolean, nullable=False),  # Over, and shown to be.
    Column("state", LargeBinary, nullable=False),
    Index("tournaments_by_server", "guild_id"),
    Index("tournaments_by_end", "settled", "updated_at"),
)

# Everyone whom a tournament names.
tournament_people = Table(
    "tournament_people",
    metadata,
    Column("tournament_id", Text, primary_key=True),
    Column("user_id", BigInteger, primary_key=True),
    Index("tournament_people_by_user", "user_id"),
)

titles = Table(
    "titles",
    metadata,
    Column("user_id", BigInteger, primary_key=True),
    Column("tournament_id", Text, primary_key=True),
    Column("guild_id", BigInteger, nullable=False),
    Column("game", Text, nullable=False),
    Column("players", Integer, nullable=False),
    Column("at", Double, nullable=False),
    Index("titles_by_server", "guild_id"),
)

# The daily puzzle. A day is the ordinal of its date.

puzzle_progress = Table(
    "puzzle_progress",
    metadata,
    Column("user_id", BigInteger, primary_key=True),
    Column("day", Integer, primary_key=True),
    Column("tries", LargeBinary, nullable=False),
    Column("stamp", Integer, nullable=False),
    Column("solved_on_time", Boolean, nullable=False),
)

puzzle_solvers = Table(
    "puzzle_solvers",
    metadata,
    Column("day", Integer, primary_key=True),
    Column("scope_id", BigInteger, primary_key=True),
    Column("user_id", BigInteger, primary_key=True),
    Column("name", Text, nullable=False),
    Column("tries", Integer, nullable=False),
    Column("at", Double, nullable=False),
    Index("puzzle_solvers_by_user", "user_id"),
)

# Settings

preferences = Table(
    "preferences",
    metadata,
    Column("user_id", BigInteger, primary_key=True, autoincrement=False),
    Column("turns", Text, nullable=False),
    Column("invitations", Boolean, nullable=False),
    Column("invited_at", Double),
    Index("preferences_by_invitation", "invited_at"),
)

# People who asked to be told when a table opens in a server.
watchers = Table(
    "watchers",
    metadata,
    Column("guild_id", BigInteger, primary_key=True),
    Column("user_id", BigInteger, primary_key=True),
    Column("told_at", Double),
    Index("watchers_by_user", "user_id"),
)

# The servers that the bot is in, or was in until `removed_at`.
memberships = Table(
    "memberships",
    metadata,
    Column("guild_id", BigInteger, primary_key=True, autoincrement=False),
    Column("removed_at", Double),
    Index("memberships_by_removal", "removed_at"),
)

# What the running bot leaves for `wildcard check` to report. It holds nothing about players.
status = Table(
    "status",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", Text, nullable=False),
)

servers = Table(
    "servers",
    metadata,
    Column("guild_id", BigInteger, primary_key=True, autoincrement=False),
    Column("settings", LargeBinary, nullable=False),
)
