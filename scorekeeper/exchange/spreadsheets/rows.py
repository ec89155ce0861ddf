"""Telling a tab's rows of scores from its totals, and which session each belongs to."""

import datetime as dt
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from scorekeeper.engine.names import folded
from scorekeeper.engine.text import _
from scorekeeper.exchange.files import quoted
from scorekeeper.exchange.spreadsheets.cells import Cells
from scorekeeper.exchange.spreadsheets.columns import Column, kind_of
from scorekeeper.exchange.spreadsheets.found import Line
from scorekeeper.exchange.spreadsheets.headings import Heading, heading_of
from scorekeeper.exchange.spreadsheets.layout import is_named
from scorekeeper.exchange.spreadsheets.mapping import EVERY_SUM, Mapping, Role
from scorekeeper.exchange.spreadsheets.numbers import ABSENT
from scorekeeper.exchange.spreadsheets.tabs import Row

_FIGURES = ("number", "date")
_LIKE_A_TOTAL = _("This row equals the sum of those above it. Is it a total, or scores?")


class Key(NamedTuple):
    """Rows of one session have the same."""

    date: dt.date | None
    cells: tuple[str, ...]
    """In the columns of sessions, titles and games."""


class _Mark(NamedTuple):
    """A place that a total may count from: how many rows were above it, and their sums."""

    rows: int
    sums: Counter[str]


