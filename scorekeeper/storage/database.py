"""Connections and transactions, the same for SQLite and PostgreSQL."""

import logging
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Lock

from sqlalchemy import URL, Connection, Engine, create_engine, event, exc, make_url
from sqlmodel import Session as Db

__all__ = ["Database", "Db", "Unavailable"]

log = logging.getLogger(__name__)

LOCK_TIMEOUT_SECONDS = 5

_LOCKED_OR_FULL = (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE)


class Unavailable(Exception):
    """The database is locked, full, damaged or out of reach. The message is one plain line."""


class Database:
    def __init__(self, url: str) -> None:
        self.url = _parse(url)
        self.file = _file(self.url)
        self.engine = _sqlite(self.url) if self.file else _postgres(self.url)
        self._writer = self.engine.execution_options(writes=True)
        if self.file:
            self._reader = self.engine
            self._autocommit = self.engine.execution_options(autocommit=True)
        else:
            self._reader = self.engine.execution_options(isolation_level="REPEATABLE READ")
            self._autocommit = self.engine.execution_options(isolation_level="AUTOCOMMIT")
        self._needs_reopening = False
        self._turn = Lock()

    def __str__(self) -> str:
        return str(self.file) if self.file else self.url.render_as_string(hide_password=True)

    @contextmanager
    def reading(self) -> Iterator[Db]:
        """Every query in the block sees the database as it was at the first."""
        with self.reporting_errors(), Db(self._reader) as db:
            yield db

    @contextmanager
    def autocommit(self) -> Iterator[Connection]:
        """For a single query, which needs neither the ORM nor a transaction around it."""
        with self.reporting_errors(), self._autocommit.connect() as connection:
            yield connection

    @contextmanager
    def writing(self) -> Iterator[Db]:
        """One transaction. When the block ends without an exception, it is on the disk."""
        if self._needs_reopening:
            self._needs_reopening = False
            self.close()
        db = Db(self._writer, expire_on_commit=False)
        with self._in_turn(), self.reporting_errors(), db, db.begin():
            yield db

    @contextmanager
    def _in_turn(self) -> Iterator[None]:
        """SQLite's own wait for its lock sleeps in growing steps, where this hands over at once.

        It is only for speed, so a writer whose turn does not come goes on to wait for SQLite.
        """
        got_turn = self.file is not None and self._turn.acquire(timeout=1)
        try:
            yield
        finally:
            if got_turn:
                self._turn.release()

    @contextmanager
    def reporting_errors(self) -> Iterator[None]:
        try:
            yield
        except (exc.IntegrityError, exc.ProgrammingError, exc.DataError):
            raise  # ours, not the database's
        except (exc.DBAPIError, exc.TimeoutError) as error:
            original = getattr(error, "orig", error)
            cause = str(original).splitlines()[0]
            log.info("The database is unavailable: %s", cause)
            # A connection that was opened read-only stays so, even one that a page opens between
            # now and the next save. But on a full disk, only those already open can still read.
            if getattr(original, "sqlite_errorcode", None) not in _LOCKED_OR_FULL:
                self.close()
                self._needs_reopening = True
            raise Unavailable(f"The database {self} can't be used: {cause}.") from error

    def close(self) -> None:
        self.engine.dispose()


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


def _sqlite(url: URL) -> Engine:
    engine = create_engine(
        url,
        connect_args={"timeout": LOCK_TIMEOUT_SECONDS, "isolation_level": None},
        hide_parameters=True,
        max_overflow=-1,
    )

    @event.listens_for(engine, "connect")
    def prepare(connection: sqlite3.Connection, _record: object) -> None:
        connection.execute("PRAGMA synchronous = FULL")
        connection.execute("PRAGMA foreign_keys = ON")

    @event.listens_for(engine, "begin")
    def begin(connection: Connection) -> None:
        # A writer takes the lock before it reads, so that what it read still holds at the commit.
        purpose = connection.get_execution_options()
        if not purpose.get("autocommit"):
            connection.exec_driver_sql("BEGIN IMMEDIATE" if purpose.get("writes") else "BEGIN")

    return engine


def _postgres(url: URL) -> Engine:
    try:
        return create_engine(
            url,
            connect_args={
                "client_encoding": "utf8",
                "connect_timeout": LOCK_TIMEOUT_SECONDS,
                "options": f"-c lock_timeout={LOCK_TIMEOUT_SECONDS}s",
            },
            hide_parameters=True,
            pool_pre_ping=True,
        )
    except ImportError:
        reason = "PostgreSQL needs the postgres extra: pip install '.[postgres]' in the checkout."
        raise Unavailable(reason) from None
