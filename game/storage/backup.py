"""Copying a SQLite database while the bot is using it."""

import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from game.storage.errors import StorageError


def back_up(source: Path, target: Path) -> None:
    """Write one consistent, self-contained copy. `target` appears only when it is whole."""
    if not source.is_file():
        raise StorageError(f"there is no database at {source}")
    if target.exists():
        raise StorageError(f"{target} already exists; choose a new name")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=target.parent) as folder:
            copy = Path(folder, "copy.db")
            with closing(sqlite3.connect(source)) as live:
                live.execute("VACUUM INTO ?", (str(copy),))
            copy.chmod(0o600)
            copy.rename(target)
    except (OSError, sqlite3.Error) as error:
        raise StorageError(str(error)) from error
