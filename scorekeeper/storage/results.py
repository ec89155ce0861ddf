"""A session's seats, and the copies of its results that lists and statistics read."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple

import sqlalchemy
from pydantic import JsonValue
from sqlmodel import col, delete, select

from scorekeeper.storage import players
from scorekeeper.storage.database import Db
from scorekeeper.storage.feats import FeatCount, added_up, as_texts
from scorekeeper.storage.tables import FeatRow, PlayerRow, SeatRow, SessionRow, insert_rows


class SeatResult(NamedTuple):
    """A `SeatRow`, with the player's name in place of the id."""

    seat: int
    name: str
    latecomer: bool
    total: float | None
    rank: int | None
    won: bool
    lowest_wins: bool
    penalties: bool
    knock_out: bool
    games_break_ties: bool
    team: int | None
    attendance: int
    went_home: bool
    never_played: bool
    cents: int | None


class Results(NamedTuple):
    dealer: int
    finished: bool
    rounds: int
    latest_options: Mapping[str, JsonValue]
    standings: Sequence[Mapping[str, JsonValue]]
    seats: list[SeatResult]
    feats: list[FeatCount]
    results_version: int

    def columns(self) -> dict[str, object]:
        """The part that goes into the `SessionRow`."""
        return {
            name: getattr(self, name) for name in self._fields if name in SessionRow.model_fields
        }


def seats(db: Db, session_ids: Collection[str]) -> dict[str, list[tuple[SeatRow, str]]]:
    """Each session's seats in order, with their players' names."""
    query = select(SeatRow, PlayerRow.name).join(PlayerRow).order_by(col(SeatRow.seat))
    found = defaultdict(list)
    for seat, name in db.exec(query.where(col(SeatRow.session_id).in_(session_ids))):
        found[seat.session_id].append((seat, name))
    return found


def read(db: Db, row: SessionRow) -> Results:
    seated = [
        SeatResult(name=name, **seat.model_dump(include=set(SeatResult._fields)))
        for seat, name in seats(db, [row.id])[row.id]
    ]
    feats = db.exec(select(FeatRow).where(FeatRow.session_id == row.id))
    counts = sorted(
        FeatCount(own.seat, key, *sums)
        for own in feats
        for key, sums in added_up(own.counts).items()
    )
    columns = row.dealer, row.finished, row.rounds, row.latest_options, row.standings
    return Results(*columns, seated, counts, row.results_version)


def outdated(db: Db, version: int) -> Sequence[str]:
    """The ids of the sessions whose copies are from before this version of the rules."""
    query = select(SessionRow.id).where(SessionRow.results_version < version)
    return db.exec(query.order_by(col(SessionRow.id))).all()


def update(db: Db, row: SessionRow, old: Results, new: Results) -> None:
    """`old` is what the present rules make of the session before the change."""
    is_outdated = row.results_version != new.results_version
    row.sqlmodel_update(new.columns())
    if is_outdated or (new.seats, new.feats) != (old.seats, old.feats):
        db.exec(delete(FeatRow).where(col(FeatRow.session_id) == row.id))
        db.exec(delete(SeatRow).where(col(SeatRow.session_id) == row.id))
        insert_seats(db, row.group_id, {row.id: new})


def refresh(db: Db, rows: Sequence[SessionRow], by_session: Mapping[str, Results]) -> None:
    """Each seat keeps its player, so a renaming or a merge since the replay doesn't matter."""
    for row in rows:
        row.sqlmodel_update(by_session[row.id].columns())
    seat_rows, feat_rows = _rows({row.id: by_session[row.id] for row in rows})
    for seat in seat_rows:
        del seat["name"]
    db.exec(sqlalchemy.update(SeatRow), params=seat_rows)
    db.exec(delete(FeatRow).where(col(FeatRow.session_id).in_([row.id for row in rows])))
    insert_rows(db, FeatRow, feat_rows)


def insert_seats(db: Db, group_id: int, by_session: Mapping[str, Results]) -> None:
    seat_rows, feat_rows = _rows(by_session)
    player_ids = players.ids(db, group_id, [row["name"] for row in seat_rows])
    for row in seat_rows:
        row["player_id"] = player_ids[row.pop("name")]
    insert_rows(db, SeatRow, seat_rows)
    insert_rows(db, FeatRow, feat_rows)


def _rows(by_session: Mapping[str, Results]) -> tuple[list[dict[str, Any]], list[dict[str, Any]]]:
    pairs = by_session.items()
    seat_rows = [{"session_id": key, **seat._asdict()} for key, of in pairs for seat in of.seats]
    feat_rows = [
        {"session_id": key, "seat": seat, "counts": counts}
        for key, of in pairs
        for seat, counts in as_texts(of.feats).items()
    ]
    return seat_rows, feat_rows
