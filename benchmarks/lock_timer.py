"""The `scorekeeper` command, printing how long each transaction held SQLite's write lock.

The time runs from the return of BEGIN IMMEDIATE until the connection is back in the pool, so it
includes the commit. It comes from SQLAlchemy's events; the app runs unchanged.
"""

import re
from time import perf_counter

from sqlalchemy import Engine, Pool, event

from scorekeeper import cli


def times_in(output: str) -> list[float]:
    return [float(seconds) for seconds in re.findall(r"write lock held for (\S+) s", output)]


def _locked(connection, _cursor, statement, *_details) -> None:
    if statement == "BEGIN IMMEDIATE":
        connection.info["locked_at"] = perf_counter()


def _released(_connection, record) -> None:
    if locked_at := record.info.pop("locked_at", None):
        print(f"write lock held for {perf_counter() - locked_at} s", flush=True)


if __name__ == "__main__":
    event.listen(Engine, "after_cursor_execute", _locked)
    event.listen(Pool, "checkin", _released)
    cli.main()
