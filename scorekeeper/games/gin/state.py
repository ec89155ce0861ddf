"""Where a session of Gin Rummy stands: in its one game, or in Hollywood's three."""

from dataclasses import dataclass
from typing import NamedTuple

from scorekeeper.engine.numbers import Score
from scorekeeper.engine.table import Table
from scorekeeper.games.gin.house import House


class Tally(NamedTuple):
    """The score of one game."""

    totals: tuple[Score, ...] = (0, 0)
    hands_won: tuple[int, ...] = (0, 0)
    winner: int | None = None
    """`None` while the game is open."""


@dataclass(frozen=True, kw_only=True)
class State(Table[House]):
    hands_won: tuple[int, ...] = (0, 0)
    winner: int | None = None
    """Who led when the game ended, and so ranks first whatever the bonuses do to the totals.
    Hollywood has none: its ranks go by the totals."""
    games: tuple[Tally, ...] = ()
    """Hollywood's three. The table's totals are their sums, plus any adjustments."""

    @property
    def open_games(self) -> tuple[int, ...]:
        """Their numbers, from 1."""
        return tuple(number for number, game in enumerate(self.games, 1) if game.winner is None)
