"""What a ranking reads of its sessions: the copies of their standings."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import select
from sqlmodel import col

from scorekeeper.storage.database import Db
from scorekeeper.storage.sessions import Filter
from scorekeeper.storage.tables import PlayerRow, SeatRow, SessionRow

_ID = col(SessionRow.id)


class Seat(NamedTuple):
    name: str
    won: bool
    lowest_wins: bool
    penalties: bool
    knock_out: bool
    games_break_ties: bool
    attendance: int
    went_home: bool
    never_played: bool


class StoredTable(NamedTuple):
    """Columns of a `SessionRow`, after its seats."""

    seats: Sequence[Seat]
    id: str
    title: str
    series: int
    table_number: int
    finished: bool
    rounds: int
    standings: Sequence[dict[str, Any]]

    @property
    def names(self) -> list[str]:
        return [seat.name for seat in self.seats]


def tables(db: Db, group_id: int, wanted: Filter) -> list[StoredTable]:
    """In the order in which they were started."""
    terms = wanted.within(group_id)
    seat_columns = [getattr(SeatRow, name) for name in Seat._fields[1:]]
    seated = select(_ID, col(PlayerRow.name), *seat_columns).select_from(SessionRow)
    seated = seated.join(SeatRow).join(PlayerRow).where(*terms).order_by(col(SeatRow.seat))
    seats = defaultdict(list)
    for row in db.connection().execute(seated).all():
        seats[row[0]].append(Seat._make(row[1:]))
    query = select(*(getattr(SessionRow, name) for name in StoredTable._fields[1:])).where(*terms)
    query = query.order_by(col(SessionRow.date), col(SessionRow.started_at), _ID)
    return [StoredTable(seats[row[0]], *row) for row in db.connection().execute(query).all()]
