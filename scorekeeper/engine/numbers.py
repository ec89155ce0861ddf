"""Scores: whole numbers, or exact halves where a game has them."""

from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction

Score = int | Fraction

MAX_AMOUNT = 1_000_000


def as_json(score: Score) -> int | float:
    """A half is exact as a float, and a whole number stays whole."""
    return int(score) if score.denominator == 1 else float(score)


def rounded(number: Score | float, places: int) -> Decimal:
    """As taught at school, where Python's `round` and Babel would make 1.2 of 1.25."""
    exact = Decimal(str(float(number)))  # the shortest text undoes the float's error, as in 1.005
    return exact.quantize(Decimal(10) ** -places, ROUND_HALF_UP) or Decimal(0)  # never −0


def in_halves(score: Score) -> str:
    """As players write it: ½, 1, 9½."""
    if score < 0:
        return "−" + in_halves(-score)
    whole, half = divmod(score, 1)
    return f"{whole or ''}½" if half else str(whole)
