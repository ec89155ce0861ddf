"""From the database to a `Session`. The replay of each session's latest revision is cached."""

from collections.abc import Iterable, Iterator
from threading import Lock

from cachetools import LRUCache

from scorekeeper.engine.game import AnyGame
from scorekeeper.engine.names import Names
from scorekeeper.engine.setup import Setup
from scorekeeper.engine.sheet import Sheet, read_entry
from scorekeeper.games import find_game
from scorekeeper.sessions.journal import Action, Edit, Journal
from scorekeeper.sessions.session import COLUMNS, Session
from scorekeeper.storage import edits, results, sessions
from scorekeeper.storage.database import Database, Db
from scorekeeper.storage.tables import SessionRow

_CACHED_EDITS = 20_000

# Safe across processes and restores: every change raises the revision, and none is used twice.
_cache: LRUCache[str, Session] = LRUCache(
    _CACHED_EDITS, getsizeof=lambda session: min(20 + len(session.journal.edits), _CACHED_EDITS)
)
_cache_lock = Lock()


def load(db: Db, row: SessionRow) -> Session:
    with _cache_lock:
        cached = _cache.get(row.id)
    if cached and cached.revision == row.revision:
        return _session(row, cached.journal, cached.sheet)
    return cache(replay(db, row))


def load_by_id(database: Database, session_id: str) -> Session:
    with database.reading() as db:
        return load(db, sessions.get(db, session_id))


def cache(session: Session) -> Session:
    with _cache_lock:
        _cache[session.id] = session
    return session


def clear_cache() -> None:
    with _cache_lock:
        _cache.clear()


def replay(db: Db, row: SessionRow) -> Session:
    game = find_game(row.game)
    names = Names(name for seat, name in results.seats(db, [row.id])[row.id] if not seat.latecomer)
    setup = Setup(game, names, game.house().changed(row.options, len(names)), row.dealer)
    log = [_edit(game, len(names), stored) for stored in edits.of_session(db, row.id)]
    journal = Journal.of(setup, log)
    if journal.setup.names != names:  # the seats are stored in their latest order
        journal = Journal.of(setup.reseated([*map(journal.setup.names.index, names)]), log)
    return _session(row, journal, Sheet.replay(journal.setup, journal.entries))


def replay_each(database: Database, session_ids: Iterable[str]) -> Iterator[Session]:
    """For exports: one at a time, uncached, and holding no connection while the caller works."""
    for session_id in session_ids:
        with database.reading() as db:
            if not (row := sessions.find(db, session_id)):
                continue
            session = replay(db, row)
        yield session


def _session(row: SessionRow, journal: Journal, sheet: Sheet) -> Session:
    return Session(journal=journal, sheet=sheet, **{name: getattr(row, name) for name in COLUMNS})


def _edit(game: AnyGame, players: int, stored: edits.StoredEdit) -> Edit:
    """The reverse of `stored_edit`."""
    action, data = Action(stored.action), dict(stored.data)
    parts_from = data.pop("parts_from", None)
    listed = [data] if action in (Action.RECORD, Action.EXTEND) else data.get("entries", ())
    name = {"name": stored.latecomer} if stored.latecomer else {}
    house = data if action is Action.HOUSE else data.get("house")
    return Edit(
        action,
        entries=tuple(read_entry(game, keys | name) for keys in listed),
        at=tuple(data.get("at", ())),
        positions=tuple(stored.positions),
        house=None if house is None else game.house().changed(house, players),
        parts_from=None if parts_from is None else tuple(parts_from),
        first_dealer=data.get("first_dealer"),
        order=tuple(data.get("order", ())),
        formdata=stored.formdata,
        revision=stored.revision,
    )
