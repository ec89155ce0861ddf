"""A group's tournaments, and which sessions are their tables."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

import sqlalchemy
from sqlalchemy import String, bindparam, cast, exists, func, literal
from sqlalchemy.orm import aliased
from sqlmodel import col, delete, select, update

from scorekeeper.storage import Deleted, entrants, groups, results, sessions, variants
from scorekeeper.storage.database import Db
from scorekeeper.storage.tables import (
    EntrantRow,
    PlayerRow,
    SeatRow,
    SessionRow,
    SpectatorRow,
    TournamentRow,
    new_id,
    new_key,
)

_tournament, _series = col(SessionRow.tournament_id), col(SessionRow.series)
_IN_ORDER = _series, col(SessionRow.table_number), col(SessionRow.started_at)
_NEWEST_FIRST = col(TournamentRow.date).desc(), col(TournamentRow.revision).desc()

# Of the remainders, because the revisions themselves could overflow the sum.
_SUM_OF_TABLES = select(func.coalesce(func.sum(col(SessionRow.revision) % 1_000_000_007), 0))
VERSION = cast(
    col(TournamentRow.revision)
    + _SUM_OF_TABLES.where(_tournament == TournamentRow.id).scalar_subquery(),
    String,
)
"""A column that changes whenever the tournament or any of its tables does."""


class Seated(NamedTuple):
    series: int
    table_number: int
    session_id: str
    seat: int
    player_id: int
    name: str


def newest(db: Db, group_id: int, limit: int | None = None) -> Sequence[TournamentRow]:
    query = select(TournamentRow).filter_by(group_id=group_id)
    return db.exec(query.order_by(*_NEWEST_FIRST).limit(limit)).all()


def with_version(db: Db, tournament_id: str) -> tuple[TournamentRow, str]:
    query = select(TournamentRow, VERSION).where(TournamentRow.id == tournament_id)
    if found := db.exec(query).first():
        return found
    raise Deleted


def with_origin(db: Db, group_id: int, origin: str) -> TournamentRow | None:
    return db.exec(select(TournamentRow).filter_by(group_id=group_id, origin=origin)).first()


def store(db: Db, row: TournamentRow) -> None:
    """A new one, or a changed one. The caller has locked the group."""
    if row.variant:
        row.variant = variants.ensure(db, row.group_id, row.game, row.variant, row.options).name
    row.revision = sessions.next_revision(row.revision)
    db.add(row)
    db.flush()
    closed = literal(row.finished) | (row.series > _series)
    out_of_date = _tournament == row.id, col(SessionRow.closed) != closed
    db.connection().execute(sessions.changed(closed=closed).where(*out_of_date))


def lock_tables(db: Db, tournament_id: str) -> None:
    sessions.lock_all(db, _tournament == tournament_id)


def lock(db: Db, group_id: int, tournament_id: str) -> TournamentRow:
    """As it is now, with its tables. Those are locked before the group, as a save does."""
    lock_tables(db, tournament_id)
    groups.lock(db, group_id)
    lock_tables(db, tournament_id)  # those that were drawn meanwhile
    if row := db.get(TournamentRow, tournament_id):
        return row
    raise Deleted


def replace_link(db: Db, row: TournamentRow) -> None:
    row.key = new_key()
    db.flush()  # which waits for a phone that is opening the old one
    db.exec(delete(SpectatorRow).filter_by(tournament_id=row.id))


def retitle(db: Db, row: TournamentRow, title: str) -> None:
    if title != row.title:
        db.exec(sessions.changed(title=title).filter_by(tournament_id=row.id, title=row.title))
        row.title = title


def remove(db: Db, row: TournamentRow) -> None:
    """Its tables stay, as ordinary sessions."""
    release(db, db.exec(select(SessionRow.id).where(_tournament == row.id)).all())
    entrants.remove(db, row, [entrant.player_id for entrant in entrants.every(db, row.id)])
    db.exec(delete(SpectatorRow).filter_by(tournament_id=row.id))
    db.delete(row)


def undo_import(db: Db, import_id: int) -> None:
    """Removes those that it added, unless they have been changed or have other tables by now.

    One that stays without the import's tables no longer descends from the file's version. Otherwise
    its export would void those tables where they came from.
    """
    had_tables = col(TournamentRow.id).in_(select(_tournament).filter_by(import_id=import_id))
    db.exec(update(TournamentRow).where(had_tables).values(saves=new_id()))
    goes_on = exists().where(_tournament == TournamentRow.id, ~col(SessionRow.binned))
    for row in db.exec(select(TournamentRow).filter_by(import_id=import_id).where(~goes_on)).all():
        remove(db, row)


def raise_revisions_with(db: Db, player_id: int) -> None:
    """So that no ranking keeps the player's old name. The caller has locked the group."""
    entered = select(EntrantRow.tournament_id).filter_by(player_id=player_id)
    theirs = update(TournamentRow).where(col(TournamentRow.id).in_(entered))
    db.exec(theirs.values(revision=sessions.next_revision()))


