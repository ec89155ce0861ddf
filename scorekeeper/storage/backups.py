"""Copying a SQLite database that may be in use, and telling a backup from any other file."""

import glob
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from sqlmodel import SQLModel

from scorekeeper.storage import Unavailable, schema, sqlite_file
from scorekeeper.storage.database import LOCK_TIMEOUT_SECONDS
from scorekeeper.storage.files import atomic_write


class InvalidBackup(Exception):
    """Why a file is not a valid Scorekeeper database, as the end of a sentence."""


ERRORS = (InvalidBackup, sqlite3.Error)
"""What a backup or a restore can fail with."""


def back_up(live: Path, file: Path) -> None:
    """A damaged database never takes the place of an earlier backup."""
    with atomic_write(file) as draft:
        copy_database(live, draft)
        check_backup(draft)


@contextmanager
def kept_before_upgrade(live: Path) -> Iterator[None]:
    """For a block that holds the write lock, and migrates the database or leaves it as it is."""
    kept = sqlite_file.free_name(live, "before-upgrade")
    try:
        with atomic_write(kept) as draft:
            copy_database(live, draft)
    except (OSError, sqlite3.Error) as error:
        raise Unavailable(
            f"The database {live} needs an upgrade, but was left as it is, since no backup could "
            f"be made beside it: {error.strerror if isinstance(error, OSError) else error}."
        ) from None
    try:
        yield
    except Exception:
        kept.unlink()  # or a service that keeps restarting would fill the disk
        raise


def copies_of(live: Path) -> list[Path]:
    """Those that Scorekeeper has left beside it."""
    labels = ("daily", "before-upgrade", "replaced", "rescued")
    patterns = (f"{glob.escape(live.stem)}-{label}-*.db" for label in labels)
    return [file for pattern in patterns for file in live.parent.glob(pattern)]


def without_trace(file: Path) -> str:
    """The query to read it with. Without "immutable", SQLite may leave files beside it."""
    return "mode=ro" if sqlite_file.beside(file, "-wal").exists() else "immutable=1"


def connect(file: Path, query: str = "mode=rw") -> closing[sqlite3.Connection]:
    return closing(sqlite_file.connect(file, LOCK_TIMEOUT_SECONDS, query))


def copy_database(source: Path, draft: Path, query: str = "mode=ro") -> None:
    """As it was at one moment, and in one file with no log beside it."""
    with connect(source, query) as original, connect(draft) as copy:
        original.execute("BEGIN")
        original.execute("PRAGMA schema_version")  # the backup would wait for a lock without end
        original.backup(copy)
        copy.execute("PRAGMA journal_mode = DELETE")


def check_backup(file: Path) -> None:
    with connect(file) as connection:
        if not (tables := tables_in(connection)):
            raise InvalidBackup("it is empty")
        if not tables >= schema.OWN_TABLES:
            raise InvalidBackup("it is not Scorekeeper's")
        (verdict,) = connection.execute("PRAGMA integrity_check(1)").fetchone()
        if verdict != "ok":
            raise InvalidBackup(f"it is damaged ({verdict.splitlines()[-1]})")
        if connection.execute("PRAGMA foreign_key_check").fetchone():
            raise InvalidBackup("it is damaged (rows are missing)")
        found = schema_of(connection)
    if found not in schema.KNOWN:
        raise InvalidBackup(
            f"its schema ({found}) is unknown to this Scorekeeper. Upgrade the program"
        )


def tables_in(connection: sqlite3.Connection) -> set[str]:
    return {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}


def schema_of(connection: sqlite3.Connection) -> str:
    return str(connection.execute("SELECT max(version_num) FROM alembic_version").fetchone()[0])


def check_columns(file: Path) -> None:
    """Of a database that has been migrated."""
    with connect(file) as connection:
        for name, table in SQLModel.metadata.tables.items():
            found = connection.execute("SELECT name FROM pragma_table_info(?)", [name])
            if {column for (column,) in found} != set(table.columns.keys()):
                raise InvalidBackup(f"its table {name!r} is missing or altered")
