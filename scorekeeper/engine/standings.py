from bisect import bisect_right
from dataclasses import dataclass

from scorekeeper.engine.game import AnyGame, AnyTable
from scorekeeper.engine.numbers import Score, as_json
from scorekeeper.engine.text import Text, _


@dataclass(frozen=True)
class Standings:
    totals: tuple[Score, ...]
    ranks: tuple[int, ...]
    finished: bool
    dealer: int | None
    pot: int
    out: tuple[int, ...]
    rounds: int

    @classmethod
    def at(cls, game: AnyGame, table: AnyTable) -> "Standings":
        strengths = [game.strength(table, seat) for seat in table.seats]
        ladder = sorted(strengths)
        return cls(
            totals=table.totals,
            ranks=tuple(1 + len(ladder) - bisect_right(ladder, own) for own in strengths),
            finished=table.finished,
            dealer=None if table.finished else table.dealer,
            pot=game.pot(table),
            out=tuple(sorted(table.out)),
            rounds=table.rounds,
        )

    @property
    def leaders(self) -> list[int]:
        return [seat for seat, rank in enumerate(self.ranks) if rank == 1]

    @property
    def level(self) -> bool:
        return max(self.ranks) == 1

    @property
    def winners(self) -> list[int]:
        """Those whom pages and statistics credit with a win: nobody in a draw or with no round."""
        return self.leaders if self.finished and self.rounds and not self.level else []

    @property
    def why_no_winner(self) -> Text | None:
        if self.winners or not self.finished:
            return None
        return _("It’s a draw.") if self.rounds else _("No round was played, so nobody wins.")

    def place_of(self, side: tuple[int, ...]) -> int:
        """Its rank among the sides, so that the second of two teams is not called third."""
        return 1 + (self.ranks[side[0]] - 1) // len(side)

    def by_rank(self, sides: tuple[tuple[int, ...], ...]) -> list[tuple[int, ...]]:
        return sorted(sides, key=self.place_of)

    def as_json(self) -> dict[str, object]:
        return {
            "totals": [as_json(total) for total in self.totals],
            "ranks": list(self.ranks),
            "finished": self.finished,
            "winners": self.leaders if self.finished else [],  # the format lists all in a draw
            "dealer": self.dealer,
            "pot": self.pot,
            "out": list(self.out),
        }
