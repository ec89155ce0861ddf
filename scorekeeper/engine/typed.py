"""Reading a number, a sum, a money value or a date, as people type it."""

import datetime as dt
import re
from decimal import Decimal
from fractions import Fraction
from math import prod

from scorekeeper.engine.entry import NOT_A_HALF, TOO_LARGE
from scorekeeper.engine.numbers import MAX_AMOUNT, Score
from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.text import _

_NUMBER = re.compile(r"(?P<sign>[-+−]?) ?(?P<whole>[0-9]*)(?P<part>[.,][0-9]+| ?½| 1/2)?")
_HALF = re.compile(r"[.,]50?| ?½| 1/2")
_BEFORE_A_SIGN = re.compile(r"(?=[-+−])")
_TIMES = re.compile("[×*xX]")
_MAX_NUMBERS = 50

MAX_VALUE = 10_000
MAX_DECIMALS = 4

_AMOUNT = re.compile(r"[-+−]?[0-9]*[.,]?[0-9]+")
_LIKE_THOUSANDS = re.compile(r"\+?[1-9][0-9]{0,2}[.,][0-9]{2}0")

_YEARS = range(1900, 3000)
"""A date box takes a year typed as 26 for the year 0026."""


def read_number(typed: str, *, halves: bool = False) -> Score:
    found = _NUMBER.fullmatch(typed.strip())
    if not found or not (found["whole"] or found["part"]):
        raise Refusal(_("That is not a number. Use digits, such as 12."))
    digits, part = found["whole"].lstrip("0") or "0", found["part"]
    if len(digits) > len(str(MAX_AMOUNT)) or int(digits) > MAX_AMOUNT:
        raise Refusal(TOO_LARGE)
    size: Score = int(digits)
    if part and not halves:
        raise Refusal(_("Enter a whole number, with no point or comma."))
    if part and _HALF.fullmatch(part):
        size += Fraction(1, 2)
    elif part and part[1:] != "0":
        raise Refusal(NOT_A_HALF)
    return -size if found["sign"] in ("-", "−") else size


def terms_of(typed: str) -> list[str]:
    """Each with its sign: "10 + 5-2" gives "10", "+ 5" and "-2"."""
    return [" ".join(term.split()) for term in _BEFORE_A_SIGN.split(typed.strip()) if term]


def add_up(terms: list[str]) -> Score:
    """Whole numbers only. The limit on an amount holds for each of them, and for the sum."""
    products = [_TIMES.split(term) for term in terms]
    if sum(map(len, products)) > _MAX_NUMBERS:
        raise Refusal(_("A sum can have at most %(limit)s numbers.", limit=_MAX_NUMBERS))
    if any(term in ("+", "-", "−") for term in terms):
        raise Refusal(_("Each + or − needs a number after it, as in 10+5−2."))
    if not all(factor.strip(" +-−") for factors in products for factor in factors):
        raise Refusal(_("Each × needs a number on both sides, as in 2×500."))
    total = sum(prod(map(read_number, factors)) for factors in products)
    if not -MAX_AMOUNT <= total <= MAX_AMOUNT:
        raise Refusal(TOO_LARGE)
    return total


def read_unit_value(typed: str) -> str:
    """An exact decimal with a point and no spare zeros, or empty for no value."""
    if not typed.strip():
        return ""
    if not 0 < (value := _read_amount(typed)) <= MAX_VALUE:
        raise Refusal(_("Enter more than 0 and at most %(most)s.", most=MAX_VALUE))
    if value != round(value, MAX_DECIMALS):
        raise Refusal(_("Use at most %(most)s decimal places.", most=MAX_DECIMALS))
    return f"{value.normalize():f}"


def read_fee(typed: str) -> str:
    """In whole cents, such as "2.50", or empty for none."""
    if not 0 <= (fee := _read_amount(typed.strip() or "0")) <= MAX_VALUE:
        raise Refusal(_("Enter 0 to %(most)s.", most=MAX_VALUE))
    if fee != round(fee, 2):
        raise Refusal(_("Use at most %(most)s decimal places.", most=2))
    return f"{fee:.2f}" if fee else ""


def _read_amount(typed: str) -> Decimal:
    typed = typed.strip()
    if len(typed) > 20 or not _AMOUNT.fullmatch(typed):
        raise Refusal(_("That is not an amount. Use digits and no currency, such as 0.05."))
    if _LIKE_THOUSANDS.fullmatch(typed):
        raise Refusal(_("That could mean thousands. Leave out the separator or the last 0."))
    return Decimal(typed.replace(",", ".").replace("−", "-"))


def read_date(typed: str, field: str | None = None) -> dt.date:
    try:
        date = dt.date.fromisoformat(typed.strip())
    except ValueError:
        raise Refusal(_("Enter a date that exists, written like 2026-12-24."), field) from None
    if date.year not in _YEARS:
        first, last = str(_YEARS[0]), str(_YEARS[-1])
        reason = _("The year must be from %(first)s to %(last)s.", first=first, last=last)
        raise Refusal(reason, field)
    return date
