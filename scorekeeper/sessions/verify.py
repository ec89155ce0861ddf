"""Whether the stored copies of a session's results are what its entries come to."""

from collections.abc import Iterator, Sequence

from sqlalchemy.exc import DBAPIError
from sqlmodel import col, select

from scorekeeper.engine.names import folded
from scorekeeper.sessions import loading, results
from scorekeeper.storage import sessions as store
from scorekeeper.storage.database import Database, Db
from scorekeeper.storage.tables import FeatRow, SeatRow, SessionRow


def verify_all(database: Database) -> Iterator[tuple[str, str | None]]:
    """Every session's id, in every group and in the bin, with what is wrong with it."""
    with database.reading() as db:
        oldest_first = col(SessionRow.group_id), col(SessionRow.started_at)
        session_ids = db.exec(select(SessionRow.id).order_by(*oldest_first)).all()
    for session_id in session_ids:
        with database.reading() as db:
            error = _error(db, session_id)
        yield session_id, error


def _error(db: Db, session_id: str) -> str | None:
    try:
        row = db.get(SessionRow, session_id)
        differences = _differences(db, row) if row else []  # it may have been deleted since
    except DBAPIError:
        raise  # the database's error, not this session's
    except Exception as error:  # damaged rows can fail anywhere, and the others must be checked
        cause = " ".join(str(error).split())
        return f"can't be read ({type(error).__name__}: {cause})"
    return f"is off: {'; '.join(differences)}" if differences else None


def _differences(db: Db, row: SessionRow) -> list[str]:
    session = loading.replay(db, row)
    seated = store.seats(db, [row.id])[row.id]
    feats = db.exec(select(FeatRow).where(FeatRow.session_id == row.id)).all()
    stored = {
        "finished": row.finished,
        "rounds": row.rounds,
        "house rules": row.latest_options,
        "players": [folded(name) for _seat, name in seated],
        **_standings([seat for seat, _name in seated], feats),
    }
    seats = results.seat_rows(session, player_ids=[0] * len(session.table.names))
    replayed = {
        "finished": session.finished,
        "rounds": session.table.rounds,
        "house rules": dict(session.table.house.settings()),
        "players": [folded(name) for name in session.table.names],
        **_standings(seats, results.feat_rows(session)),
    }
    return [
        f"{what} stored as {copy}, replayed as {replayed[what]}"
        for what, copy in stored.items()
        if copy != replayed[what]
    ]


def _standings(seats: Sequence[SeatRow], feats: Sequence[FeatRow]) -> dict[str, object]:
    return {
        "seats": [seat.seat for seat in seats],
        "totals": [seat.total for seat in seats],
        "ranks": [seat.rank for seat in seats],
        "lowest wins": [seat.lowest_wins for seat in seats],
        "gone home": [seat.seat for seat in seats if seat.went_home],
        "feats": sorted((feat.seat, feat.key, feat.tried, feat.made) for feat in feats),
    }
