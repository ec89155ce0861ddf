"""What each seat has won or lost, in points and in whole cents."""

from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from math import floor

from scorekeeper.engine.game import AnyTable
from scorekeeper.engine.kitty import Kitty
from scorekeeper.engine.numbers import Score
from scorekeeper.engine.sheet import Sheet


def cents_owed(sheet: Sheet, unit_value: str, kitty: Kitty | None) -> list[int] | None:
    """`None` while nothing is worth money, or the totals are not ones to pay by."""
    if not sheet.game.has_points or sheet.uncounted or sheet.standings.pot:
        return None
    if kitty and (unit_value or kitty.fee):
        return [-cents for cents in kitty.cents(sheet.table, unit_value)]
    return in_cents(balances(sheet.table), Decimal(unit_value)) if unit_value else None


def balances(table: AnyTable) -> list[Score]:
    """The points that each seat is owed, or owes if negative.

    Unless the game is zero-sum, each pair of sides settles the difference of their totals.
    """
    if table.zero_sum:
        return list(table.totals)
    totals = table.settling_totals
    owed: list[Score] = [0] * len(table.seats)
    for side, total in totals.items():
        lead = sum(total - other for other in totals.values())
        for seat in side:
            owed[seat] = Fraction(lead, len(side))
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


def _exact_cents(totals: Sequence[Score], unit_value: Decimal) -> list[Fraction]:
    return [total * Fraction(unit_value) * 100 for total in totals]
