"""Keeping to the SQLite file that a restart would open, even if it is moved or replaced."""

import logging
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path
from threading import RLock

from scorekeeper.storage import Unavailable
from scorekeeper.storage.files import atomic_write
from scorekeeper.storage.tables import now

log = logging.getLogger(__name__)

IDLE_SECONDS = 60
"""After so long without a save the log is emptied. Until then, saves reuse its room."""

Identity = tuple[int, int] | None
"""A file's device and inode; `None` if there is no file."""


def connect(file: Path, timeout: float, query: str = "mode=rw") -> sqlite3.Connection:
    """It never creates the file."""
    uri = f"{file.resolve().as_uri()}?{query}"
    return sqlite3.connect(uri, timeout, isolation_level=None, check_same_thread=False, uri=True)


def make_durable(connection: sqlite3.Connection) -> None:
    connection.execute("PRAGMA synchronous = FULL")
    connection.execute("PRAGMA fullfsync = ON")  # on macOS, fsync stops at the drive's cache


def checkpoint(file: Path, mode: str = "PASSIVE") -> None:
    """Writes the log into the file, as far as that needs no waiting."""
    if beside(file, "-wal").exists():
        with suppress(sqlite3.Error), closing(connect(file, timeout=0)) as connection:
            make_durable(connection)
            connection.execute(f"PRAGMA wal_checkpoint({mode})")


def beside(file: Path, suffix: str) -> Path:
    """SQLite keeps its log and its locks beside the database, under the same name."""
    return Path(f"{file.resolve()}{suffix}")


def free_name(live: Path, label: str) -> Path:
    stem = f"{live.stem}-{label}-{now():%Y%m%d-%H%M%S}"
    names = (live.with_name(f"{stem}-{number}.db") for number in count(1))
    return next(name for name in names if not name.exists() and not beside(name, "-wal").exists())


class SqliteFile:
    """SQLite goes on writing to an open file that has been moved or deleted, and reports success.

    So each use compares the files at the path with those that were opened.
    """

    def __init__(
        self,
        file: Path,
        timeout: float,
        close_pool: Callable[[], None],
        prepare: Callable[[], None],
    ) -> None:
        """`prepare` readies a file that has taken the place of the first, or refuses it."""
        self._file, self._timeout = file, timeout
        self._close_pool, self._prepare = close_pool, prepare
        self._lock = RLock()
        self._users = 0
        self._was_moved = False
        self._paths: list[Path] = []
        self._opened: list[Identity] = []
        # While this is open, SQLite keeps the log, and no other file can get one of the inodes.
        self._connection: sqlite3.Connection | None = None

    @contextmanager
    def in_use(self, *, check: bool = True) -> Iterator[None]:
        in_place = not check or self._is_in_place()  # outside the lock, which every request needs
        with self._lock:
            if self._users and not in_place:
                self.check()  # the files can only be reopened once nobody is using them
            elif not (in_place and self._connection):
                self.close()
                self._open()
            self._users += 1
        try:
            yield
        finally:
            with self._lock:
                self._users -= 1

    def checkpoint(self) -> bool:
        """Writes the log into the file while saves go on. False if a reader kept part of it out."""
        with self.in_use():
            assert self._connection
            outcome = self._connection.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchone()
            busy, frames, written = outcome
            if busy or written < frames:
                return False
            idle_since = time.time() - IDLE_SECONDS
            if frames > 0 and beside(self._file, "-wal").stat().st_mtime < idle_since:
                # After a crash, SQLite would apply it to any file that is copied over this one.
                checkpoint(self._file, "TRUNCATE")
            return True

    def check(self) -> None:
        if not self._is_in_place():
            raise self._gone()

    def close(self) -> None:
        with self._lock:
            if self._users or not self._connection:
                self._close_pool()
                return
            if not self._is_in_place():
                self._rescue(self._connection)
                self._was_moved = True  # once it is closed, another file may get its inode
            self._close_pool()
            self._connection.close()
            self._connection = None

    def _is_in_place(self) -> bool:
        return [_identity(path) for path in self._paths] == self._opened

    def _gone(self) -> Unavailable:
        return Unavailable(
            f"The database {self._file} was moved or deleted. "
            "Move it back, or bring back a backup with: scorekeeper restore FILE"
        )

    def _open(self) -> None:
        if not (found := _identity(self._file)):
            raise self._gone()
        if self._opened and (self._was_moved or found != self._opened[0]):
            self._prepare()
        try:
            connection = connect(self._file, self._timeout)
            make_durable(connection)
            connection.execute("PRAGMA schema_version")  # the first read opens the log
        except sqlite3.Error as error:
            raise Unavailable(f"The database {self._file} can't be used: {error}.") from None
        logs = [beside(self._file, suffix) for suffix in ("-wal", "-shm")]
        self._paths, self._opened = [self._file, *logs], [found, *map(_identity, logs)]
        self._connection, self._was_moved = connection, False

    def _rescue(self, connection: sqlite3.Connection) -> None:
        """The latest saves are in the log alone, and SQLite would apply it to any file it finds."""
        found = _identity(self._file)
        try:
            (failed, *_pages) = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        except sqlite3.Error:
            failed = True
        if failed and found in (None, self._opened[0]):
            raise self._gone()  # the log is still needed, and the next use tries again
        if found != self._opened[0] and self._file.parent.is_dir():
            self._keep_copy(connection)
        for path, opened in zip(self._paths[1:], self._opened[1:], strict=True):
            if opened and _identity(path) == opened:
                path.unlink(missing_ok=True)

    def _keep_copy(self, connection: sqlite3.Connection) -> None:
        """If the file was deleted, or moved to another disk, only this process has every save."""
        kept = free_name(self._file, "rescued")
        try:
            with atomic_write(kept) as draft, closing(connect(draft, self._timeout)) as copy:
                connection.backup(copy)
                copy.execute("PRAGMA journal_mode = DELETE")
        except (OSError, sqlite3.Error) as error:
            log.warning("The database %s is gone, and no copy was kept: %s", self._file, error)
        else:
            log.warning("The database %s is gone. What it held is kept as %s.", self._file, kept)


def _identity(path: Path) -> Identity:
    try:
        found = path.stat()
    except OSError:
        return None
    return found.st_dev, found.st_ino
