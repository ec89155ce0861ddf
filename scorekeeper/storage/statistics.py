"""Sums over the stored results of a group's finished sessions, one query each."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from sqlalchemy import (
    ColumnElement,
    Date,
    Double,
    Executable,
    Integer,
    Select,
    cast,
    extract,
    func,
    null,
    select,
)
from sqlalchemy.orm import aliased
from sqlmodel import col

from scorekeeper.engine.attendance import Attendance
from scorekeeper.storage import feats
from scorekeeper.storage.database import Db
from scorekeeper.storage.sessions import Filter
from scorekeeper.storage.tables import FeatRow, PlayerRow, SeatRow, SessionRow

_GAME, _VARIANT, _DATE = col(SessionRow.counts_as), col(SessionRow.variant), col(SessionRow.date)
_OLDEST_FIRST = _DATE, col(SessionRow.started_at), col(SessionRow.origin)
_PLAYER, _RANK, _TOTAL = col(SeatRow.player_id), col(SeatRow.rank), col(SeatRow.total)
_WON, _LOWEST_WINS = col(SeatRow.won), col(SeatRow.lowest_wins)
_FIRST_SEAT = col(SeatRow.seat) == 0
_HAS_ROUNDS = col(SessionRow.rounds) > 0
_PLAYED = ~col(SeatRow.never_played)
_PENALTIES, _ATTENDANCE = col(SeatRow.penalties), col(SeatRow.attendance)
_WHOLE = _PLAYED & (int(Attendance.WHOLE) == _ATTENDANCE)
_CENTS, _HAS_KITTY = col(SeatRow.cents), col(SessionRow.kitty_pays) != ""
_FEATS = func.aggregate_strings(col(FeatRow.counts), " ")
_SAME_SEAT = (col(FeatRow.session_id) == SeatRow.session_id) & (col(FeatRow.seat) == SeatRow.seat)
_DAY = func.date(_DATE, type_=Date)
"""The date again. To sort by the bare column, SQLite would pass over `ix_session_summary` for the
index of dates, and read every session's wide row."""


@dataclass(frozen=True)
class Scope:
    """Which sessions count, and whose results. Without a player, everybody's."""

    group_id: int
    wanted: Filter
    player_id: int | None = None


class PlayedAs(NamedTuple):
    game: str
    variant: str


class Direction(NamedTuple):
    """How most sessions were counted. Only such sessions' totals are added up."""

    lowest_wins: bool
    penalties: bool
    opposite: int
    """In how many sessions the other total won."""
    unlike: int
    """How many went the same way, but with penalties where most had none, or the reverse."""
    knock_out: bool
    """Most were won by lasting longest, which no total shows."""


class Record(NamedTuple):
    played: int
    won: int
    rank_sum: int
    highest: float | None
    """The best total of the sessions in which the highest wins."""
    lowest: float | None
    """The same where the lowest wins. Neither is of penalties from part of a session."""
    points: float | None = None
    averaged: float | None = None
    """The part of `points` that is fit for an average: no penalties from part of a session."""
    scored: int = 0
    """How many totals that is."""
    attendance: int = Attendance.WHOLE
    """The best in any of the sessions."""

    @property
    def average_points(self) -> float | None:
        return None if self.averaged is None else self.averaged / self.scored

    @property
    def win_rate(self) -> float:
        return self.won / self.played

    @property
    def average_rank(self) -> float:
        return self.rank_sum / self.played


class Money(NamedTuple):
    sessions: int
    won: int
    lost: int
    """In cents, as is `won`. Neither is negative."""
    kitty_sessions: int
    kitty: int
    """The part of `lost` that went into a kitty."""

    @property
    def balance(self) -> int:
        return self.won - self.lost


class HeadToHead(NamedTuple):
    ahead: int
    level: int
    behind: int


class Partnership(NamedTuple):
    played: int
    won: int


class Rate(NamedTuple):
    made: int
    tried: int

    @property
    def share(self) -> float:
        return self.made / self.tried


class Sums(NamedTuple):
    """Each is by player."""

    records: dict[int, Record]
    money: dict[int, Money]
    rates: dict[int, dict[str, Rate]]
    """Then by feat. Empty for several games."""


def names(db: Db, group_id: int) -> dict[int, str]:
    query = select(col(PlayerRow.id), col(PlayerRow.name)).order_by(col(PlayerRow.folded))
    return dict(db.connection().execute(query.where(col(PlayerRow.group_id) == group_id)).all())


def sessions_by_game(db: Db, scope: Scope) -> dict[PlayedAs, int]:
    """Of every game, between the scope's dates."""
    any_game = replace(scope, wanted=replace(scope.wanted, game=None, variant=None))
    query = select(_GAME, _VARIANT, func.count()).where(*_counted(any_game))
    rows = _rows(db, query.group_by(_GAME, _VARIANT))
    return {PlayedAs(game, variant): count for game, variant, count in rows}


