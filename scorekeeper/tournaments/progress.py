"""How far each table of a series has got, and which are holding the others up."""

from collections.abc import Sequence
from math import inf
from statistics import median_high
from typing import NamedTuple

from scorekeeper.storage import results
from scorekeeper.storage.database import Db
from scorekeeper.storage.tables import SessionRow
from scorekeeper.tournaments.tournament import Rules

_SLOW_PACE, _ROUNDS_BEHIND = 0.75, 3


class Progress(NamedTuple):
    row: SessionRow
    names: list[str]
    planned: int
    """How many rounds it will take; 0 if that is open."""
    has_other_rules: bool
    is_behind: bool = False

    @property
    def share(self) -> float:
        """Of its planned rounds, since tables of different sizes play different numbers."""
        return inf if self.row.finished else self.row.rounds / (self.planned or 1)

    def lags(self, middle: float) -> bool:
        rounds_behind = (middle - self.share) * (self.planned or 1)
        return self.share < _SLOW_PACE * middle and rounds_behind >= _ROUNDS_BEHIND


def progress_of(db: Db, rules: Rules, rows: Sequence[SessionRow]) -> list[Progress]:
    """A table is behind if it lags the middle one, as any does once half have finished."""
    seats, usual = results.seats(db, [row.id for row in rows]), rules.house.settings()
    planned = {size: rules.first_table(size).planned_rounds for size in rules.playable}
    tables = []
    for row in rows:
        names, other = [name for _seat, name in seats[row.id]], row.latest_options != usual
        tables.append(Progress(row, names, 0 if other else planned.get(len(names), 0), other))
    live = [table for table in tables if not table.row.binned]
    middle = median_high(table.share for table in live) if live else 0
    return [t._replace(is_behind=not t.row.binned and t.lags(middle)) for t in tables]