def tables(db: Db, tournament_id: str, series: int | None = None) -> Sequence[SessionRow]:
    """Those in the bin too."""
    query = select(SessionRow).where(_tournament == tournament_id).order_by(*_IN_ORDER)
    return db.exec(query if series is None else query.filter_by(series=series)).all()


def unfinished(db: Db, tournament_id: str) -> Sequence[SessionRow]:
    query = select(SessionRow).filter_by(tournament_id=tournament_id, finished=False, binned=False)
    return db.exec(query.order_by(*_IN_ORDER)).all()


def seated(db: Db, tournament_id: str, series: int | None = None) -> list[Seated]:
    """By series, table and seat, without the bin."""
    columns = col(SessionRow.id), col(SeatRow.seat), col(PlayerRow.id), col(PlayerRow.name)
    query = (
        sqlalchemy.select(*_IN_ORDER[:2], *columns)
        .select_from(SessionRow)
        .join(SeatRow)
        .join(PlayerRow)
    )
    query = query.where(_tournament == tournament_id, ~col(SessionRow.binned))
    query = query if series is None else query.where(_series == series)
    rows = db.connection().execute(query.order_by(*_IN_ORDER, col(SeatRow.seat)))
    return [Seated(*row) for row in rows]


def players_with_a_seat(db: Db, tournament_id: str) -> set[int]:
    """In any series, without the bin."""
    query = select(SeatRow.player_id).join(SessionRow).distinct()
    return set(db.exec(query.filter_by(tournament_id=tournament_id, binned=False)))


def follow_seats(db: Db, tournament_id: str, successors: Mapping[int, int]) -> None:
    """A player who has taken over a seat is entered. The other leaves with their last seat."""
    row, entered = db.get_one(TournamentRow, tournament_id), entrants.every(db, tournament_id)
    ticks = {each.player_id: {"paid": each.paid, "playing": each.playing} for each in entered}
    for old, new in successors.items():
        if new not in ticks:
            db.add(EntrantRow(tournament_id=row.id, player_id=new, **ticks.get(old, {})))
    db.flush()
    entrants.remove(db, row, successors.keys() - players_with_a_seat(db, row.id))


def attach(db: Db, tournament_id: str, places: Sequence[tuple[str, int, int]]) -> None:
    """Each is a session's id, with its series and its number."""
    if rows := [dict(zip(("which", "s", "n"), place, strict=True)) for place in places]:
        attached = sessions.changed(tournament_id=tournament_id)
        attached = attached.values(series=bindparam("s"), table_number=bindparam("n"))
        db.connection().execute(attached.where(col(SessionRow.id) == bindparam("which")), rows)


def release(db: Db, ids: Collection[str]) -> None:
    """These tables become ordinary sessions."""
    ordinary = sessions.changed(tournament_id=None, series=0, table_number=0, closed=False)
    db.exec(ordinary.where(col(SessionRow.id).in_(ids)))


def readmit(db: Db, table: SessionRow) -> None:
    """For one that is back from the bin. If others have taken its place, it is released."""
    groups.lock(db, table.group_id)
    if _is_superseded(db, table):
        release(db, [table.id])
    else:
        names = [name for _seat, name in results.seats(db, [table.id])[table.id]]
        entrants.add(db, db.get_one(TournamentRow, table.tournament_id), names)


def _is_superseded(db: Db, table: SessionRow) -> bool:
    """Whether its number, or one of its players, is at another table of its series by now."""
    theirs = select(SeatRow.player_id).filter_by(session_id=table.id)
    same = (col(SessionRow.table_number) == table.table_number) | col(SeatRow.player_id).in_(theirs)
    query = select(SessionRow.id).where(_tournament == table.tournament_id, _series == table.series)
    others = query.join(SeatRow).where(same, ~col(SessionRow.binned), SessionRow.id != table.id)
    return db.exec(others).first() is not None


def table_beside(db: Db, player_id: int, other_id: int) -> SessionRow | None:
    """One of the first player's, in a series in which the other has a table too."""
    other = aliased(SessionRow)
    theirs = select(other.tournament_id, other.series).join(SeatRow)
    theirs = theirs.where(SeatRow.player_id == other_id, ~col(other.binned))
    query = select(SessionRow).join(SeatRow).where(SeatRow.player_id == player_id)
    in_the_same = sqlalchemy.tuple_(_tournament, _series).in_(theirs)
    return db.exec(query.where(in_the_same, ~col(SessionRow.binned))).first()
