"""Who pays whom after a session, in whole cents."""

from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from math import floor
from typing import NamedTuple

from scorekeeper.engine.game import AnyTable
from scorekeeper.engine.numbers import Score

MOST_SEARCHED = 12
"""The search for the fewest payments takes twice as long with each player more."""


class Payment(NamedTuple):
    payer: int
    payee: int
    cents: int


def balances(table: AnyTable) -> list[Score]:
    """The points that each seat is owed, or owes if negative.

    Unless the game is zero-sum, each pair of sides settles the difference of their totals.
    """
    if table.zero_sum:
        return list(table.totals)
    sides = [side for side in table.sides if side[0] not in table.never_played]
    sign = -1 if table.lowest_wins else 1
    owed: list[Score] = [0] * len(table.seats)
    for side in sides:
        lead = sum(table.totals[side[0]] - table.totals[other[0]] for other in sides)
        for seat in side:
            owed[seat] = Fraction(sign * lead, len(side))
    return owed


def in_cents(totals: Sequence[Score], unit_value: Decimal) -> list[int]:
    """Each is less than a cent from exact, and they still add up to 0.

    All are rounded down, and the cents left over go to those who lost most by that.
    """
    if sum(totals):
        raise ValueError("Only totals that add up to 0 can be settled.")
    exact = _exact_cents(totals, unit_value)
    cents = [floor(amount) for amount in exact]
    by_loss = sorted(range(len(cents)), key=lambda seat: cents[seat] - exact[seat])
    for seat in by_loss[: -sum(cents)]:
        cents[seat] += 1
    return cents


def needs_rounding(totals: Sequence[Score], unit_value: Decimal) -> bool:
    return any(amount.denominator > 1 for amount in _exact_cents(totals, unit_value))


def payments(cents: Sequence[int]) -> list[Payment]:
    """A circle of players who cancel out needs one payment fewer than it has players."""
    owed = {seat: amount for seat, amount in enumerate(cents) if amount}
    circles = _circles(owed) if len(owed) <= MOST_SEARCHED else [owed]
    return sorted(payment for circle in circles for payment in _within(circle))


def _exact_cents(totals: Sequence[Score], unit_value: Decimal) -> list[Fraction]:
    return [total * Fraction(unit_value) * 100 for total in totals]


def _circles(owed: Mapping[int, int]) -> Iterator[dict[int, int]]:
    """As many as there can be. A set of players is a number with a bit for each."""
    seats = {1 << place: seat for place, seat in enumerate(owed)}
    sums, most = [0], [0]
    for players in range(1, 1 << len(seats)):
        first = players & -players
        sums.append(sums[players ^ first] + owed[seats[first]])
        most.append(max(most[players ^ bit] for bit in seats if players & bit) + (not sums[-1]))

    left, circle = len(sums) - 1, {}
    while left:
        taken = max((bit for bit in seats if left & bit), key=lambda bit: most[left ^ bit])
        left ^= taken
        circle[seats[taken]] = owed[seats[taken]]
        if not sums[left]:
            yield circle
            circle = {}


def _within(circle: Mapping[int, int]) -> Iterator[Payment]:
    """The one deepest in debt pays the one who is owed most, until all are even."""
    owed = dict(circle)
    while any(owed.values()):
        payer, payee = min(owed, key=owed.__getitem__), max(owed, key=owed.__getitem__)
        cents = min(-owed[payer], owed[payee])
        owed[payer] += cents
        owed[payee] -= cents
        yield Payment(payer, payee, cents)
