"""The games, their tables and their storage. Nothing here imports Discord."""
