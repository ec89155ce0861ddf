"""A group's imports, and moving their sessions into and out of the bin."""

from collections.abc import Collection, Sequence

from sqlalchemy import bindparam, func
from sqlmodel import col, delete, select, update

from scorekeeper.storage import sessions, tournaments
from scorekeeper.storage.database import Db
from scorekeeper.storage.tables import LARGEST_ID, ImportRow, SessionRow, TournamentRow

_UNDONE_IDS = select(ImportRow.id).filter_by(undone=True)

UNDONE = col(SessionRow.binned) & func.coalesce(SessionRow.import_id, 0).in_(_UNDONE_IDS)
"""The sessions that are in the bin because their import was undone. No import heeds them."""


def standing(db: Db, group_id: int) -> Sequence[ImportRow]:
    """Those that were not undone, the latest first."""
    query = select(ImportRow).filter_by(group_id=group_id, undone=False)
    return db.exec(query.order_by(col(ImportRow.id).desc())).all()


def find(db: Db, group_id: int, import_id: int) -> ImportRow | None:
    row = db.get(ImportRow, import_id) if 0 < import_id <= LARGEST_ID else None
    return row if row and row.group_id == group_id else None


def with_key(db: Db, group_id: int, key: str) -> ImportRow | None:
    return db.exec(select(ImportRow).filter_by(group_id=group_id, key=key)).first()


def session_ids(db: Db, import_id: int, limit: int | None = None) -> Sequence[str]:
    return db.exec(select(SessionRow.id).filter_by(import_id=import_id).limit(limit)).all()


def any_replaced(db: Db, group_id: int, ids: Collection[str]) -> bool:
    """Whether one of these sessions is in the bin because an import replaced it."""
    binned = db.exec(select(SessionRow.id).filter_by(group_id=group_id, binned=True))
    replaced = {each for row in standing(db, group_id) for each in row.replaced}
    return bool(replaced.intersection(binned, ids))


def set_binned(db: Db, ids: Collection[str], *, binned: bool) -> None:
    if ids:
        which = col(SessionRow.id) == bindparam("which"), ~UNDONE
        move = sessions.changed(binned=binned).where(*which)
        db.connection().execute(move, [{"which": each} for each in ids])
        sessions.raise_revisions_before(db, ids)


def undo(db: Db, row: ImportRow) -> None:
    """What it added goes to the bin, and what it replaced comes back."""
    row.undone = True
    db.exec(sessions.changed(binned=True).filter_by(import_id=row.id, binned=False))
    sessions.raise_revisions_before(db, session_ids(db, row.id))
    set_binned(db, row.replaced, binned=False)
    tournaments.undo_import(db, row.id)


def forget(db: Db, import_id: int) -> None:
    """What it brought stays, as if it had been entered here."""
    sessions.lock_all(db, col(SessionRow.import_id) == import_id)
    for table in (SessionRow, TournamentRow):
        db.exec(update(table).filter_by(import_id=import_id).values(import_id=None))
    db.exec(delete(ImportRow).filter_by(id=import_id))
