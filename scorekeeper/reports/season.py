"""How the figure that a league is ranked by developed, from one day of play to the next."""

import datetime as dt
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate
from math import ceil

from scorekeeper.engine.names import Names
from scorekeeper.reports.chart import Chart, Tick, plot
from scorekeeper.reports.league import League
from scorekeeper.storage import statistics as store
from scorekeeper.storage.database import Db
from scorekeeper.storage.statistics import Scope

MOST_CURVES = 12
"""As many as there are colours, and markers, that can be told apart."""
MOST_STEPS = 60


@dataclass(frozen=True)
class Season:
    league: League
    dates: Sequence[dt.date]
    days_a_step: int
    figures: Mapping[int, Sequence[float]]
    """After each step, by player in the league's order, without those who have no figure.
    Sums start with a 0 before the first step, and averages with the first score."""

    @classmethod
    def of(cls, db: Db, scope: Scope, league: League, *, every_day: bool = False) -> "Season":
        dates, figure = store.dates(db, scope), league.ranked_by
        days_a_step = 1 if every_day else ceil(len(dates) / MOST_STEPS) or 1
        steps = ceil(len(dates) / days_a_step)
        sums = {player_id: [0.0] * steps for player_id in league.records}
        counts = {player_id: [0] * steps for player_id in league.records}
        towards = None if figure == "won" else league.direction
        for step, player_id, gain, count in store.gains(db, scope, towards, days_a_step):
            sums[player_id][step], counts[player_id][step] = gain, count
        figures = {
            player_id: _averages(sums[player_id], counts[player_id])
            if figure == "average_points"
            else list(accumulate(sums[player_id], initial=0.0))
            for _place, player_id, record in league.standings()
            if getattr(record, figure) is not None
        }
        return cls(league, dates, days_a_step, figures)

    @property
    def names(self) -> Names:
        return Names(self.league.names[player_id] for player_id in self.figures)

    def chart(self) -> Chart | None:
        """Of the leaders. The ticks across count the dates from 1."""
        leaders = list(self.figures.values())[:MOST_CURVES]
        if not leaders:
            return None
        days = self._last_days()
        last = len(days)
        middle = [(1 + last) // 2] if last > 8 else []  # or the dates would overlap
        chart = plot(
            {(at,): own for at, own in enumerate(leaders)}, last, sorted({1, *middle, last})
        )
        return chart._replace(steps=[Tick(days[step - 1], place) for step, place in chart.steps])

    def rows(self) -> Iterator[Sequence[str | float | None]]:
        yield ["date", *self.names]
        days, series = self._last_days(), self.figures.values()
        for left, day in zip(range(len(days), 0, -1), days, strict=True):
            date = self.dates[day - 1].isoformat()
            yield [date, *(own[-left] if left <= len(own) else None for own in series)]

    def _last_days(self) -> list[int]:
        """Of each step, counted from 1."""
        size, days = self.days_a_step, len(self.dates)
        return [min(before + size, days) for before in range(0, days, size)]


def _averages(sums: Sequence[float], counts: Sequence[int]) -> list[float]:
    running = zip(accumulate(sums), accumulate(counts), strict=True)
    return [total / count for total, count in running if count]
