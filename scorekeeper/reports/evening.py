"""An evening's ranking: each player's totals from all its tables."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

from scorekeeper.engine.attendance import Attendance
from scorekeeper.engine.game import AnyGame
from scorekeeper.reports.ranking import Played, Tally, add_table, ranked
from scorekeeper.storage.standings import StoredTable


@dataclass
class EveningTally(Tally):
    still_playing: bool = False
    """At a table that counts only once it has finished."""

    @property
    def attendance(self) -> Attendance:
        return Attendance(min((each.seat.attendance for each in self.played), default=0))

    @property
    def counted(self) -> Sequence[Played]:
        """Only those with the best attendance that the player has."""
        best = self.attendance
        return [each for each in self.played if each.seat.attendance == best]

    @property
    def wins(self) -> int:
        return sum(each.seat.won for each in self.played)

    @property
    def average(self) -> float:
        return self.total / self.tables

    @property
    def average_rank(self) -> float:
        return fmean(each.rank for each in self.played)


class Ranking(NamedTuple):
    lowest_wins: bool
    penalties: bool
    knock_out: bool
    places: Sequence[tuple[int | None, EveningTally]]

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
    ways: dict[tuple[bool, bool, bool], list[StoredTable]] = defaultdict(list)
    for table in tables:
        first = table.seats[0]
        ways[first.lowest_wins, first.penalties, first.knock_out].append(table)
    return [_ranking(game, own, *way) for way, own in sorted(ways.items())]


def _ranking(
    game: AnyGame, tables: list[StoredTable], lowest_wins: bool, penalties: bool, knock_out: bool
) -> Ranking:
    tallies = {name: EveningTally(name) for table in tables for name in table.names}
    games_break_ties = all(table.seats[0].games_break_ties for table in tables)
    for table in tables:
        # With penalties or lives, a table that has just begun would be ahead of all the others.
        if table.rounds and not table.finished and (penalties or not game.has_points):
            for name in table.names:
                tallies[name].still_playing = True
        else:
            add_table(game, table, tallies)

    def weakness(tally: EveningTally) -> tuple[float, ...]:
        if not game.has_points:
            return -tally.wins, -tally.total
        if knock_out:
            return -tally.wins, tally.average_rank
        if penalties:  # playing less must not be a way to win
            average = tally.average if lowest_wins else -tally.average
            return tally.left_early, tally.attendance, average
        return -tally.total, *(tally.games.weakness if games_break_ties else ())

    return Ranking(lowest_wins, penalties, knock_out, list(ranked(tallies.values(), weakness)))
