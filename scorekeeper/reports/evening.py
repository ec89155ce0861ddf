"""An evening's ranking: each player's totals from all its tables."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from statistics import fmean
from typing import NamedTuple

from scorekeeper.engine.attendance import Attendance
from scorekeeper.engine.game import AnyGame
from scorekeeper.engine.names import folded
from scorekeeper.storage.evenings import StoredTable


@dataclass
class Tally:
    name: str
    totals: dict[int, list[float]] = field(default_factory=lambda: defaultdict(list))
    """By `Attendance`. Only the best that there is counts. A float holds any half exactly."""
    wins: int = 0
    ranks: list[int] = field(default_factory=list)
    left_early: bool = False
    still_playing: bool = False
    """At a table that counts only once it has finished."""

    @property
    def attendance(self) -> Attendance:
        return Attendance(min(self.totals, default=Attendance.WHOLE))

    @property
    def tables(self) -> int:
        return len(self.totals.get(self.attendance, ()))

    @property
    def total(self) -> float:
        return sum(self.totals.get(self.attendance, ()))

    @property
    def average(self) -> float:
        return self.total / self.tables

    @property
    def average_rank(self) -> float:
        return fmean(self.ranks)


class Ranking(NamedTuple):
    lowest_wins: bool
    penalties: bool
    knock_out: bool
    places: Sequence[tuple[int | None, Tally]]
    """The best first. Those with no table that counts yet come last, and have no rank."""

    @property
    def by_average(self) -> bool:
        """Whether the order can differ from that of the totals."""
        by_penalties = self.penalties and not self.knock_out
        return by_penalties and len({tally.tables for _, tally in self.places} - {0}) > 1

    @property
    def level(self) -> bool:
        return all(rank in (1, None) for rank, _ in self.places)


def rankings(game: AnyGame, tables: Sequence[StoredTable]) -> list[Ranking]:
    """One for each way of counting, since penalties and other points don't add up."""
    tallies: dict[tuple[bool, bool, bool], dict[str, Tally]] = defaultdict(dict)
    for table in tables:
        first = table.seats[0]
        by_name = tallies[first.lowest_wins, first.penalties, first.knock_out]
        for seat in table.seats:
            if seat.name not in by_name:
                by_name[seat.name] = Tally(seat.name)
        if table.rounds:
            _add(game, table, by_name)
    return [
        Ranking(*way, list(_places(game, list(by_name.values()), *way)))
        for way, by_name in sorted(tallies.items())
    ]


def _add(game: AnyGame, table: StoredTable, by_name: dict[str, Tally]) -> None:
    """With penalties or lives, a table that has just begun would be ahead of all the others."""
    for side in table.standings:
        for seat in (table.seats[number] for number in side["seats"]):
            tally = by_name[seat.name]
            if not table.finished and (seat.penalties or not game.has_points):
                tally.still_playing = True
            elif not seat.never_played:
                total = side["total"] if game.has_points else max(0, side["total"])
                tally.totals[seat.attendance].append(total)
                tally.wins += seat.won
                tally.ranks.append(seat.rank or 0)
                tally.left_early |= seat.penalties and seat.went_home


def _places(
    game: AnyGame, tallies: list[Tally], lowest_wins: bool, penalties: bool, knock_out: bool
) -> Iterator[tuple[int | None, Tally]]:
    def weakness(tally: Tally) -> tuple[float, ...]:
        if not game.has_points:
            return -tally.wins, -tally.total
        if knock_out:
            return -tally.wins, tally.average_rank
        if penalties:  # playing less must not be a way to win
            average = tally.average if lowest_wins else -tally.average
            return tally.left_early, tally.attendance, average
        return (-tally.total,)

    tallies.sort(key=lambda tally: folded(tally.name))
    rank = 1
    for _, tied in groupby(sorted((t for t in tallies if t.tables), key=weakness), weakness):
        places = [(rank, tally) for tally in tied]
        yield from places
        rank += len(places)
    yield from ((None, tally) for tally in tallies if not tally.tables)
