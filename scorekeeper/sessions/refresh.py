"""Bringing the stored copies of results up to date after the rules have been corrected."""

import logging
from collections.abc import Sequence
from typing import NamedTuple

from scorekeeper.sessions import load
from scorekeeper.sessions.descent import saves_of
from scorekeeper.sessions.stored import RESULTS_VERSION, results_of
from scorekeeper.settings import Settings
from scorekeeper.storage import Unavailable, results, sessions, startup
from scorekeeper.storage.database import Database
from scorekeeper.storage.results import Results

log = logging.getLogger(__name__)

_BATCH = 50


class _Replayed(NamedTuple):
    results: Results
    saves: list[str]


def open_database(settings: Settings) -> Database:
    """Ready for use, and with results by the present rules."""
    return startup.open_database(settings, refresh_results)


def refresh_results(database: Database) -> None:
    """Other processes may be saving, or doing the same. If cut off, the next start goes on."""
    with database.reading() as db:
        session_ids = results.outdated(db, RESULTS_VERSION)
    for start in range(0, len(session_ids), _BATCH):
        if replayed := _replayed(database, session_ids[start : start + _BATCH]):
            _store(database, replayed)


def _replayed(database: Database, session_ids: Sequence[str]) -> dict[str, _Replayed]:
    replayed = {}
    for session_id in session_ids:
        try:
            with database.reading() as db:
                row = sessions.find(db, session_id)
                if row and row.results_version < RESULTS_VERSION:
                    session = load.replay(db, row)
                    replayed[session_id] = _Replayed(results_of(session), saves_of(session))
        except Unavailable:
            raise
        except Exception:  # one damaged session must not keep the others from opening
            log.warning("/s/%s can't be read. For the cause, run: scorekeeper verify", session_id)
    return replayed


def _store(database: Database, replayed: dict[str, _Replayed]) -> None:
    with database.writing() as db:
        locked = [sessions.lock(db, session_id) for session_id in replayed]
        # A save since the replay has written newer results, and the present version with them.
        rows = [row for row in locked if row.results_version < RESULTS_VERSION]
        for row in rows:
            sessions.raise_revision(row)  # so that a page left open shows the new result
            # Those that are made from its content would change with a player's name.
            row.saves = row.saves or " ".join(replayed[row.id].saves)
        if rows:
            results.refresh(db, rows, {row.id: replayed[row.id].results for row in rows})
