"""Dates in a spreadsheet: in figures either way round, or with the month's name."""

import datetime as dt
import re
from collections.abc import Callable, Mapping
from functools import cache, lru_cache
from itertools import product

from babel.dates import get_day_names, get_month_names

from scorekeeper.engine import typed
from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.text import _
from scorekeeper.exchange.files import quoted
from scorekeeper.exchange.spreadsheets.headings import words

_FILLERS = frozenset({"de", "del", "of", "den", "st", "nd", "rd", "th"})
_TIME = re.compile(
    r"(T|,? +)\d\d?:\d\d(:\d\d([.,]\d+)?)? ?([ap]\.?m\.?|Uhr|Z|UTC|[-+][\d:]+)?$", re.I
)
_SUM = re.compile(r"[1-9]\d?-[1-9]\d?-\d\d?")
_SERIAL = re.compile(r"([2-6][0-9]{4})([.,][0-9]+)?")
_LAST_CENTURY_FROM = 69

Parts = tuple[int, int, int]
"""Year, month and day."""


@lru_cache(maxsize=4096)
def read_date(cell: str, order: str | None, epoch: dt.date) -> dt.date:
    if serial := _SERIAL.fullmatch(cell):  # a date cell that has lost its format
        return epoch + dt.timedelta(days=int(serial[1]))
    readings = _readings(re.sub(r"^(\d{4})(\d\d)(\d\d)$", r"\1-\2-\3", cell))
    if order in readings:
        readings = {order: readings[order]}
    if not (found := {date for parts in readings.values() if (date := _existing(parts))}):
        reason = _("“%(cell)s” is not a date here. Write it like 2026-12-24.", cell=quoted(cell))
        raise Refusal(reason)
    if len(found) > 1:
        reason = _(
            "“%(cell)s” could be %(one)s or %(other)s. Say whether the day or the month is first.",
            cell=quoted(cell),
            one=min(found),
            other=max(found),
        )
        raise Refusal(reason, "dates")
    return typed.read_date(found.pop().isoformat())


def is_date(cell: str) -> bool:
    """Outside a column of dates, 10-5-20 is a sum."""
    return len(cell) > 5 and bool(_readings(cell)) and not _SUM.fullmatch(cell)


def is_date_or_sum(cell: str) -> bool:
    return bool(_SUM.fullmatch(cell)) and any(map(_existing, _readings(cell).values()))


def implied_order(cells: set[str]) -> str | None:
    """Dates that imply both orders leave it open."""
    possible = ({order for order, parts in _readings(c).items() if _existing(parts)} for c in cells)
    found = {order for orders in possible if len(orders) == 1 for order in orders if order}
    return found.pop() if len(found) == 1 else None


@lru_cache(maxsize=4096)
def _readings(cell: str) -> dict[str, Parts]:
    if len(cell) > 60 or "+" in (text := _TIME.sub("", cell)) or text.startswith("-"):
        return {}
    figures = re.findall("[0-9]+", text)
    if len(figures) not in (2, 3) or any(len(each) in (3, 5) or len(each) > 5 for each in figures):
        return {}
    names = [word for word in words(re.sub("[0-9]", " ", text)) if word not in _FILLERS]
    days = _named(get_day_names).keys()
    if len(figures) == 2 and names and (month := _named(get_month_names).get(names.pop())):
        day, year = reversed(figures) if len(figures[0]) == 4 else figures
        return {"": (_year(year), month, int(day))} if {*names} <= days else {}
    if len(figures) == 2 or not {*names} <= days or not re.search(r"\d[-./]", text):
        return {}
    first, second, third = map(int, figures)
    if len(figures[0]) == 4:
        return {"": (first, second, third)}
    if len(figures[2]) == 1:
        return {}
    full = _year(figures[2])
    return {"day-first": (full, second, first), "month-first": (full, first, second)}


def _year(figures: str) -> int:
    year = int(figures)
    return year if len(figures) > 2 else year + (1900 if year >= _LAST_CENTURY_FROM else 2000)


def _existing(parts: Parts) -> dt.date | None:
    try:
        return dt.date(*parts)
    except ValueError:
        return None


@cache
def _named(names: Callable[..., Mapping[int, str]]) -> dict[str, int]:
    """Babel's names of the months or the days, in our languages."""
    listed = product(("wide", "abbreviated"), ("en", "de", "es", "it"))
    found = (pair for width, code in listed for pair in names(width, locale=code).items())
    return {words(name)[0]: number for number, name in found} | {"mrz": 3}
