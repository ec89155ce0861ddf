"""A backup beside the SQLite file for each of the last seven days on which it changed."""

import datetime as dt
import errno
import filecmp
import sqlite3
from pathlib import Path
from shutil import disk_usage

from scorekeeper.storage import backups, lineage
from scorekeeper.storage.files import atomic_write

KEPT = 7


class _Unchanged(Exception):
    """Leaves `atomic_write` with no file written."""


def make(live: Path, today: dt.date) -> None:
    """Two processes may do this at once: each puts a whole backup under the same name."""
    file = live.with_name(f"{live.stem}-daily-{today}.db")
    if file.exists():
        return
    with backups.connect(live, "mode=ro") as connection:
        if not connection.execute("SELECT 1 FROM session").fetchone():
            return
        earlier = _earlier(live, file, lineage.of(connection))
    if disk_usage(live.parent).free < 2 * live.stat().st_size:
        raise OSError(errno.ENOSPC, "It would leave too little room for saves")
    try:
        with atomic_write(file) as draft:
            backups.copy_database(live, draft)
            if earlier and filecmp.cmp(draft, earlier[0], shallow=False):
                raise _Unchanged
            backups.check_backup(draft)
    except _Unchanged:
        return
    for old in earlier[KEPT - 1 :]:
        old.unlink(missing_ok=True)


def _earlier(live: Path, todays: Path, own: int) -> list[Path]:
    """The newest first. A database that was started afresh leaves those of the lost one alone."""
    daily = (f for f in backups.copies_of(live) if f.name.startswith(f"{live.stem}-daily-"))
    return sorted((f for f in daily if f < todays and _lineage(f) == own), reverse=True)


def _lineage(file: Path) -> int | None:
    try:
        with backups.connect(file, backups.without_trace(file)) as connection:
            return lineage.of(connection)
    except (sqlite3.Error, UnicodeDecodeError):
        return None
