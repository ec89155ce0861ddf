"""Reading a tab's cells in the way that its file writes numbers and dates."""

import datetime as dt
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar

from scorekeeper.engine.names import clean_line, clean_name, folded
from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.text import Text, _
from scorekeeper.exchange.files import quoted
from scorekeeper.exchange.spreadsheets import dates, numbers
from scorekeeper.exchange.spreadsheets.layout import Column, Layout
from scorekeeper.exchange.spreadsheets.tabs import Question, Row, unguarded

T = TypeVar("T")

_HALF_POINTS = _("Half points can’t come in from a spreadsheet. Import the session file instead.")


@dataclass
class Cells:
    """Its questions and notes name the tab, the row and the column."""

    layout: Layout
    thousands: str | None
    order: str | None
    notes: dict[str, Text] = field(default_factory=dict)
    """What was passed over, or read in one of several ways: the first case of each kind."""
    _spellings: dict[str, str] = field(default_factory=dict)

    def scores(self, row: Row, columns: dict[str, Column]) -> dict[str, int]:
        """Without those who are absent."""
        read = ((name, self.score(row, column)) for name, column in columns.items())
        return {name: score for name, score in read if score is not None}

    def score(self, row: Row, column: Column) -> int | None:
        return self._read(row, column, numbers.read_score, self.thousands)

    def date(self, row: Row, column: Column) -> dt.date:
        date = self._read(row, column, dates.read_date, self.order, self.layout.tab.epoch)
        if (cell := column.cell(row))[:5].isdigit():
            self.note(_("“%(cell)s” is read as %(value)s.", cell=quoted(cell), value=date), row[0])
        return date

    def date_of_tab(self) -> dt.date | None:
        if not dates.is_date((tab := self.layout.tab).name):
            return None
        try:
            return dates.read_date(tab.name, self.order, tab.epoch)
        except Refusal as refusal:  # unless it only looks like one
            if refusal.field == "dates":
                raise self.layout.question(refusal.reason, "dates", 0) from None
        return None

    def name(self, row: Row, column: Column) -> str:
        """In its first spelling."""
        name = self._read(row, column, clean_name, "skip")
        return self._spellings.setdefault(folded(name), name)

    def text(self, row: Row, column: Column, limit: int) -> str:
        return self._read(row, column, clean_line, limit, "skip")

    def note(self, words: Text, row: int = 0) -> None:
        self.notes.setdefault(words.message, self.layout.tab.at(words, row))

    def wrong_total(self, row: Row, column: Column | None, stated: int, added: int) -> Question:
        reason = _(
            "The total is %(stated)s, but the scores make %(added)s.", stated=stated, added=added
        )
        return self.layout.question(reason, "skip", row[0], column)

    def _read(self, row: Row, column: Column, read: Callable[..., T], *how: Any) -> T:
        try:
            return read(unguarded(column.cell(row)), *how)
        except Refusal as refusal:
            if refusal.field == "fraction" and self.layout.is_own:
                raise self.layout.question(_HALF_POINTS, "file", row[0], column) from None
            field = refusal.field if refusal.field in ("dates", "thousands") else "skip"
            raise self.layout.question(refusal.reason, field, row[0], column) from None