class Rows:
    def __init__(self, cells: Cells, mapping: Mapping, players: dict[str, Column]) -> None:
        """`players` is empty where each has a row."""
        layout = self._layout = cells.layout
        self._cells, self._mapping, self._players = cells, mapping, players
        self._names, self._points = layout.having(Role.NAMES), layout.having(Role.POINTS)
        self._scores = [*players.values()] or self._points
        self._dates, self._rounds = layout.having(Role.DATE)[:1], layout.having(Role.ROUND)[:1]
        self._keyed = layout.having(Role.SESSION, Role.TITLE, Role.GAME)
        counters = layout.having(Role.DATE, Role.ROUND, Role.SESSION)
        self._counters = [column for column in counters if column.has_figures]
        self._labelled = [column for column in layout.columns if column.holds["summary"]]
        self._key = Key(None if self._dates else cells.date_of_tab(), ("",) * len(self._keyed))
        self._spellings: dict[str, str] = {}
        self._count, self._sums, self._latest = 0, Counter[str](), dict[str, int]()
        self._top = self._at_total = self._at_session = _Mark(0, Counter())
        self._lacks_a_counter, self._taken_for_total = False, 0

    def __iter__(self) -> Iterator[tuple[Key, Line]]:
        for row in self._layout.body:
            is_kept = bool(self._mapping.keep_rows) and self._is_kept(row)
            if (label := self._labelled and not is_kept and self._label(row)) is Heading.TOTAL:
                self._check_total(row)
            elif label:
                self._cells.note(_("This row holds no scores, and is left out."), row[0])
            elif all(column.cell(row) in ABSENT for column in self._scores):
                self._follow_key(row, has_scores=False)  # a date may stand on a row of its own
            elif line := self._line(row, is_kept=is_kept):
                yield self._key, line
        if self._taken_for_total and self._lacks_a_counter:
            raise self._layout.question(_LIKE_A_TOTAL, "sum", self._taken_for_total)

    def _is_kept(self, row: Row) -> bool:
        return is_named(self._layout.tab, row[0], self._mapping.keep_rows)

    def _is_counted(self, row: Row) -> bool:
        """It has a date or a number."""
        return any(kind_of(column.cell(row)) in _FIGURES for column in self._counters)

    def _label(self, row: Row) -> Heading | None:
        """What a row of totals, averages or the like is labelled as."""
        for column in self._labelled:
            if kind_of(cell := column.cell(row)) != "summary":
                continue
            is_first = not column.heading and column.index < max(1, self._scores[0].index)
            is_plain = heading_of(cell) is Heading.TOTAL and cell.isalpha()
            if column.role in (Role.DATE, Role.ROUND, Role.SESSION, Role.NAMES) or (
                (is_first or is_plain) and not self._is_counted(row)
            ):
                return heading_of(cell)
        return None

    def _line(self, row: Row, *, is_kept: bool) -> Line | None:
        scores, is_counted = self._read_scores(row), self._is_counted(row)
        words = [
            c
            for c in self._counters
            if c.cell(row) not in ABSENT and kind_of(c.cell(row)) not in _FIGURES
        ]
        self._follow_key(row, has_scores=True)
        label = self._rounds[0].cell(row).removesuffix(".") if self._rounds else ""
        if label == "1":
            self._at_session = self._mark()
        if not is_kept and self._equals_the_sums(scores):
            if self._counters and not (is_counted or self._lacks_a_counter):
                self._cells.note(_("This row is the sum of those above, and is left out."), row[0])
                self._taken_for_total, self._at_total = row[0], self._mark()
                return None
            if EVERY_SUM not in self._mapping.keep_rows:
                raise self._layout.question(_LIKE_A_TOTAL, "sum", row[0])
        if words and not is_kept:
            reason = _(
                "“%(cell)s” stands where the others have a date or a number. Are these scores?",
                cell=quoted(words[0].cell(row)),
            )
            raise self._layout.question(reason, "row", row[0], words[0])
        if self._dates and not (self._key.date or self._mapping.date):
            raise self._layout.question(_("The date is missing."), "date", row[0], self._dates[0])
        self._count += 1
        self._lacks_a_counter |= not is_counted
        self._sums.update(scores)
        self._latest |= scores
        return Line(row[0], scores, label)

    def _read_scores(self, row: Row) -> dict[str, int]:
        if self._players:
            scores = ((name, self._cells.score(row, each)) for name, each in self._players.items())
            return {name: score for name, score in scores if score is not None}
        return {self._name(row): sum(self._cells.score(row, each) or 0 for each in self._points)}

    def _name(self, row: Row) -> str:
        """The first spelling is kept."""
        name = self._cells.text(row, self._names[0])
        return self._spellings.setdefault(folded(name), name)

    def _follow_key(self, row: Row, *, has_scores: bool) -> None:
        """A blank has the value above it, as under a merged cell, unless one to its left is new."""
        date, cells = self._key
        for column in self._dates:
            kind = kind_of(column.cell(row))
            if kind == "date" or (has_scores and kind == "number"):
                date = self._cells.date(row, column)
        is_new, filled = date != self._key.date, []
        for column, above in zip(self._keyed, cells, strict=True):
            cell = column.cell(row)
            is_word = column in self._counters and kind_of(cell) not in _FIGURES
            filled.append(cell if (cell and not is_word) or is_new else above)
            is_new = is_new or filled[-1] != above
        if is_new:
            self._key, self._at_session = Key(date, tuple(filled)), self._mark()

    def _mark(self) -> _Mark:
        return _Mark(self._count, self._sums.copy()) if self._players else self._top

    def _equals_the_sums(self, scores: dict[str, int]) -> bool:
        if not self._players or self._mapping.rows == "totals" or not any(scores.values()):
            return False
        return any(
            self._count - mark.rows > 1
            and all(scores.get(n, 0) == self._sums[n] - mark.sums[n] for n in self._players)
            for mark in (self._top, self._at_total, self._at_session)
        )

    def _check_total(self, row: Row) -> None:
        """It must agree with the rows above it in its tab, its session, or since the last total."""
        if not self._count:
            self._cells.note(_("This row holds no scores, and is left out."), row[0])
            return
        filled = [
            c for c in self._scores if kind_of(c.cell(row)) == "number" and c.cell(row)[0] != "="
        ]
        if self._players:
            stated = [([name], [c]) for name, c in self._players.items() if c in filled]
        elif kind_of(name := self._names[0].cell(row)) == "summary" or not name:
            stated = [([*self._sums], filled)]
        else:
            stated = [([self._name(row)], filled)]
        marks = self._at_total, self._top, self._at_session
        sums = [{n: self._sums[n] - mark.sums[n] for n in self._sums} for mark in marks]
        for names, columns in stated if filled else ():
            total = sum(self._cells.score(row, column) or 0 for column in columns)
            counts = [self._latest] if self._mapping.rows == "totals" else sums
            added = [sum(each.get(name, 0) for name in names) for each in counts]
            if total not in added:
                raise self._cells.wrong_total(row, columns[0], total, added[0])
        whose = self._players or [name for names, _columns in stated for name in names]
        since = Counter({**self._at_total.sums, **{name: self._sums[name] for name in whose}})
        self._at_total = _Mark(self._count, since)