def years(db: Db, scope: Scope) -> list[int]:
    """In which the scope's game was played, whatever its dates. The latest is first."""
    any_date = replace(scope.wanted, since=None, until=None, player=scope.player_id)
    query = select(extract("year", _DATE)).where(*_counted(replace(scope, wanted=any_date)))
    return sorted((int(year) for (year,) in _rows(db, query.distinct())), reverse=True)


def direction(db: Db, scope: Scope) -> Direction | None:
    """`None` for several games, whose points can't be added up."""
    if not scope.wanted.game:
        return None
    way = _LOWEST_WINS, _PENALTIES
    figures = func.count(), _how_often(col(SeatRow.knock_out).is_(True))
    query = _seats(replace(scope, player_id=None), *way, *figures).where(_FIRST_SEAT)
    rows = _rows(db, query.group_by(*way))
    counts = {(lowest, penalties): n for lowest, penalties, n, _knock_outs in rows}
    knock_out = 2 * sum(row[-1] for row in rows) > sum(counts.values())
    lowest_wins, penalties = max(sorted(counts), key=counts.__getitem__, default=(False, False))
    opposite = sum(n for (lowest, _penalties), n in counts.items() if lowest != lowest_wins)
    unlike = counts.get((lowest_wins, not penalties), 0)
    return Direction(lowest_wins, penalties, opposite, unlike, knock_out)


def records_by_player(db: Db, scope: Scope, towards: Direction | None) -> dict[int, Record]:
    rows = _rows(db, _seats(scope, _PLAYER, *_record(towards)).group_by(_PLAYER))
    return {player_id: Record(*figures) for player_id, *figures in rows}


def records_by_game(db: Db, scope: Scope, towards: Direction | None) -> dict[PlayedAs, Record]:
    rows = _rows(db, _seats(scope, _GAME, _VARIANT, *_record(towards)).group_by(_GAME, _VARIANT))
    return {PlayedAs(game, variant): Record(*figures) for game, variant, *figures in rows}


def dates(db: Db, scope: Scope) -> list[dt.date]:
    """The days of play, oldest first."""
    return sorted(date for (date,) in _rows(db, select(_DAY).where(*_counted(scope)).distinct()))


def gains(db: Db, scope: Scope, towards: Direction | None, days: int) -> Sequence[Sequence[Any]]:
    """For each stretch of so many days of play: its number from 0, a player, and their gain.

    The gain is their points and how many totals those are; without a direction, their wins.
    """
    stretch = (func.dense_rank(type_=Integer).over(order_by=_DAY) - 1) // days
    sessions = (
        select(col(SessionRow.id), stretch.label("stretch")).where(*_counted(scope)).subquery()
    )
    gain = func.sum(_TOTAL) if towards else func.count()
    query = select(sessions.c.stretch, _PLAYER, gain, func.count()).select_from(sessions)
    query = query.join(SeatRow).where(_WHOLE & _scored(towards) if towards else _WON)
    return _rows(db, query.group_by(sessions.c.stretch, _PLAYER))


def money(db: Db, scope: Scope) -> dict[int, Money]:
    """By player. A session without a round counts here, since it is settled up like any other."""
    query = _finished_seats(scope, _PLAYER, *_money()).where(_CENTS.is_not(None))
    query = query.where((col(SessionRow.unit_value) != "") | _HAS_KITTY)
    rows = _rows(db, query.group_by(_PLAYER))
    return {player_id: Money(*map(int, figures)) for player_id, *figures in rows}


def sums(db: Db, scope: Scope, towards: Direction | None) -> Sums:
    """Records, money and rates together, since finding and sorting the seats takes the longest."""
    record = [figure.filter(_HAS_ROUNDS) for figure in _record(towards)]
    query = _finished_seats(scope, _PLAYER, _FEATS if towards else null(), *record, *_money())
    if towards:
        query = query.outerjoin(FeatRow, _SAME_SEAT & _HAS_ROUNDS)
    found = Sums({}, {}, {})
    for player_id, texts, *figures in _rows(db, query.group_by(_PLAYER)):
        if (own := Record(*figures[: len(record)])).played:
            found.records[player_id] = own
        if (account := Money(*map(int, figures[len(record) :]))).sessions:
            found.money[player_id] = account
        if texts:
            found.rates[player_id] = _rates(texts)
    return found


