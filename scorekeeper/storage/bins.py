"""Emptying a group's bin, for good."""

from collections.abc import Sequence

from sqlalchemy import bindparam, exists, or_
from sqlmodel import col, delete, select, update

from scorekeeper.storage import groups, sessions, staging
from scorekeeper.storage.database import Db
from scorekeeper.storage.tables import EditRow, EntrantRow, GuestRow, PlayerRow, SeatRow, SessionRow

_ID = col(SessionRow.id)


def session_ids(db: Db, group_id: int) -> Sequence[str]:
    query = select(SessionRow.id).filter_by(group_id=group_id, binned=True)
    return db.exec(query.order_by(_ID)).all()


def lock(db: Db, group_id: int) -> Sequence[str]:
    """The bin's sessions. Those next to them in a chain are locked too, all before the group."""
    binned = select(SessionRow.id).filter_by(group_id=group_id, binned=True).correlate(None)
    links = _ID, col(SessionRow.rematch_id), col(SessionRow.rematch_of)
    query = select(SessionRow.id, SessionRow.binned).filter_by(group_id=group_id)
    query = query.where(or_(*(link.in_(binned) for link in links))).order_by(_ID)
    return [session_id for session_id, is_binned in db.exec(query.with_for_update()) if is_binned]


def discard(db: Db, group_id: int, ids: Sequence[str]) -> None:
    """Moves these locked sessions out of everyone's reach, with the players who are nowhere else.

    `staging.clear_abandoned` then deletes their rows, in transactions that keep no save waiting.
    """
    groups.lock(db, group_id)
    discarded, connection = staging.discarded_group(db), db.connection()
    _take_out_of_chains(db, group_id, set(ids))
    move = update(SessionRow).where(bindparam("which") == _ID)
    move = move.values(group_id=discarded, tournament_id=None)
    connection.execute(move, [{"which": each} for each in ids])
    gone = select(SessionRow.id).filter_by(group_id=discarded)
    connection.execute(delete(GuestRow).where(col(GuestRow.session_id).in_(gone)))
    seated, came_late = (
        exists().where(col(table.player_id) == PlayerRow.id, col(table.session_id) == _ID)
        for table in (SeatRow, EditRow)
    )
    sat_there, sat_elsewhere = (
        seated.where(which) | came_late.where(which)
        for which in (col(SessionRow.group_id) == discarded, col(SessionRow.group_id) != discarded)
    )
    is_needed = sat_elsewhere | exists().where(col(EntrantRow.player_id) == PlayerRow.id)
    players = update(PlayerRow).filter_by(group_id=group_id).where(sat_there, ~is_needed)
    connection.execute(players.values(group_id=discarded))


def _take_out_of_chains(db: Db, group_id: int, gone: set[str]) -> None:
    """A chain closes over the gap, so that its series and the replacing of its links reach on."""
    query = select(SessionRow.id, SessionRow.rematch_of, SessionRow.rematch_id)
    links = {row[0]: row[1:] for row in db.exec(query.filter_by(group_id=group_id))}

    def kept(session_id: str | None, direction: int) -> str | None:
        while session_id in gone:
            session_id = links[session_id][direction]
        return session_id

    closed = {
        session_id: (None, None) if session_id in gone else (kept(before, 0), kept(after, 1))
        for session_id, (before, after) in links.items()
    }
    sessions.relink(db, {each: new for each, new in closed.items() if new != links[each]})
