"""What an import reads of the stored sessions, to compare them with a file's without a replay."""

import datetime as dt
from collections import defaultdict
from typing import Any, NamedTuple

from sqlmodel import col, select

from scorekeeper.engine.names import folded
from scorekeeper.storage import imports
from scorekeeper.storage.database import Db
from scorekeeper.storage.tables import EditRow, PlayerRow, SeatRow, SessionRow


class KnownSession(NamedTuple):
    totals: dict[str, float | None]
    """By folded name, for a session from a spreadsheet."""
    lowest_wins: bool

    # Columns of a `SessionRow`.
    id: str
    origin: str
    counts_as: str
    variant: str
    title: str
    note: str
    date: dt.date
    unit_value: str
    kitty_pays: str
    kitty_fee: str
    binned: bool
    rounds: int
    sheet_revision: int
    saves: str
    import_id: int | None
    file_name: str | None
    tab_digest: str | None
    date_assumed: bool


Known = dict[str, KnownSession]


def by_origin(db: Db, group_id: int, *, with_undone: bool = False) -> Known:
    """In the order in which they were started."""
    in_group = col(SessionRow.group_id) == group_id
    columns = SeatRow.session_id, PlayerRow.folded, col(SeatRow.total), SeatRow.lowest_wins
    seats = select(*columns).join(PlayerRow).join(SessionRow)
    seats = seats.where(in_group, col(SessionRow.file_name).is_not(None))
    totals: dict[str, dict[str, float | None]] = defaultdict(dict)
    lowest_wins: dict[str, bool] = defaultdict(bool)
    for session_id, name, total, lowest in db.connection().execute(seats):
        totals[session_id][name], lowest_wins[session_id] = total, lowest
    query = select(*(getattr(SessionRow, name) for name in KnownSession._fields[2:]))
    query = query.where(in_group).order_by(col(SessionRow.started_at))
    rows = db.connection().execute(query if with_undone else query.where(~imports.UNDONE))
    return {row.origin: KnownSession(totals[row.id], lowest_wins[row.id], *row) for row in rows}


def outlines(db: Db, group_id: int) -> list[dict[str, Any]]:
    """All of the group's sessions, the latest first, with what a sync compares."""
    names = ["id", "origin", "saves", "title", "date", "note", "binned", "tournament_id"]
    names += ["variant", "counts_as", "unit_value", "kitty_pays", "kitty_fee"]
    query = select(*(getattr(SessionRow, name) for name in names)).filter_by(group_id=group_id)
    rows = db.connection().execute(query.order_by(col(SessionRow.started_at).desc()))
    return [dict(zip(names, row, strict=True)) for row in rows]


def seated(db: Db, group_id: int) -> dict[str, list[str]]:
    """The names at each of the group's sessions, by seat."""
    query = select(SeatRow.session_id, PlayerRow.name).join(PlayerRow)
    query = query.where(PlayerRow.group_id == group_id).order_by(col(SeatRow.seat))
    names = defaultdict(list)
    for session_id, name in db.connection().execute(query):
        names[session_id].append(name)
    return names


def latecomers(db: Db, session_id: str) -> dict[str, str]:
    """Their present names, by the folded ones that they joined under."""
    query = select(col(EditRow.data), col(PlayerRow.name)).join(PlayerRow)
    rows = db.connection().execute(query.where(col(EditRow.session_id) == session_id))
    return {folded(str(data["name"])): name for data, name in rows if "name" in data}
