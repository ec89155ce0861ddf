"""The league table and the money, from stored results."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from scorekeeper.storage import statistics as store
from scorekeeper.storage.database import Db
from scorekeeper.storage.statistics import Direction, Money, Record, Scope

FIGURES = ("played", "won", "points", "average_points", "average_rank")
"""Attributes of a `Record`, which also name the columns in an address and in the CSV file."""
COLUMNS = ("player", *FIGURES)


class Standing(NamedTuple):
    place: int
    player_id: int
    record: Record


@dataclass(frozen=True)
class League:
    names: Mapping[int, str]
    """Of the whole group, in alphabetical order."""
    records: Mapping[int, Record]
    direction: Direction | None
    """`None` for several games together, which have no points."""

    @classmethod
    def of(cls, db: Db, scope: Scope) -> "League":
        direction = store.direction(db, scope)
        records = store.records_by_player(db, scope, direction)
        return cls(store.names(db, scope.group_id), records, direction)

    @property
    def ranked_by(self) -> str:
        """A sum of penalties would reward staying away."""
        if self.direction is None or self.direction.knock_out:
            return "won"
        return "average_points" if self.direction.penalties else "points"

    def ascending(self, column: str) -> bool:
        """Every column is sorted with the best first."""
        if column in ("points", "average_points"):
            return bool(self.direction and self.direction.lowest_wins)
        return column in ("player", "average_rank")

    def standings(self, sort: str | None = None) -> list[Standing]:
        """Each keeps their place, however the table is sorted. Those who tie share the better."""
        merits = {player_id: self._merit(record) for player_id, record in self.records.items()}
        places: dict[tuple[object, ...], int] = {}
        table = []
        for place, player_id in enumerate(sorted(merits, key=lambda it: (merits[it], it)), 1):
            shared = places.setdefault(merits[player_id], place)
            table.append(Standing(shared, player_id, self.records[player_id]))
        if sort == "player":
            alphabet = {player_id: at for at, player_id in enumerate(self.names)}
            table.sort(key=lambda standing: alphabet[standing.player_id])
        elif sort:
            table.sort(key=lambda standing: self._best_first(standing.record, sort))
        return table

    def rows(self, sort: str | None) -> Iterator[Sequence[str | float | None]]:
        yield COLUMNS
        for _place, player_id, record in self.standings(sort):
            yield [self.names[player_id], *(getattr(record, figure) for figure in FIGURES)]

    def _merit(self, record: Record) -> tuple[float, ...]:
        first = self._best_first(record, self.ranked_by)
        attendance = record.attendance if self.ranked_by == "average_points" else 0
        return first, attendance, -record.won, record.average_rank, record.played

    def _best_first(self, record: Record, figure: str) -> float:
        """Someone without points comes last."""
        if (value := getattr(record, figure)) is None:
            return float("inf")
        return float(value if self.ascending(figure) else -value)


def accounts(money: Mapping[int, Money]) -> list[tuple[int, Money]]:
    """With each player's id, the best balance first."""
    return sorted(money.items(), key=lambda it: (-it[1].balance, it[0]))


def account_rows(db: Db, scope: Scope) -> list[Sequence[str | int | Decimal]]:
    names = store.names(db, scope.group_id)
    rows: list[Sequence[str | int | Decimal]] = [
        [names[player_id], own.sessions, *map(amount, (own.won, own.lost, own.balance))]
        for player_id, own in accounts(store.money(db, scope))
    ]
    return [("player", "sessions", "won", "lost", "balance"), *rows]


def kitty_accounts(every: Mapping[int, Money]) -> list[tuple[int, Money]]:
    """Of those who played for a kitty, with the most paid in first."""
    own = ((player_id, money) for player_id, money in every.items() if money.kitty_sessions)
    return sorted(own, key=lambda it: (-it[1].kitty, it[0]))


def kitty_rows(db: Db, scope: Scope) -> list[Sequence[str | int | Decimal]]:
    names, paid = store.names(db, scope.group_id), kitty_accounts(store.money(db, scope))
    rows = [(names[player_id], own.kitty_sessions, amount(own.kitty)) for player_id, own in paid]
    return [("player", "sessions", "paid"), *rows]


def amount(cents: int) -> Decimal:
    return Decimal(cents).scaleb(-2)
