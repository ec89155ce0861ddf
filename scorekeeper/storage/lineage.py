"""A number that a SQLite database shares with its backups, and with no other install.

Links can't serve for that, since they are replaced, nor sessions, since a group may have none.
"""

import hashlib
import secrets
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from scorekeeper.storage.database import LOCK_TIMEOUT_SECONDS, Database
from scorekeeper.storage.sqlite_file import connect


def of(connection: sqlite3.Connection) -> int:
    return _stored(connection) or _from_first_link(connection)


def store(connection: sqlite3.Connection, lineage: int) -> None:
    connection.execute(f"PRAGMA user_version = {lineage:d}")


def ensure(file: Path) -> None:
    """If the file can't be written now, a later start does it."""
    with suppress(sqlite3.Error), closing(connect(file, LOCK_TIMEOUT_SECONDS)) as connection:
        if not _stored(connection):
            store(connection, _from_first_link(connection))


def generation(database: Database) -> int:
    """A number that changes when a backup is restored. `pg_restore` makes the tables anew."""
    query = "PRAGMA application_id" if database.file else "SELECT 'session'::regclass::oid"
    with database.reading() as db:
        return int(db.connection().exec_driver_sql(query).scalar_one())


def begin_generation(connection: sqlite3.Connection) -> None:
    connection.execute(f"PRAGMA application_id = {secrets.randbits(31)}")


def _stored(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def _from_first_link(connection: sqlite3.Connection) -> int:
    """Not random, so that a backup from before the number was stored comes to the same one."""
    first = connection.execute("SELECT key FROM player_group ORDER BY id").fetchone()
    return int.from_bytes(hashlib.sha256(repr(first).encode()).digest()[:4], signed=True)
