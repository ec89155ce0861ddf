"""Connections and transactions, the same for SQLite and PostgreSQL."""

import logging
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from threading import BoundedSemaphore

from sqlalchemy import URL, Connection, Engine, create_engine, event, exc, make_url
from sqlmodel import Session as Db

from scorekeeper.storage import Unavailable
from scorekeeper.storage.sqlite_file import SqliteFile, connect, make_durable
from scorekeeper.turns import Turns

__all__ = ["Database", "Db"]

log = logging.getLogger(__name__)

LOCK_TIMEOUT_SECONDS = 5

MAX_WRITERS = 8
"""How many threads of one process may hold or wait for a write lock at once."""

_LOCKED_OR_FULL = (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE)


class Database:
    def __init__(
        self,
        url: str,
        prepare: Callable[["Database"], None] = lambda _: None,
        *,
        write_ahead_log: bool = True,
    ) -> None:
        """`prepare` is called when another SQLite file has taken the place of the first."""
        self.url, self.write_ahead_log = _parse(url), write_ahead_log
        self.file = _file(self.url)
        self.engine = _sqlite(self.url, self.file) if self.file else _postgres(self.url)
        self._writer = self.engine.execution_options(writes=True)
        if self.file:
            self._reader = self.engine
            self._autocommit = self.engine.execution_options(autocommit=True)
        else:
            self._reader = self.engine.execution_options(isolation_level="REPEATABLE READ")
            self._autocommit = self.engine.execution_options(isolation_level="AUTOCOMMIT")
        self._open_file = self.file and SqliteFile(
            self.file, LOCK_TIMEOUT_SECONDS, self.engine.dispose, lambda: prepare(self)
        )
        self._needs_reopening = False
        self._writer_slots = BoundedSemaphore(MAX_WRITERS)
        self._writers_stuck = False
        self._sqlite_writers = Turns(longest_wait=1)

    def __str__(self) -> str:
        return str(self.file) if self.file else self.url.render_as_string(hide_password=True)

    @contextmanager
    def reading(self) -> Iterator[Db]:
        """Every query in the block sees the database as it was at the first."""
        with self.reporting_errors(), self._in_use(), Db(self._reader) as db:
            yield db

    @contextmanager
    def autocommit(self) -> Iterator[Connection]:
        """For a poll's single query: no ORM, no transaction, and no check for a moved file."""
        with self.reporting_errors(), self._in_use(check=False), self._autocommit.connect() as db:
            yield db

    @contextmanager
    def writing(self) -> Iterator[Db]:
        """One transaction. When the block ends without an exception, it is on the disk."""
        if self._needs_reopening:
            self._needs_reopening = False
            self.close()
        db = Db(self._writer, expire_on_commit=False)
        with self._writer_slot(), self._queued(), self.reporting_errors(), self._in_use():
            with db, db.begin():
                yield db
                db.flush()
                self._check_file()  # with the lock held, so a refused save is written nowhere
            self._check_file()  # it may have been moved during the commit
        self._writers_stuck = False

    def checkpoint(self) -> bool:
        """True if SQLite's file alone now has every save. For one thread at a time."""
        return not self._open_file or self._open_file.checkpoint()

    def _in_use(self, *, check: bool = True) -> AbstractContextManager[None]:
        return self._open_file.in_use(check=check) if self._open_file else nullcontext()

    def _check_file(self) -> None:
        if self._open_file:
            self._open_file.check()

    @contextmanager
    def _writer_slot(self) -> Iterator[None]:
        """Keeps writers that wait for a locked database from using up the server's threads.

        In a burst of saves a slot comes free within moments. If none does for a second, writers
        without a slot fail at once until the next commit.
        """
        if not self._writer_slots.acquire(timeout=0 if self._writers_stuck else 1):
            self._writers_stuck = True
            raise Unavailable(f"The database {self} can't be used: too many saves are waiting.")
        try:
            yield
        finally:
            self._writer_slots.release()

    def _queued(self) -> AbstractContextManager[None]:
        """SQLite polls for its lock with growing sleeps. A thread lock wakes a writer at once."""
        return self._sqlite_writers.turn() if self.file else nullcontext()

    @contextmanager
    def reporting_errors(self) -> Iterator[None]:
        try:
            yield
        except (exc.IntegrityError, exc.ProgrammingError, exc.DataError):
            raise  # a bug in the app, not an outage
        except (exc.DBAPIError, exc.TimeoutError) as error:
            original = getattr(error, "orig", error)
            cause = str(original).splitlines()[0]
            log.info("The database is unavailable: %s", cause)
            # A connection opened while the file is read-only stays read-only, so reconnect now and
            # again before the next write. Not on a full disk, where a new connection can't read.
            if getattr(original, "sqlite_errorcode", None) not in _LOCKED_OR_FULL:
                self.close()
                self._needs_reopening = True
            raise Unavailable(f"The database {self} can't be used: {cause}.") from error

    def close(self) -> None:
        if self._open_file:
            self._open_file.close()
        else:
            self.engine.dispose()


def sqlite_file_at(url: str) -> Path | None:
    return _file(_parse(url))


def _parse(url: str) -> URL:
    try:
        parsed = make_url(url)
    except (exc.ArgumentError, ValueError):
        parsed = None
    if parsed and parsed.get_backend_name() in ("postgres", "postgresql"):
        return parsed.set(drivername="postgresql+psycopg")
    if parsed and parsed.drivername == "sqlite" and parsed.database not in (None, "", ":memory:"):
        return parsed
    raise Unavailable("A database URL looks like sqlite:///FILE or postgresql://USER@HOST/NAME.")


def _file(url: URL) -> Path | None:
    return Path(url.database) if url.drivername == "sqlite" and url.database else None


def _sqlite(url: URL, file: Path) -> Engine:
    engine = create_engine(
        url,
        creator=lambda: connect(file, LOCK_TIMEOUT_SECONDS),
        hide_parameters=True,
        max_overflow=-1,
    )

    @event.listens_for(engine, "connect")
    def prepare(connection: sqlite3.Connection, _record: object) -> None:
        make_durable(connection)
        connection.execute("PRAGMA foreign_keys = ON")
        connection.execute("PRAGMA secure_delete = ON")  # or an emptied bin stays in the file

    @event.listens_for(engine, "begin")
    def begin(connection: Connection) -> None:
        # A writer takes the lock before it reads, so that what it read still holds at the commit.
        purpose = connection.get_execution_options()
        if not purpose.get("autocommit"):
            connection.exec_driver_sql("BEGIN IMMEDIATE" if purpose.get("writes") else "BEGIN")

    return engine


def _postgres(url: URL) -> Engine:
    try:
        from scorekeeper.storage import postgres
    except ImportError:
        reason = "PostgreSQL needs the postgres extra: pip install '.[postgres]' in the checkout."
        raise Unavailable(reason) from None
    return postgres.engine_for(url, LOCK_TIMEOUT_SECONDS)
