from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Self

from scorekeeper.engine.line import Line
from scorekeeper.engine.numbers import Score
from scorekeeper.engine.table import Table
from scorekeeper.engine.text import Text
from scorekeeper.games.plain.house import House


@dataclass(frozen=True, kw_only=True)
class State(Table[House]):
    have_scored: frozenset[int] = frozenset()
    rebuys_used: Mapping[int, int] = field(default_factory=dict)

    @property
    def zero_sum(self) -> bool:
        return self.house.zero_sum

    @property
    def lowest_wins(self) -> bool:
        return self.house.lowest_wins

    @property
    def knocks_out(self) -> bool:
        return self.house.knocks_out

    @property
    def teams(self) -> int:
        return self.house.teams

    @property
    def never_played(self) -> frozenset[int]:
        return frozenset(self.seats if self.rounds else ()) - self.have_scored

    @property
    def side_numbers(self) -> range:
        return range(self.teams or len(self.names))

    @property
    def sides_playing(self) -> list[tuple[int, ...]]:
        return [side for side in self.sides if side[0] not in self.out]

    @property
    def just_knocked_out(self) -> list[int]:
        knocked_out = sorted(self.out - self.gone_home)
        return [seat for seat in knocked_out if self.out_since[seat] == self.rounds]

    @property
    def may_rebuy(self) -> list[int]:
        return [s for s in self.just_knocked_out if self.rebuys_used.get(s, 0) < self.house.rebuys]

    def playing_again(self, seat: int, total: Score, title: Text) -> tuple[Self, list[Line]]:
        """A total that was only raised to the worst is no score."""
        table, lines = super().playing_again(seat, total, title)
        return table.but(have_scored=self.have_scored), lines

    def scored(self, line: Line, **others: Any) -> Self:
        """In a round 0 is a score, but in an adjustment it means none."""
        no_score = (None,) if line.is_round else (None, 0)
        seats = {seat for seat, change in enumerate(line.changes) if change not in no_score}
        have_scored = self.have_scored if seats <= self.have_scored else self.have_scored | seats
        return super().scored(line, have_scored=have_scored, **others)
