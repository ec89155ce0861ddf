"""Reading a tab's cells in the way that its file writes numbers and dates."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass, field

from scorekeeper.engine.names import clean_line, clean_name
from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.text import Text, _
from scorekeeper.exchange.files import quoted
from scorekeeper.exchange.spreadsheets import dates, numbers
from scorekeeper.exchange.spreadsheets.columns import Column
from scorekeeper.exchange.spreadsheets.layout import Layout
from scorekeeper.exchange.spreadsheets.mapping import Role
from scorekeeper.exchange.spreadsheets.tabs import Question, Row, unguarded

_HALF_POINTS = _("Half points can’t come in from a spreadsheet. Import the session file instead.")


def date_order(layouts: Sequence[Layout]) -> str | None:
    """Dates that imply both orders leave it open."""
    cells = [cell for each in layouts for c in each.having(Role.DATE) for cell in c.distinct]
    found = set(map(dates.implied_order, [*cells, *(each.tab.name for each in layouts)])) - {None}
    return found.pop() if len(found) == 1 else None


def thousands_mark(layout: Layout) -> str | None:
    """From the other numbers, a total row, or the separator, in that order."""
    cells = {cell for each in layout.having(Role.PLAYER, Role.POINTS) for cell in each.distinct}
    if implied := set(map(numbers.implied_thousands, cells)) - {None}:
        return implied.pop() if len(implied) == 1 else None
    doubts = {numbers.doubtful_mark(cell) for cell in cells if cell.strip("0")}
    if len(marks := doubts - {None}) != 1:
        return None
    # Beside numbers without a mark, only one reading can add up to the total, which is checked.
    if None in doubts and any(each.has_total for each in layout.columns):
        return marks.pop()
    # Programs separate with semicolons where the comma is the decimal mark.
    usual = {";": ".", ",": ","}.get(layout.tab.separator or "")
    return usual if usual in marks else None


@dataclass
class Cells:
    """Its questions and notes name the tab, the row and the column."""

    layout: Layout
    thousands: str | None
    order: str | None
    notes: dict[str, Text] = field(default_factory=dict)
    """What was passed over, or read in one of several ways: the first case of each kind."""

    def score(self, row: Row, column: Column) -> int | None:
        try:
            return numbers.read_score(column.cell(row), self.thousands)
        except Refusal as refusal:
            raise self._question(refusal, row, column) from None

    def date(self, row: Row, column: Column) -> dt.date:
        try:
            date = dates.read_date(cell := column.cell(row), self.order, self.layout.tab.epoch)
        except Refusal as refusal:
            raise self._question(refusal, row, column) from None
        if cell[:5].isdigit():
            self.note(_("“%(cell)s” is read as %(value)s.", cell=quoted(cell), value=date), row[0])
        return date

    def date_of_tab(self) -> dt.date | None:
        tab = self.layout.tab
        try:
            return (
                dates.read_date(tab.name, self.order, tab.epoch)
                if dates.is_date(tab.name)
                else None
            )
        except Refusal as refusal:
            if refusal.field == "dates":
                raise self.layout.question(refusal.reason, "dates", 0) from None
            return None  # it only looks like one

    def text(self, row: Row, column: Column, limit: int | None = None) -> str:
        """Without a `limit`, a player's name."""
        cell = unguarded(column.cell(row))
        try:
            return clean_line(cell, limit, "skip") if limit else clean_name(cell, "skip")
        except Refusal as refusal:
            raise self._question(refusal, row, column) from None

    def note(self, words: Text, row: int = 0) -> None:
        self.notes.setdefault(words.message, self.layout.tab.at(words, row))

    def wrong_total(self, row: Row, column: Column, stated: int, added: int) -> Question:
        reason = _(
            "The total is %(stated)s, but the scores make %(added)s.", stated=stated, added=added
        )
        return self.layout.question(reason, "skip", row[0], column)

    def _question(self, refusal: Refusal, row: Row, column: Column) -> Question:
        if refusal.field == "fraction" and self.layout.is_own:
            refusal = Refusal(_HALF_POINTS, "file")
        field = "skip" if refusal.field in (None, "fraction") else str(refusal.field)
        return self.layout.question(refusal.reason, field, row[0], column)
