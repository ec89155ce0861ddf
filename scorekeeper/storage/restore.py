"""Putting a backup in the place of the live database, under a running server too."""

import shutil
import sqlite3
import tempfile
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from scorekeeper.settings import Settings
from scorekeeper.storage import Unavailable, backups, schema
from scorekeeper.storage.backups import InvalidBackup, connect
from scorekeeper.storage.database import Database
from scorekeeper.storage.files import atomic_write
from scorekeeper.storage.sessions import next_revision
from scorekeeper.storage.sqlite_file import beside, free_name, make_durable
from scorekeeper.storage.startup import open_database


@dataclass(frozen=True)
class Replaced:
    copy: Path
    damaged: bool = False


def restore_backup(file: Path, live: Path, refresh: Callable[[Database], None]) -> Replaced | None:
    """An `InvalidBackup` has changed nothing. `None` if there was no database to replace.

    `refresh` updates the backup's results before a running server gets to see them.
    """
    with tempfile.TemporaryDirectory() as folder:
        draft = _checked_draft(file, Path(folder), refresh)
        kept = free_name(live, "replaced")
        if not live.exists():
            live.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            _keep_bytes(live, kept)  # a log that was left behind
            _put_in_place(draft, live)
            return None
        try:
            schema.check_file(live, create=False)
        except Unavailable:
            _replace_damaged(draft, live, kept)
            return Replaced(kept, damaged=True)
        _overwrite(draft, live, once_locked=lambda: _keep(live, kept))
        return Replaced(kept)


def _checked_draft(file: Path, folder: Path, refresh: Callable[[Database], None]) -> Path:
    """In the present schema, and with new revisions, so that every open form is out of date."""
    draft = folder / "scorekeeper.db"
    draft.touch()
    # Without "immutable", reading a copy of a live database would leave files beside it.
    query = "mode=ro" if beside(file, "-wal").exists() else "immutable=1"
    try:
        backups.copy_database(file, draft, query)
        backups.check_backup(draft)
        with closing(open_database(Settings(data_dir=folder))) as database:
            backups.check_columns(draft)
            refresh(database)
    except (sqlite3.DatabaseError, UnicodeDecodeError, Unavailable) as error:
        raise InvalidBackup(f"it can't be read as a backup ({str(error).rstrip('.')})") from None
    with connect(draft) as connection:
        connection.execute("PRAGMA journal_mode = DELETE")
        (latest,) = connection.execute("SELECT max(revision) FROM session").fetchone()
        renewed = "UPDATE session SET revision = :new, sheet_revision = :new"
        connection.execute(renewed, {"new": next_revision(latest or 0)})
    return draft


def _overwrite(draft: Path, live: Path, once_locked: Callable[[], None] | None = None) -> None:
    """In one transaction, which a server's connections see like any other."""

    def after_step(status: int, _remaining: int, _pages: int) -> None:
        nonlocal once_locked
        if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            raise Unavailable(f"The database {live} is locked, and was left as it is.")
        if once_locked:  # so no save can fall between the copy that is kept and the restore
            once_locked()
            once_locked = None

    with connect(draft) as source, connect(live) as target:
        target.execute("PRAGMA journal_mode = WAL")
        make_durable(target)
        (page_size,) = target.execute("PRAGMA page_size").fetchone()
        if source.execute("PRAGMA page_size").fetchone() != (page_size,):
            source.executescript(f"PRAGMA page_size = {page_size}; VACUUM")
        source.backup(target, pages=1, progress=after_step)


def _keep(live: Path, kept: Path) -> None:
    with atomic_write(kept) as draft:
        backups.copy_database(live, draft)


def _keep_bytes(live: Path, kept: Path) -> None:
    """The copy is byte for byte, with the log, for whoever wants to salvage it."""
    for suffix in ("", "-wal"):
        if beside(live, suffix).exists():
            with atomic_write(beside(kept, suffix)) as copy:
                shutil.copyfile(beside(live, suffix), copy)


def _replace_damaged(draft: Path, live: Path, kept: Path) -> None:
    _keep_bytes(live, kept)
    try:
        _overwrite(draft, live)
    except sqlite3.OperationalError:
        raise  # locked, full or read-only, which a new file would not fix
    except (sqlite3.DatabaseError, UnicodeDecodeError):
        _put_in_place(draft, live)


def _put_in_place(draft: Path, live: Path) -> None:
    with atomic_write(live) as copy:
        shutil.copyfile(draft, copy)
        for suffix in ("-wal", "-shm", "-journal"):
            beside(live, suffix).unlink(missing_ok=True)
