"""Settling into the table's kitty, where everyone pays and nobody is paid."""

from collections.abc import Mapping
from fractions import Fraction
from math import floor
from typing import NamedTuple

from scorekeeper.engine.game import AnyTable
from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.text import _

WAYS = ("below_zero", "behind_leader")


class Kitty(NamedTuple):
    pays: str
    """One of the `WAYS`."""
    fee: str
    """An exact decimal, or empty."""

    def points(self, table: AnyTable) -> Mapping[int, Fraction]:
        """What each seat that played pays for. Partners share their team's."""
        totals = table.settling_totals
        mark = max(totals.values()) if self.pays == "behind_leader" else 0
        return {
            seat: Fraction(max(0, mark - total), len(side))
            for side, total in totals.items()
            for seat in side
        }

    def cents(self, table: AnyTable, unit_value: str) -> list[int]:
        """By seat, each rounded with halves up."""
        fee, value = Fraction(self.fee or 0), Fraction(unit_value or 0)
        due = {seat: 100 * (fee + value * points) for seat, points in self.points(table).items()}
        return [floor(due.get(seat, 0) + Fraction(1, 2)) for seat in table.seats]


def read_way(text: str) -> str:
    if text not in WAYS:
        reason = _(
            "“%(option)s” takes one of these: %(choices)s.", option="pays", choices=", ".join(WAYS)
        )
        raise Refusal(reason)
    return text
