"""The sessions of one game on one day."""

import datetime as dt
from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple

from sqlalchemy import func, select
from sqlmodel import col

from scorekeeper.storage.database import Db
from scorekeeper.storage.sessions import Filter
from scorekeeper.storage.tables import SessionRow

_ID, _DATE = col(SessionRow.id), col(SessionRow.date)


class Evening(NamedTuple):
    date: dt.date
    game: str
    variant: str
    tables: int


def revisions(db: Db, group_id: int, wanted: Filter) -> list[tuple[str, int]]:
    query = select(_ID, col(SessionRow.revision)).where(*wanted.within(group_id)).order_by(_ID)
    return [(session_id, revision) for session_id, revision in db.connection().execute(query)]


def day_before(db: Db, group_id: int, wanted: Filter, day: dt.date) -> dt.date | None:
    """The nearest on which there is such a session."""
    earlier = replace(wanted, since=None, until=day - dt.timedelta(days=1))
    return db.scalar(select(func.max(_DATE)).where(*earlier.within(group_id)))


def day_after(db: Db, group_id: int, wanted: Filter, day: dt.date) -> dt.date | None:
    later = replace(wanted, since=day + dt.timedelta(days=1), until=None)
    return db.scalar(select(func.min(_DATE)).where(*later.within(group_id)))


def with_several_tables(db: Db, group_id: int, days: Collection[dt.date]) -> list[Evening]:
    """Those on these days, the newest first."""
    keys = _DATE, col(SessionRow.counts_as), col(SessionRow.variant)
    query = select(*keys, func.count()).where(*Filter().within(group_id), _DATE.in_(days))
    query = query.group_by(*keys).having(func.count() > 1).order_by(_DATE.desc(), *keys[1:])
    return [Evening(*row) for row in db.connection().execute(query)]


def of_sessions(db: Db, group_id: int, rows: Collection[SessionRow]) -> list[Evening]:
    """The evenings with several tables that these sessions belong to."""
    wanted = {(row.date, row.counts_as, row.variant) for row in rows}
    found = with_several_tables(db, group_id, {row.date for row in rows})
    return [each for each in found if (each.date, each.game, each.variant) in wanted]
