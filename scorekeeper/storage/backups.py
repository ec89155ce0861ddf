"""Copying a SQLite database that may be in use, and telling a backup from any other file."""

import sqlite3
from contextlib import closing
from pathlib import Path

from sqlmodel import SQLModel

from scorekeeper.storage import schema, sqlite_file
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
        tables = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
        if not tables:
            raise InvalidBackup("it is empty")
        if not tables >= schema.OWN_TABLES:
            raise InvalidBackup("it is not Scorekeeper's")
        (verdict,) = connection.execute("PRAGMA integrity_check(1)").fetchone()
        if verdict != "ok":
            raise InvalidBackup(f"it is damaged ({verdict.splitlines()[-1]})")
        if connection.execute("PRAGMA foreign_key_check").fetchone():
            raise InvalidBackup("it is damaged (rows are missing)")
        found = connection.execute("SELECT max(version_num) FROM alembic_version").fetchone()[0]
    if found not in schema.KNOWN:
        raise InvalidBackup(
            f"its schema ({found}) is unknown to this Scorekeeper. Upgrade the program"
        )


def check_columns(file: Path) -> None:
    """Of a database that has been migrated."""
    with connect(file) as connection:
        for name, table in SQLModel.metadata.tables.items():
            found = connection.execute("SELECT name FROM pragma_table_info(?)", [name])
            if {column for (column,) in found} != set(table.columns.keys()):
                raise InvalidBackup(f"its table {name!r} is missing or altered")
