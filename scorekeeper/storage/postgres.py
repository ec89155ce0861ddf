"""Connecting to PostgreSQL. Only this module needs the postgres extra."""

import os
from typing import Any

import psycopg
from psycopg.pq import TransactionStatus
from sqlalchemy import URL, Engine, create_engine, event

ANSWER_TIMEOUT_SECONDS = 10


class _Connection(psycopg.Connection[Any]):
    """No setting of libpq or TCP gives up on a server that is connected but frozen."""

    waits_forever = False

    def wait(self, *args: Any, **kwargs: Any) -> Any:
        if not self.waits_forever:
            kwargs.setdefault("timeout", ANSWER_TIMEOUT_SECONDS)
        try:
            return super().wait(*args, **kwargs)
        except psycopg.OperationalError:
            if self.info.transaction_status == TransactionStatus.ACTIVE:
                self.close()  # its query is still unanswered, so it can't take another
            raise


def engine_for(url: URL, lock_timeout: int) -> Engine:
    engine = create_engine(url, hide_parameters=True, pool_pre_ping=True, pool_timeout=lock_timeout)

    @event.listens_for(engine, "do_connect")
    def connect(_dialect: object, _record: object, args: Any, given: dict[str, Any]) -> _Connection:
        options = given.get("options", os.environ.get("PGOPTIONS", ""))
        given = {
            "connect_timeout": lock_timeout,
            **given,
            "client_encoding": "utf8",
            "options": f"-c lock_timeout={lock_timeout}s {options}",  # the last value counts
        }
        connection = _Connection.connect(*args, **given)
        # In another zone, a time in the year 1 or 9999 can fall outside Python's range.
        connection.execute("SET TIME ZONE 'UTC'; SET DateStyle = 'ISO'")
        connection.commit()
        return connection

    return engine
