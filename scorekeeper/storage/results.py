"""A session's seats, and the copies of its results that lists and statistics read."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from typing import NamedTuple

from pydantic import JsonValue
from sqlmodel import col, delete, select

from scorekeeper.storage import players
from scorekeeper.storage.database import Db
from scorekeeper.storage.tables import FeatRow, PlayerRow, SeatRow, SessionRow, insert_rows


class SeatResult(NamedTuple):
    """A `SeatRow`, with the player's name in place of the id."""

    seat: int
    name: str
    latecomer: bool
    total: float | None
    rank: int | None
    lowest_wins: bool
    went_home: bool


class FeatCount(NamedTuple):
    seat: int
    key: str
    tried: int
    made: int


class Results(NamedTuple):
    dealer: int
    finished: bool
    rounds: int
    latest_options: Mapping[str, JsonValue]
    seats: list[SeatResult]
    feats: list[FeatCount]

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
    counts = sorted(FeatCount(feat.seat, feat.key, feat.tried, feat.made) for feat in feats)
    return Results(row.dealer, row.finished, row.rounds, row.latest_options, seated, counts)


def update(db: Db, row: SessionRow, old: Results, new: Results) -> None:
    row.sqlmodel_update(new.columns())
    if (new.seats, new.feats) != (old.seats, old.feats):
        db.exec(delete(FeatRow).where(col(FeatRow.session_id) == row.id))
        db.exec(delete(SeatRow).where(col(SeatRow.session_id) == row.id))
        insert_seats(db, row.group_id, {row.id: new})


def insert_seats(db: Db, group_id: int, by_session: Mapping[str, Results]) -> None:
    pairs = by_session.items()
    seat_rows = [{"session_id": key, **seat._asdict()} for key, of in pairs for seat in of.seats]
    feat_rows = [{"session_id": key, **feat._asdict()} for key, of in pairs for feat in of.feats]
    player_ids = players.ids(db, group_id, [row["name"] for row in seat_rows])
    for row in seat_rows:
        row["player_id"] = player_ids[row.pop("name")]
    insert_rows(db, SeatRow, seat_rows)
    insert_rows(db, FeatRow, feat_rows)
