"""Whole numbers, as spreadsheet programs write them. A sum is added up as in a form."""

import re
from decimal import Decimal
from functools import lru_cache

from scorekeeper.engine.entry import TOO_LARGE
from scorekeeper.engine.numbers import MAX_AMOUNT
from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.text import _
from scorekeeper.engine.typed import add_up, terms_of
from scorekeeper.exchange.files import quoted
from scorekeeper.exchange.spreadsheets.dates import is_date

ABSENT = frozenset({"", "-", "–", "—", "−", "'-"})

_LONGEST = 400
_PLAIN_SIGNS = str.maketrans("−–—\u2010\u2011’\u00a0\u202f\u2009", "-----'   ")
_DECIMAL = r"[0-9]+(?:[.,][0-9]*)?(?:[eE][-+]?[0-9]{1,3})?|[.,][0-9]+"
_GROUPED = r"[1-9][0-9]{0,2}(?P<mark>[., '])[0-9]{3}(?:(?P=mark)[0-9]{3})*"
_TERM = re.compile(
    rf"(?P<sign>[-+]?) ?(?:(?P<grouped>{_GROUPED})(?!(?P=mark))(?P<part>[.,][0-9]+)?"
    rf"|(?P<decimal>{_DECIMAL}))"
)


@lru_cache(maxsize=8192)
def read_score(cell: str, thousands: str | None) -> int | None:
    """`None` for someone who is absent. `thousands` is the mark that groups digits, if known."""
    if cell in ABSENT:
        return None
    if not (terms := _terms(cell)):
        if cell.startswith("="):
            raise Refusal(_("This formula has no stored value. Open the file and save it again."))
        raise Refusal(_("“%(cell)s” is not a number.", cell=quoted(cell)))
    values = [_value(term, thousands) for term in terms]
    if max(map(abs, values)) > MAX_AMOUNT:
        raise Refusal(TOO_LARGE)
    if any(value % 1 for value in values):
        raise Refusal(_("“%(cell)s” is not a whole number.", cell=quoted(cell)), "fraction")
    return int(add_up([str(int(value)) for value in values]))


@lru_cache(maxsize=8192)
def is_number(cell: str) -> bool:
    return bool(_terms(cell))


def thousands_mark(cells: set[str], separator: str | None, *, has_total: bool) -> str | None:
    """For 1.250 or 1,250: from the other numbers, a total row, or the separator, in that order."""
    terms = [term for cell in cells if cell.strip("0") for term in _terms(cell)]
    marks = {term["mark"] for term in terms if _is_doubtful(term)}
    others = [term for term in terms if not _is_doubtful(term)]
    # Both 1.000.000 and 10,0 show that digits are grouped with points.
    decimals = "".join(term["decimal"] or term["part"] or "" for term in others)
    implied = {term["mark"] for term in others} & {".", ","}
    implied |= {mark for mark, decimal in (".,", ",.") if decimal in decimals}
    # Beside numbers without a mark, only one reading can add up to the total, which is checked.
    # Programs separate with semicolons where the comma is the decimal mark.
    usual = marks if has_total and others else marks & {{";": ".", ",": ","}.get(separator or "")}
    found = implied or (usual if len(marks) == 1 else set())
    return found.pop() if len(found) == 1 else None


def _terms(cell: str) -> list[re.Match[str]]:
    """The numbers of a sum; none if anything else is in the cell."""
    if len(cell) > _LONGEST or is_date(cell):
        return []
    text = cell.translate(_PLAIN_SIGNS).removeprefix("'").removeprefix("=")
    if negative := re.fullmatch(r"\(([0-9., ']+)\)|([0-9., ']+)-", text):  # as in accounts
        text = f"-{negative[1] or negative[2]}"
    terms = [whole] if (whole := _TERM.fullmatch(text)) else [*map(_TERM.fullmatch, terms_of(text))]
    return [term for term in terms if term] if all(terms) else []


def _is_doubtful(term: re.Match[str]) -> bool:
    mark = term["mark"]
    return mark in (".", ",") and not term["part"] and term["grouped"].count(mark) == 1


def _value(term: re.Match[str], thousands: str | None) -> Decimal:
    if _is_doubtful(term) and not thousands:
        reason = _(
            "“%(cell)s” could be %(number)s, or have decimals. Say how thousands are written.",
            cell=term["grouped"],
            number=term["grouped"].replace(term["mark"], ""),
        )
        raise Refusal(reason, "thousands")
    if term["decimal"] or (_is_doubtful(term) and term["mark"] != thousands):
        digits = term["decimal"] or term["grouped"]
    else:
        digits = term["grouped"].replace(term["mark"], "") + (term["part"] or "")
    return Decimal(term["sign"] + digits.replace(",", "."))
