"""A tab's cells as text, places in it as a spreadsheet program names them, and questions."""

import datetime as dt
import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import zip_longest
from string import ascii_uppercase

from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.text import Series, Text, _
from scorekeeper.exchange.files import File

MAX_COLUMNS = 1000

Row = tuple[int, tuple[str, ...]]
"""Its number, from 1, and its trimmed cells up to the last that is filled."""


@dataclass(eq=False)
class Tab:
    """A text file has one."""

    file: File
    name: str
    label: str
    """It tells the tab from the import's others. Empty if there are none."""
    rows: list[Row] = field(default_factory=list)
    """Without the blank ones."""
    separator: str | None = None
    encoding: str = "utf-8"
    epoch: dt.date = dt.date(1899, 12, 30)
    """Day 0 of a date's serial number."""
    hidden: bool = False
    turned: tuple[int, ...] = ()
    """If it is transposed, the row of the file that each column was."""

    def add(self, number: int, cells: list[str]) -> None:
        while cells and not cells[-1]:
            cells.pop()
        if len(cells) > MAX_COLUMNS:
            reason = _("A row can have at most %(limit)s columns.", limit=MAX_COLUMNS)
            raise Refusal(self.at(reason, number))
        if cells:
            self.rows.append((number, tuple(cells)))

    def transposed(self, rows: list[Row]) -> "Tab":
        turned = replace(self, rows=[], turned=tuple(number for number, _cells in rows))
        columns = zip_longest(*(cells for _number, cells in rows[: MAX_COLUMNS + 1]), fillvalue="")
        for number, cells in enumerate(columns, start=1):
            turned.add(number, list(cells))
        turned.digest = self.digest
        return turned

    @cached_property
    def digest(self) -> str:
        cells = [self.name, *(cell for row in self.rows for cell in (*row[1], "\n"))]
        return hashlib.sha256("\0".join(cells).encode(errors="replace")).hexdigest()[:24]

    def row_name(self, number: int) -> str:
        return letters(number - 1) if self.turned else str(number)

    def column_name(self, index: int) -> str:
        return str(self.turned[index]) if self.turned else letters(index)

    def row_key(self, number: int) -> str:
        return f"{self.label}:{self.row_name(number)}".removeprefix(":")

    def is_named(self, number: int, keys: Sequence[str]) -> bool:
        return bool(keys) and (self.row_key(number) in keys or self.row_name(number) in keys)

    def at(self, words: Text, row: int = 0, column: str = "") -> Text:
        down, across = self.row_name(row) if row else "", column
        if self.turned:
            down, across = across, down
        parts = (
            self.name and _("tab “%(name)s”", name=self.label or self.name),
            down and _("row %(number)s", number=down),
            across and _("column %(name)s", name=across),
        )
        if place := tuple(part for part in parts if part):
            words = _("In %(place)s: %(words)s", place=Series(place), words=words)
        is_a_file = self.label and not self.name
        return _("%(name)s: %(cause)s", name=self.label, cause=words) if is_a_file else words


class Question(Refusal):
    """A doubt or a fault in a spreadsheet. Its `field` says which kind of answer settles it."""

    def __init__(
        self, words: Text, field: str, tab: Tab, row: int = 0, column: tuple[int, str] | None = None
    ) -> None:
        """`column` is its index and its label."""
        self.tab, self.row, (self.column, label) = tab, row, column or (-1, "")
        super().__init__(tab.at(words, row, label), field)


def letters(index: int) -> str:
    """A, B, ..., Z, AA."""
    before, last = divmod(index, 26)
    return (letters(before - 1) if before else "") + ascii_uppercase[last]


def unguarded(cell: str) -> str:
    """Without the apostrophe that keeps a spreadsheet from running text as a formula."""
    return cell[1:] if cell.startswith(("'=", "'+", "'-", "'@")) else cell
