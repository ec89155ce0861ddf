"""Sums over the stored results of a group's finished sessions, one query each."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Select, case, func, select
from sqlalchemy.orm import aliased
from sqlmodel import col

from scorekeeper.storage.database import Db
from scorekeeper.storage.tables import FeatRow, PlayerRow, SeatRow, SessionRow

_GAME = col(SessionRow.game)
_PLAYER, _RANK, _TOTAL = col(SeatRow.player_id), col(SeatRow.rank), col(SeatRow.total)
_WON, _LOWEST_WINS = col(SeatRow.won), col(SeatRow.lowest_wins)
_PLAYED = ~col(SeatRow.never_played)
_SAT_THROUGH = _PLAYED & ~col(SeatRow.latecomer) & ~col(SeatRow.went_home)


@dataclass(frozen=True)
class Scope:
    """Whose results count, and in which game. `None` means all."""

    group_id: int
    game: str | None = None
    player_id: int | None = None


class Record(NamedTuple):
    played: int
    won: int
    rank_sum: int
    highest: float | None
    """The best total of the sessions in which the highest wins."""
    lowest: float | None
    """The best total where the lowest wins, leaving out players who came late or left."""

    @property
    def win_rate(self) -> float:
        return self.won / self.played

    @property
    def average_rank(self) -> float:
        return self.rank_sum / self.played


class HeadToHead(NamedTuple):
    ahead: int
    level: int
    behind: int


class Rate(NamedTuple):
    made: int
    tried: int

    @property
    def share(self) -> float:
        return self.made / self.tried


def names(db: Db, group_id: int) -> dict[int, str]:
    query = select(col(PlayerRow.id), col(PlayerRow.name)).order_by(col(PlayerRow.folded))
    return dict(db.connection().execute(query.where(col(PlayerRow.group_id) == group_id)).all())


def sessions_by_game(db: Db, group_id: int) -> dict[str, int]:
    query = select(_GAME, func.count()).where(_counts(group_id)).group_by(_GAME)
    return dict(db.connection().execute(query).all())


def records_by_player(db: Db, scope: Scope) -> dict[int, Record]:
    return _records(db, scope, _PLAYER)


def records_by_game(db: Db, scope: Scope) -> dict[str, Record]:
    return _records(db, scope, _GAME)


def wins_in_order(db: Db, scope: Scope) -> list[bool]:
    oldest_first = col(SessionRow.date), col(SessionRow.started_at), col(SessionRow.origin)
    return [won for (won,) in _rows(db, _seats(scope, _WON).order_by(*oldest_first))]


def head_to_head(db: Db, scope: Scope) -> dict[int, HeadToHead]:
    """How the scope's player ranked against each of the others, by their id."""
    other = aliased(SeatRow)
    who, rank = col(other.player_id), col(other.rank)
    outcomes = map(_how_often, (rank > _RANK, rank == _RANK, rank < _RANK))
    same_table = (col(other.session_id) == SeatRow.session_id) & (who != _PLAYER)
    query = _seats(scope, who, *outcomes).join(other, same_table).group_by(who)
    return {player_id: HeadToHead(*counts) for player_id, *counts in _rows(db, query)}


def rates(db: Db, scope: Scope) -> dict[tuple[str, str, int], Rate]:
    """By game, feat and player."""
    keys = _GAME, col(FeatRow.key), _PLAYER
    same_seat = (col(FeatRow.session_id) == SeatRow.session_id) & (
        col(FeatRow.seat) == SeatRow.seat
    )
    query = _seats(scope, *keys, func.sum(FeatRow.made), func.sum(FeatRow.tried))
    rows = _rows(db, query.join(FeatRow, same_seat).group_by(*keys))
    return {(game, feat, player): Rate(made, tried) for game, feat, player, made, tried in rows}


def _records(db: Db, scope: Scope, key: Any) -> dict[Any, Record]:
    query = _seats(
        scope,
        key,
        func.count(),
        _how_often(_WON.is_(True)),
        func.sum(_RANK),
        func.max(case((~_LOWEST_WINS & _PLAYED, _TOTAL))),
        func.min(case((_LOWEST_WINS & _SAT_THROUGH, _TOTAL))),
    )
    return {found: Record(*figures) for found, *figures in _rows(db, query.group_by(key))}


def _counts(group_id: int) -> ColumnElement[bool]:
    own = col(SessionRow.group_id) == group_id
    return own & col(SessionRow.finished) & (col(SessionRow.rounds) > 0) & ~col(SessionRow.binned)


def _seats(scope: Scope, *columns: Any) -> Select[Any]:
    query = select(*columns).select_from(SessionRow).join(SeatRow).where(_counts(scope.group_id))
    if scope.game is not None:
        query = query.where(col(SessionRow.game) == scope.game)
    if scope.player_id is not None:
        query = query.where(col(SeatRow.player_id) == scope.player_id)
    return query


def _how_often(condition: ColumnElement[bool]) -> ColumnElement[int]:
    return func.count(case((condition, 1)))


def _rows(db: Db, query: Select[Any]) -> Sequence[Sequence[Any]]:
    return db.connection().execute(query).all()
