"""Who sits down to which game, under which house rules."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from scorekeeper.engine.game import AnyGame, AnyTable
from scorekeeper.engine.names import Names
from scorekeeper.engine.options import HouseRules
from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.text import _

MAX_LISTED = 100
"""Players on a plain sheet whose only entry is their final totals, as of a club's evening."""


@dataclass(frozen=True)
class Setup:
    game: AnyGame
    names: Names
    house: HouseRules
    dealer: int

    @classmethod
    def checked(
        cls,
        game: AnyGame,
        players: Sequence[str],
        options: Mapping[str, object],
        dealer: int = 0,
        *,
        totals_only: bool = False,
    ) -> "Setup":
        is_a_list = totals_only and game.takes_any_scores
        check_count(game, len(players), MAX_LISTED if is_a_list else game.players[-1])
        names = Names()
        for seat, typed in enumerate(players):
            names = names.joined_by(typed, "players", seat)
        if dealer not in range(len(names)):
            raise Refusal(game.dealer_words.first_is_missing, "dealer")
        return cls(game, names, game.house().changed(options, len(names)), dealer)

    @property
    def is_a_list(self) -> bool:
        """More than one table holds, so the sheet has their final totals and nothing else."""
        return len(self.names) > self.game.players[-1]

    def reseated(self, order: Sequence[int]) -> "Setup":
        """`order` has the present seats in their new order. The same player deals first."""
        if sorted(order) != list(range(len(self.names))):
            raise Refusal(_("Each player needs exactly one seat."), "order")
        names = Names(self.names[seat] for seat in order)
        return Setup(self.game, names, self.house, order.index(self.dealer))

    def first_table(self) -> AnyTable:
        table: AnyTable = self.game.start(self.names, self.house, self.dealer)
        return table


def check_count(game: AnyGame, count: int, most: int) -> None:
    if (fewest := game.players[0]) <= count <= most:
        return
    if fewest == most:
        reason = _(
            "%(game)s is for exactly %(players)s players, not %(count)s.",
            game=game.name,
            players=most,
            count=count,
        )
    else:
        reason = _(
            "%(game)s is for %(fewest)s to %(most)s players, not %(count)s.",
            game=game.name,
            fewest=fewest,
            most=most,
            count=count,
        )
    raise Refusal(reason, "players")
