"""Ranking the players of several tables, as an evening and a tournament do."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple, TypeVar

from scorekeeper.engine.game import AnyGame
from scorekeeper.engine.names import alphabetical
from scorekeeper.engine.table import SoloGames
from scorekeeper.storage.standings import Seat, StoredTable


class Played(NamedTuple):
    """What a player did at one table."""

    series: int
    seat: Seat
    total: float
    """A float holds any half exactly."""
    rank: int
    won: int = 0
    lost: int = 0
    """Games as soloist."""


@dataclass
class Tally:
    """Its figures are worked out once, so add all its tables first."""

    name: str
    played: list[Played] = field(default_factory=list)

    @property
    def counted(self) -> Sequence[Played]:
        return self.played

    @property
    def tables(self) -> int:
        return len(self.counted)

    @cached_property
    def total(self) -> float:
        return sum(each.total for each in self.counted)

    @cached_property
    def games(self) -> SoloGames:
        return SoloGames(sum(p.won for p in self.counted), sum(p.lost for p in self.counted))

    @property
    def left_early(self) -> bool:
        """It only matters where the totals are penalties."""
        return any(each.seat.penalties and each.seat.went_home for each in self.played)


AnyTally = TypeVar("AnyTally", bound=Tally)


def add_table(game: AnyGame, table: StoredTable, tallies: Mapping[str, Tally]) -> None:
    """As it stands. One without a round counts for nothing."""
    for side in table.standings if table.rounds else ():
        total = side["total"] if game.has_points else max(0, side["total"])
        rank = side.get("rank", 0)  # a damaged session keeps the copies of an earlier release
        for number in side["seats"]:
            seat = table.seats[number]
            if rank is not None and not seat.never_played:
                played = Played(table.series, seat, total, rank, *side.get("games", ()))
                tallies[seat.name].played.append(played)


def ranked(
    tallies: Iterable[AnyTally], weakness: Callable[[AnyTally], tuple[float, ...]]
) -> Iterator[tuple[int | None, AnyTally]]:
    """The best first. Those with no table that counts come last, and have no rank."""
    by_name = sorted(tallies, key=lambda tally: alphabetical(tally.name))
    weighed = [(weakness(tally), tally) for tally in by_name if tally.played]
    rank = 1
    for _, tied in groupby(sorted(weighed, key=itemgetter(0)), itemgetter(0)):
        places = [(rank, tally) for _, tally in tied]
        yield from places
        rank += len(places)
    yield from ((None, tally) for tally in by_name if not tally.played)
