"""Bringing a database to the present schema, or refusing it untouched."""

import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, inspect, text

from scorekeeper.storage import Unavailable
from scorekeeper.storage.database import LOCK_TIMEOUT_SECONDS, Database
from scorekeeper.storage.sqlite_file import beside, connect
from scorekeeper.storage.tables import GroupRow

MIGRATIONS = Path(__file__).with_name("migrations")

KNOWN = [str(number) for number, _file in enumerate(MIGRATIONS.glob("versions/schema_*.py"), 1)]
"""The schemas' numbers as Alembic stores them, oldest first."""

OWN_TABLES = frozenset({"alembic_version", str(GroupRow.__tablename__)})
"""By these a database is known as Scorekeeper's, so every schema keeps them."""

_MIGRATION_LOCK = 0x5C0E
_HEADER_BYTES = 100

KeepCopy = Callable[[Path], AbstractContextManager[None]]
"""Surrounds the upgrade of a SQLite file that has tables."""


def migrate(database: Database, keep_copy: KeepCopy | None = None) -> None:
    if database.file:
        check_file(database.file)
    with database.reporting_errors():
        with database.engine.connect() as connection:
            current = _is_current(connection, str(database))
        if not current:
            with ExitStack() as until_committed, _locked(database) as connection:
                if not _is_current(connection, str(database)):  # another start may have been first
                    if keep_copy and database.file and inspect(connection).get_table_names():
                        until_committed.enter_context(keep_copy(database.file))
                    _upgrade(connection)
    if database.file and database.write_ahead_log:
        _use_write_ahead_log(database.file)


def adopt(database: Database, keep_copy: KeepCopy | None) -> None:
    """Migrate a file that was put in place while serving. An empty one is still being copied."""
    assert database.file
    check_file(database.file, create=False)
    try:
        with database.reporting_errors(), database.engine.connect() as connection:
            if not inspect(connection).get_table_names():
                raise Unavailable(f"The database {database} is empty, and was left as it is.")
        migrate(database, keep_copy)
    finally:
        database.engine.dispose()  # a refused file may be replaced in its turn


def check_file(file: Path, create: bool = True) -> None:
    """Make a missing file, for its owner alone. Look a present one over without writing to it."""
    has_log = beside(file, "-wal").exists()  # asked first, since another start may be making both
    if not file.exists():
        if has_log or not create:  # SQLite would delete the log, with the latest saves in it
            raise Unavailable(
                f"The database {file} is missing. Move it back, bring back a backup with "
                f"scorekeeper restore FILE, or delete {file.name}-wal to start afresh."
            )
        file.touch(mode=0o600)
        return
    verdict = "it has been cut short" if _is_stump(file, has_log) else _quick_check(file)
    if verdict != "ok":
        raise Unavailable(
            f"The database {file} is damaged ({verdict.splitlines()[-1]}), and was left as it is. "
            "Bring back a backup with: scorekeeper restore FILE"
        )


def _is_stump(file: Path, has_log: bool) -> bool:
    """SQLite would take it for a new database, and delete its log."""
    size = file.stat().st_size
    return size < _HEADER_BYTES and (size > 0 or has_log)


def _quick_check(file: Path, mode: str = "ro") -> str:
    try:
        with closing(connect(file, LOCK_TIMEOUT_SECONDS, f"mode={mode}")) as connection:
            return str(connection.execute("PRAGMA quick_check(1)").fetchone()[0])
    except sqlite3.OperationalError as error:
        if mode == "ro" and error.sqlite_errorcode == sqlite3.SQLITE_READONLY_ROLLBACK:
            return _quick_check(file, "rw")  # a start was cut off, and must be rolled back
        raise Unavailable(f"The database {file} can't be used: {error}.") from None
    except sqlite3.DatabaseError as error:
        return str(error)
    except UnicodeDecodeError:  # SQLite's complaint quotes the junk
        return "malformed database schema"


def _is_current(connection: Connection, name: str) -> bool:
    if not (tables := inspect(connection).get_table_names()):
        return False
    query = text("SELECT version_num FROM alembic_version")
    if not OWN_TABLES.issubset(tables) or not (found := connection.scalar(query)):
        raise Unavailable(f"The database {name} is not Scorekeeper's, and was left as it is.")
    if found not in KNOWN:
        raise Unavailable(
            f"The database {name} is from a newer Scorekeeper (schema {found}), "
            "and was left as it is. Upgrade the program."
        )
    return bool(found == KNOWN[-1])


def _upgrade(connection: Connection) -> None:
    # Imported here, since Alembic takes a tenth of the server's memory and few starts need it.
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, "head")


@contextmanager
def _locked(database: Database) -> Iterator[Connection]:
    """A transaction that no other starting process can share."""
    with database.engine.connect().execution_options(writes=True) as connection:
        if database.file:
            # With foreign keys on, rebuilding a table would delete its children.
            connection.connection.cursor().execute("PRAGMA foreign_keys = OFF")
        else:
            driver: Any = connection.connection.driver_connection
            driver.waits_forever = True
        try:
            with connection.begin():
                if not database.file:
                    connection.execute(text("SET LOCAL lock_timeout = 0"))  # migrating takes long
                    connection.execute(text(f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})"))
                yield connection
                if database.file and connection.execute(text("PRAGMA foreign_key_check")).first():
                    raise Unavailable(
                        f"The database {database} would lose rows in the upgrade, "
                        "and was left as it is."
                    )
        finally:
            connection.invalidate()


def _use_write_ahead_log(file: Path) -> None:
    """The switch ignores the busy timeout, so it is tried again while another process starts."""
    deadline = time.monotonic() + LOCK_TIMEOUT_SECONDS
    while True:
        try:
            with closing(connect(file, LOCK_TIMEOUT_SECONDS)) as connection:
                connection.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise Unavailable(f"The database {file} can't be used: {error}.") from None
            time.sleep(0.05)
