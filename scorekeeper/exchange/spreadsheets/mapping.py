"""What the user says about a spreadsheet, by flag or in the preview."""

import csv
import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum

ROWS = ("changes", "totals", "results")
TOTALS = ("restart", "continue")
DATES = ("day-first", "month-first")
THOUSANDS = {"point": ".", "comma": ","}

EVERY_SUM = "all"
"""Among `keep_rows`, it keeps each row that only happens to equal the sum of those above it."""


class Role(StrEnum):
    """What a column is taken for."""

    PLAYER = "player"
    NAMES = "names"
    POINTS = "points"
    """Of the player whom the row names."""
    DATE = "date"
    ROUND = "round"
    SESSION = "session"
    TITLE = "title"
    GAME = "game"
    LEFT_OUT = "left-out"


@dataclass(frozen=True)
class Mapping:
    """What is left empty comes from the file, or else raises a `Question` that names it."""

    rows: str | None = None
    roles: dict[str, Role] = field(default_factory=dict)
    """By `Column.key`. Unlike the next three, it says nothing about the other columns."""
    players: tuple[str, ...] = ()
    player_column: str | None = None
    points_columns: tuple[str, ...] = ()
    transpose: bool = False
    header_row: int | None = None
    skip_rows: Sequence[str] = ()
    keep_rows: Sequence[str] = ()
    """These two as `Tab.row_key` writes them."""
    zero_is_absent: bool = False
    totals: str | None = None
    date: dt.date | None = None
    dates: str | None = None
    thousands: str | None = None
    encoding: str | None = None
    tabs: Sequence[str] = ()
    game: str | None = None
    variant: str | None = None
    lowest_wins: bool | None = None


def names_in(typed: str) -> tuple[str, ...]:
    """With commas between them. One that has a comma is in double quotes."""
    listed = next(csv.reader([" ".join(typed.split())], skipinitialspace=True))
    return tuple(filter(None, map(str.strip, listed)))