def results(db: Db, scope: Scope) -> Sequence[Sequence[Any]]:
    """Each seat's origin, date, game, variant, title, name, total and rank, oldest first."""
    session = col(SessionRow.origin), _DATE, _GAME, _VARIANT, col(SessionRow.title)
    query = _seats(scope, *session, col(PlayerRow.name), _TOTAL, _RANK).join(PlayerRow)
    return _rows(db, query.order_by(*_OLDEST_FIRST, col(SeatRow.seat)))


def wins_in_order(db: Db, scope: Scope) -> list[bool]:
    return [won for (won,) in _rows(db, _seats(scope, _WON).order_by(*_OLDEST_FIRST))]


def head_to_head(db: Db, scope: Scope) -> dict[int, HeadToHead]:
    """How the scope's player ranked against each of the others, by their id."""
    other = aliased(SeatRow)
    who, rank = col(other.player_id), col(other.rank)
    outcomes = map(_how_often, (rank > _RANK, rank == _RANK, rank < _RANK))
    same_table = (col(other.session_id) == SeatRow.session_id) & (who != _PLAYER)
    query = _seats(scope, who, *outcomes).join(other, same_table).group_by(who)
    return {player_id: HeadToHead(*counts) for player_id, *counts in _rows(db, query)}


def partnerships(db: Db, scope: Scope) -> dict[int, Partnership]:
    """How the scope's player did in a team with each of the others, by their id."""
    other = aliased(SeatRow)
    who = col(other.player_id)
    same_team = (col(other.session_id) == SeatRow.session_id) & (col(other.team) == SeatRow.team)
    query = _seats(scope, who, func.count(), _how_often(_WON.is_(True)))
    query = query.join(other, same_team & (who != _PLAYER)).group_by(who)
    return {player_id: Partnership(*counts) for player_id, *counts in _rows(db, query)}


def rates(db: Db, scope: Scope) -> dict[PlayedAs, dict[str, Rate]]:
    """The scope's player's, by game and feat."""
    query = _seats(scope, _GAME, _VARIANT, _FEATS).join(FeatRow, _SAME_SEAT)
    rows = _rows(db, query.group_by(_GAME, _VARIANT))
    return {PlayedAs(game, variant): _rates(texts) for game, variant, texts in rows}


def _rates(texts: str) -> dict[str, Rate]:
    return {feat: Rate(made, tried) for feat, (tried, made) in feats.added_up(texts).items()}


def _record(towards: Direction | None) -> tuple[Any, ...]:
    """The columns of a `Record`. Without a direction, those for points are left out."""
    results = (
        func.count(),
        _how_often(_WON.is_(True)),
        func.sum(_RANK),
        func.max(_TOTAL).filter(~_LOWEST_WINS, _WHOLE),
        func.min(_TOTAL).filter(_LOWEST_WINS, _WHOLE),
    )
    if towards is None:
        return results
    scored = _scored(towards)
    points, averaged = (func.sum(_TOTAL).filter(scored, fit) for fit in (_PLAYED, _WHOLE))
    return *results, points, averaged, _how_often(scored & _WHOLE), func.min(_ATTENDANCE)


def _scored(towards: Direction) -> ColumnElement[bool]:
    """Whether a seat's total counts as points."""
    return _LOWEST_WINS.is_(towards.lowest_wins) & _PENALTIES.is_(towards.penalties)


def _money() -> tuple[Any, ...]:
    """The columns of `Money`. A seat has no cents unless its session was played for money."""
    # A sum of doubles can't overflow, and whole cents stay exact up to 2**53.
    won, lost, kitty = (
        func.coalesce(func.sum(cast(_CENTS, Double)).filter(part), 0)
        for part in (_CENTS > 0, _CENTS < 0, _HAS_KITTY)
    )
    return func.count(_CENTS), won, -lost, func.count(_CENTS).filter(_HAS_KITTY, _PLAYED), -kitty


def _finished(scope: Scope) -> list[ColumnElement[bool]]:
    return replace(scope.wanted, finished=True).within(scope.group_id)


def _counted(scope: Scope) -> list[ColumnElement[bool]]:
    return [*_finished(scope), _HAS_ROUNDS]


def _finished_seats(scope: Scope, *columns: Any) -> Select[Any]:
    query = select(*columns).select_from(SessionRow).join(SeatRow).where(*_finished(scope))
    if scope.player_id is not None:
        query = query.where(col(SeatRow.player_id) == scope.player_id)
    return query


def _seats(scope: Scope, *columns: Any) -> Select[Any]:
    return _finished_seats(scope, *columns).where(_HAS_ROUNDS)


def _how_often(condition: ColumnElement[bool]) -> ColumnElement[int]:
    return func.count().filter(condition)


def _rows(db: Db, query: Executable) -> Sequence[Sequence[Any]]:
    return db.connection().execute(query).all()
