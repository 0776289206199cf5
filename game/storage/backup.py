"""Copying a SQLite database while the bot is using it, and putting a copy back while it is not."""

import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from game.storage import migrate
from game.storage.errors import StorageError

_SIDE_FILES = ("-wal", "-shm")


def back_up(source: Path, target: Path) -> None:
    """Write one consistent, self-contained copy. `target` appears only once it is whole and verified."""
    if not source.is_file():
        raise StorageError(f"there is no database at {source}")
    if target.exists():
        raise StorageError(f"{target} already exists; choose a new name")
    with _staged(target) as copy, closing(sqlite3.connect(source)) as live:
        live.execute("VACUUM INTO ?", (str(copy),))
        _verify(copy)


def restore(backup: Path, target: Path, aside: Path) -> bool:
    """Put `backup` in the place of `target`. Say whether there was a database there, which is then moved to `aside`."""
    if not backup.is_file():
        raise StorageError(f"there is no file {backup}")
    with _staged(target) as copy:
        with closing(sqlite3.connect(backup)) as source, closing(sqlite3.connect(copy)) as staged:
            source.backup(staged)
        _verify(copy)
        if had_one := target.exists():
            _require_unused(target)
            aside.parent.mkdir(parents=True, exist_ok=True)
        for suffix in ("", *_SIDE_FILES):
            if (file := Path(f"{target}{suffix}")).exists():
                shutil.move(file, f"{aside}{suffix}") if had_one else file.unlink()
    return had_one


@contextmanager
def _staged(target: Path) -> Iterator[Path]:
    """A temporary path that becomes `target` if the block succeeds."""
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=target.parent) as folder:
            copy = Path(folder, "copy.db")
            yield copy
            copy.chmod(0o600)  # It holds hands and seeds.
            copy.rename(target)
    except (OSError, sqlite3.Error) as error:
        raise StorageError(str(error)) from error


def _verify(file: Path) -> None:
    with closing(sqlite3.connect(file)) as database:
        (verdict,) = database.execute("PRAGMA integrity_check(1)").fetchone()
        if verdict != "ok":
            raise StorageError(f"the copy is damaged: {' '.join(verdict.split())}")
        if not database.execute("SELECT 1 FROM sqlite_master WHERE name = 'alembic_version'").fetchone():
            raise StorageError("it is not one of Wildcard's databases")
        for (revision,) in database.execute("SELECT version_num FROM alembic_version"):
            migrate.require_known(revision)


def _require_unused(file: Path) -> None:
    """A running bot keeps its connection open, and so nobody else can have the file exclusively."""
    try:
        with closing(sqlite3.connect(file, timeout=0)) as database:
            database.execute("PRAGMA locking_mode = EXCLUSIVE")
            database.execute("BEGIN EXCLUSIVE")
    except sqlite3.DatabaseError as error:  # Any other error means a damaged file, which is what a restore is for.
        if error.sqlite_errorname.startswith("SQLITE_BUSY"):
            raise StorageError("the bot is running: stop it first") from None
