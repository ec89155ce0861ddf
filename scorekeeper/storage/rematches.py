"""A chain: a session, its rematches, and theirs in turn."""

from collections import defaultdict
from collections.abc import Iterator

from sqlmodel import col, select

from scorekeeper.storage import sessions
from scorekeeper.storage.database import Db
from scorekeeper.storage.tables import SessionRow


def after(db: Db, session: SessionRow) -> Iterator[SessionRow]:
    """Those that "Go to the rematch" leads to, one after the other."""
    while session.rematch_id:
        session = sessions.get(db, session.rematch_id)
        yield session


def lock_chain(db: Db, group_id: int, session_id: str) -> list[SessionRow]:
    """The whole chain that the session is in, with the rematches that others have superseded."""
    locked: dict[str, SessionRow] = {}
    # A rematch may start while this waits for a lock, so it looks again until none is new.
    while new := _chain(db, group_id, session_id) - locked.keys():
        locked |= {each: sessions.lock(db, each) for each in sorted(new)}
    return list(locked.values())


def _chain(db: Db, group_id: int, session_id: str) -> set[str]:
    neighbours = defaultdict(set)
    for one, other in _pairs(db, group_id):
        neighbours[one].add(other)
        neighbours[other].add(one)
    found, waiting = set(), {session_id}
    while waiting:
        found.add(each := waiting.pop())
        waiting |= neighbours[each] - found
    return found


def _pairs(db: Db, group_id: int) -> Iterator[tuple[str, str]]:
    in_group = col(SessionRow.group_id) == group_id
    for column in (col(SessionRow.rematch_id), col(SessionRow.rematch_of)):
        rows = db.exec(select(SessionRow.id, column).where(in_group, column.is_not(None)))
        yield from ((one, other) for one, other in rows if other)
