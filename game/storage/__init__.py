"""The only SQL: SQLite or PostgreSQL, through SQLAlchemy Core."""
