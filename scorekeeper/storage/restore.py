"""Putting a backup in the place of the live database, under a running server too."""

import shutil
import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path
from urllib.parse import quote

from scorekeeper.storage import Unavailable, backups, lineage, restored_access, schema, startup
from scorekeeper.storage.backups import InvalidBackup, connect
from scorekeeper.storage.database import Database
from scorekeeper.storage.drafts import new_draft
from scorekeeper.storage.files import atomic_write
from scorekeeper.storage.restored_access import Access, NewLinks
from scorekeeper.storage.sessions import next_revision
from scorekeeper.storage.sqlite_file import beside, free_name, make_durable

_UNREADABLE = (sqlite3.DatabaseError, UnicodeDecodeError, Unavailable)


class Links(Enum):
    """Which links and phones are let in after a restore."""

    LIVE = auto()
    BACKUP = auto()


@dataclass
class Restored:
    links: Links = Links.BACKUP
    new_links: NewLinks = NewLinks((), 0)
    kept: Path | None = None
    """The database that was replaced, if there was one."""
    damaged: bool = False


def restore_backup(file: Path, live: Path, refresh: Callable[[Database], None]) -> Restored:
    """An `InvalidBackup` has changed nothing.

    `refresh` updates the backup's results before a running server gets to see them.
    """
    live.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with new_draft(live.parent) as draft:
        revisions = _prepare(file, draft, refresh)
        with connect(draft) as connection:
            backup = restored_access.read(connection)
        restored, kept = Restored(), free_name(live, "replaced")

        def settle_access() -> None:
            restored.links, valid = _valid_access(backup, revisions, live)
            with connect(draft) as connection:
                restored.new_links = restored_access.write(connection, backup, valid)

        def keep_and_settle() -> None:
            with atomic_write(kept) as copy:
                backups.copy_database(live, copy)
            settle_access()

        if not live.exists():
            settle_access()
            _keep_bytes(live, kept)  # a log that was left behind
            _put_in_place(draft, live)
            return restored
        restored.kept, restored.damaged = kept, _is_damaged(live)
        if restored.damaged:
            _keep_bytes(live, kept)
            _replace_damaged(draft, live, settle_access)
        else:
            _overwrite(draft, live, once_locked=keep_and_settle)
        return restored


def _prepare(file: Path, draft: Path, refresh: Callable[[Database], None]) -> dict[str, int]:
    """In the present schema, and with new revisions, so that every open form is out of date.

    Returns the revisions that the backup had.
    """
    try:
        backups.copy_database(file, draft, backups.without_trace(file))
        backups.check_backup(draft)
        revisions = _revisions(draft)
        with _migrated(draft) as database:
            backups.check_columns(draft)
            startup.tidy(database)
            refresh(database)
    except _UNREADABLE as error:
        raise InvalidBackup(f"it can't be read as a backup ({str(error).rstrip('.')})") from None
    with connect(draft) as connection:
        (latest,) = connection.execute("SELECT max(revision) FROM session").fetchone()
        renewed = "UPDATE session SET revision = :new, sheet_revision = :new"
        connection.execute(renewed, {"new": next_revision(latest or 0)})
        lineage.begin_generation(connection)
    return revisions


def _migrated(draft: Path) -> closing[Database]:
    database = Database(f"sqlite:///{quote(str(draft))}", write_ahead_log=False)
    try:
        schema.migrate(database)
    except Unavailable:
        database.close()
        raise
    return closing(database)


def _revisions(file: Path) -> dict[str, int]:
    with connect(file, "mode=ro") as connection:
        return dict(connection.execute("SELECT id, revision FROM session"))


def _valid_access(backup: Access, revisions: dict[str, int], live: Path) -> tuple[Links, Access]:
    with suppress(*_UNREADABLE):
        present = _access_in(live, "mode=ro") if live.exists() else None
        if present and present.is_same_install(backup):
            # A session's revision never falls, so such a backup was played on elsewhere.
            if any(revisions.get(id_, 0) > known for id_, known in _revisions(live).items()):
                return Links.BACKUP, restored_access.undisputed(backup, present)
            return Links.LIVE, present
    # The backup's database may have been here before, and have left a copy.
    for copy in sorted(backups.copies_of(live), key=lambda f: f.stat().st_mtime, reverse=True):
        with suppress(*_UNREADABLE):
            earlier = _access_in(copy, backups.without_trace(copy))
            if earlier and earlier.is_same_install(backup):
                return Links.BACKUP, restored_access.undisputed(backup, earlier)
    return Links.BACKUP, backup


def _access_in(file: Path, query: str) -> Access | None:
    """`None` for an empty database, or another program's."""
    with connect(file, query) as connection:
        if not backups.tables_in(connection) >= schema.OWN_TABLES:
            return None
        is_older = backups.schema_of(connection) in schema.KNOWN[:-1]
        if not is_older:
            return restored_access.read(connection)
    with new_draft(file.parent) as draft:  # a migration may replace links too
        backups.copy_database(file, draft, query)
        with _migrated(draft), connect(draft) as connection:
            return restored_access.read(connection)


def _is_damaged(live: Path) -> bool:
    try:
        schema.check_file(live, create=False)
    except Unavailable:
        return True
    return False


def _overwrite(draft: Path, live: Path, once_locked: Callable[[], None]) -> None:
    """In one transaction, which a server's connections see like any other.

    Nothing can be saved between `once_locked` and the restore. It may change the draft: SQLite
    then starts the copy again, and keeps the lock.
    """
    waiting = [once_locked]

    def after_step(status: int, _remaining: int, _pages: int) -> None:
        if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            raise Unavailable(f"The database {live} is locked, and was left as it is.")
        if waiting:
            waiting.pop()()

    with connect(draft) as source, connect(live) as target:
        target.execute("PRAGMA journal_mode = WAL")
        make_durable(target)
        (page_size,) = target.execute("PRAGMA page_size").fetchone()
        if source.execute("PRAGMA page_size").fetchone() != (page_size,):
            source.executescript(f"PRAGMA page_size = {page_size}; VACUUM")
        source.backup(target, pages=1, progress=after_step)


def _keep_bytes(live: Path, kept: Path) -> None:
    """The copy is byte for byte, with the log, for whoever wants to salvage it."""
    for suffix in ("", "-wal"):
        if beside(live, suffix).exists():
            with atomic_write(beside(kept, suffix)) as copy:
                shutil.copyfile(beside(live, suffix), copy)


def _replace_damaged(draft: Path, live: Path, settle_access: Callable[[], None]) -> None:
    try:
        _overwrite(draft, live, once_locked=settle_access)
    except sqlite3.OperationalError:
        raise  # locked, full or read-only, which a new file would not fix
    except (sqlite3.DatabaseError, UnicodeDecodeError):
        settle_access()
        _put_in_place(draft, live)


def _put_in_place(draft: Path, live: Path) -> None:
    with atomic_write(live) as copy:
        shutil.copyfile(draft, copy)
        for suffix in ("-wal", "-shm", "-journal"):
            beside(live, suffix).unlink(missing_ok=True)
