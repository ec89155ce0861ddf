"""How much a group has stored, and when it was last used."""

import datetime as dt

from sqlalchemy import JSON, String, Table, Text, cast, func, literal
from sqlmodel import AutoString, SQLModel, col, select

from scorekeeper.storage.database import Db
from scorekeeper.storage.tables import (
    GroupRow,
    ImportRow,
    PlayerRow,
    SessionRow,
    TournamentRow,
    now,
)

_ROW_BYTES = 100
"""About what a row's numbers, times and index entries take."""

_OWNERS = {"session_id": col(SessionRow.id), "tournament_id": col(TournamentRow.id)}


def size(db: Db, group_id: int) -> int:
    """About so many bytes, in all tables. It reads every row of the group, but for its uploads."""
    return sum(_size_in(db, table, group_id) for table in SQLModel.metadata.tables.values())


def _size_in(db: Db, table: Table, group_id: int) -> int:
    if "group_id" in table.c:
        theirs = table.c.group_id == group_id
    elif link := next((name for name in _OWNERS if name in table.c), None):
        theirs = table.c[link].in_(select(_OWNERS[link]).filter_by(group_id=group_id))
    else:
        return 0
    texts = (each for each in table.c if isinstance(each.type, String | AutoString | JSON))
    lengths = (func.coalesce(func.length(cast(each, Text)), 0) for each in texts)
    query = select(func.sum(sum(lengths, literal(_ROW_BYTES)))).select_from(table)
    return db.exec(query.where(theirs)).one() or 0


def count(db: Db, table: type[SessionRow | PlayerRow], group_id: int) -> int:
    """With those in the bin, or hidden."""
    return db.exec(select(func.count()).select_from(table).filter_by(group_id=group_id)).one()


def last_use(db: Db, group: GroupRow) -> dt.datetime | None:
    """Its latest save or import, or else its sign-up. Reading a page stores nothing."""
    saves = (
        db.exec(select(func.max(table.saved_at)).filter_by(group_id=group.id)).one()
        for table in (SessionRow, ImportRow)
    )
    return max(filter(None, (*saves, group.signed_up_at)), default=None)


def imports_within(db: Db, group_id: int, time: dt.timedelta) -> int:
    recent = col(ImportRow.group_id) == group_id, col(ImportRow.saved_at) > now() - time
    return db.exec(select(func.count()).where(*recent)).one()
