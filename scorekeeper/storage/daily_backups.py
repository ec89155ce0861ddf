"""A backup beside the SQLite file for each of the last seven days on which it changed."""

import datetime as dt
import errno
import filecmp
import glob
import sqlite3
from pathlib import Path
from shutil import disk_usage

from scorekeeper.storage import backups, lineage
from scorekeeper.storage.files import atomic_write

KEPT = 7


class _Unchanged(Exception):
    """Leaves `atomic_write` with no file written."""


def make(live: Path, today: dt.date) -> bool:
    """Or renews it. False if it wrote none. Two processes may do this at once, each a whole one."""
    file = live.with_name(f"{live.stem}-daily-{today}.db")
    with backups.connect(live, "mode=ro") as connection:
        sessions, own = _sessions(connection), _own(live, file, lineage.of(connection))
    if not sessions or (file.exists() and not (file in own and _sessions_in(file) <= sessions)):
        return False  # today's may be the only copy of a session that was deleted by mistake
    if disk_usage(live.parent).free < 2 * live.stat().st_size:
        raise OSError(errno.ENOSPC, "It would leave too little room for saves")
    try:
        with atomic_write(file) as draft:
            backups.copy_database(live, draft)
            if own and filecmp.cmp(draft, own[0], shallow=False):
                raise _Unchanged
            backups.check_backup(draft)
    except _Unchanged:
        return False
    for old in [each for each in own if each != file][KEPT - 1 :]:
        old.unlink(missing_ok=True)
    return True


def _sessions(connection: sqlite3.Connection) -> set[str]:
    return {session_id for (session_id,) in connection.execute("SELECT id FROM session")}


def _sessions_in(file: Path) -> set[str]:
    with backups.connect(file, backups.without_trace(file)) as connection:
        return _sessions(connection)


def _own(live: Path, todays: Path, own: int) -> list[Path]:
    """The newest first. A database that was started afresh leaves those of the lost one alone."""
    daily = live.parent.glob(f"{glob.escape(live.stem)}-daily-????-??-??.db")
    return sorted((f for f in daily if f <= todays and _lineage(f) == own), reverse=True)


def _lineage(file: Path) -> int | None:
    try:
        with backups.connect(file, backups.without_trace(file)) as connection:
            return lineage.of(connection)
    except (sqlite3.Error, UnicodeDecodeError):
        return None
