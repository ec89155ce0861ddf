"""Wins and points over a chain of rematches, or over all that the same players have played."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import Select, and_, case, func, select
from sqlalchemy.orm import aliased
from sqlmodel import col

from scorekeeper.storage.database import Db
from scorekeeper.storage.sessions import Filter
from scorekeeper.storage.tables import GuestRow, PlayerRow, SeatRow, SessionRow

_ID, _PLAYED = col(SessionRow.id), col(SessionRow.rounds) > 0


class PlayerScore(NamedTuple):
    name: str
    wins: int
    points: float
    average_rank: float


class Score(NamedTuple):
    """Over finished sessions that had a round and are not in the bin."""

    sessions: int
    players: Sequence[PlayerScore]


def of_chain(db: Db, group_id: int, session_id: str, guest: str | None) -> Score:
    """This session and those that led to it. For a `guest`'s phone, only those that it may open."""
    # A column and not a condition, since the chain goes on through a session that doesn't count.
    counts = and_(*Filter(finished=True).within(group_id), _PLAYED).label("counts")
    link = select(_ID, col(SessionRow.rematch_of), counts)
    chain = link.where(col(SessionRow.id) == session_id).cte("chain", recursive=True)
    chain = chain.union(link.join(chain, chain.c.rematch_of == _ID))
    counted = select(chain.c.id).where(chain.c.counts)
    if guest is not None:
        admitted = select(col(GuestRow.session_id)).where(col(GuestRow.phone) == guest)
        counted = counted.where(chain.c.id.in_(admitted))
    return _score(db, counted)


def of_same_players(
    db: Db, group_id: int, session_id: str, game: Filter, *, lowest_wins: bool
) -> Score:
    """The sessions of that game with just this session's players, in any seats."""
    own = aliased(SeatRow)
    players = select(col(own.player_id)).where(col(own.session_id) == session_id)
    how_many = select(func.count()).where(col(own.session_id) == session_id).scalar_subquery()
    theirs = func.count(case((col(SeatRow.player_id).in_(players), 1)))
    counted = select(_ID).join(SeatRow).where(*game.within(group_id), _PLAYED)
    counted = counted.where(col(SessionRow.finished), col(SeatRow.lowest_wins) == lowest_wins)
    return _score(db, counted.group_by(_ID).having(func.count() == how_many, theirs == how_many))


def _score(db: Db, session_ids: Select[Any]) -> Score:
    counted = session_ids.cte("counted")
    query = (
        select(
            select(func.count()).select_from(counted).correlate(None).scalar_subquery(),
            col(PlayerRow.name),
            func.count(case((col(SeatRow.won), 1))),
            func.sum(SeatRow.total),
            func.avg(SeatRow.rank),
        )
        .select_from(SeatRow)
        .join(PlayerRow)
        .where(col(SeatRow.session_id).in_(select(counted.c.id)))
        .group_by(col(PlayerRow.id))
        .order_by(col(PlayerRow.folded))
    )
    rows: Sequence[Sequence[Any]] = db.connection().execute(query).all()
    return Score(rows[0][0] if rows else 0, [PlayerScore(*row[1:]) for row in rows])
