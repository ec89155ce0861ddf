"""The sessions of one game on one day, from the copies of their standings."""

import datetime as dt
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from sqlalchemy import func, select
from sqlmodel import col

from scorekeeper.storage.database import Db
from scorekeeper.storage.sessions import Filter
from scorekeeper.storage.tables import PlayerRow, SeatRow, SessionRow

_ID, _DATE = col(SessionRow.id), col(SessionRow.date)


class Evening(NamedTuple):
    date: dt.date
    game: str
    variant: str
    tables: int


class Seat(NamedTuple):
    name: str
    won: bool
    lowest_wins: bool
    penalties: bool
    knock_out: bool
    rank: int | None
    attendance: int
    went_home: bool
    never_played: bool


class StoredTable(NamedTuple):
    """Columns of a `SessionRow`, after its seats."""

    seats: Sequence[Seat]
    id: str
    title: str
    finished: bool
    rounds: int
    standings: Sequence[dict[str, Any]]


def tables(db: Db, group_id: int, wanted: Filter) -> list[StoredTable]:
    """In the order in which they were started."""
    terms = wanted.within(group_id)
    seat_columns = [getattr(SeatRow, name) for name in Seat._fields[1:]]
    seated = select(_ID, col(PlayerRow.name), *seat_columns).select_from(SessionRow)
    seated = seated.join(SeatRow).join(PlayerRow).where(*terms).order_by(col(SeatRow.seat))
    seats = defaultdict(list)
    for session_id, *seat in db.connection().execute(seated):
        seats[session_id].append(Seat(*seat))
    query = select(*(getattr(SessionRow, name) for name in StoredTable._fields[1:])).where(*terms)
    rows = db.connection().execute(query.order_by(_DATE, col(SessionRow.started_at), _ID))
    return [StoredTable(seats[row.id], *row) for row in rows]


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
