"""Reading a number, or a sum, as people type it."""

import re
from fractions import Fraction

from scorekeeper.engine.entry import NOT_A_HALF, TOO_LARGE
from scorekeeper.engine.numbers import MAX_AMOUNT, Score
from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.text import _

_NUMBER = re.compile(r"(?P<sign>[-+−]?) ?(?P<whole>[0-9]*)(?P<part>[.,][0-9]+| ?½| 1/2)?")
_HALF = re.compile(r"[.,]50?| ?½| 1/2")
_BEFORE_A_SIGN = re.compile(r"(?=[-+−])")
_MAX_TERMS = 50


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
    if len(terms) > _MAX_TERMS:
        raise Refusal(_("A sum can have at most %(limit)s numbers.", limit=_MAX_TERMS))
    if any(term in ("+", "-", "−") for term in terms):
        raise Refusal(_("Each + or − needs a number after it, as in 10+5−2."))
    total = sum(read_number(term) for term in terms)
    if not -MAX_AMOUNT <= total <= MAX_AMOUNT:
        raise Refusal(TOO_LARGE)
    return total
