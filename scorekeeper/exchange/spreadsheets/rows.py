"""Telling a tab's rows of scores from its totals, and which session each belongs to."""

import datetime as dt
from collections.abc import Iterator
from itertools import product

from scorekeeper.engine.names import MAX_NAME
from scorekeeper.engine.text import _
from scorekeeper.exchange.files import quoted
from scorekeeper.exchange.spreadsheets.cells import Cells
from scorekeeper.exchange.spreadsheets.found import Line
from scorekeeper.exchange.spreadsheets.headings import Heading, heading_of
from scorekeeper.exchange.spreadsheets.layout import FIGURES, Column, kind_of
from scorekeeper.exchange.spreadsheets.mapping import EVERY_SUM, Mapping, Role
from scorekeeper.exchange.spreadsheets.numbers import ABSENT, is_number
from scorekeeper.exchange.spreadsheets.tabs import Row
from scorekeeper.sessions.session import MAX_TITLE

Key = tuple[dt.date | None, tuple[str, ...]]
"""What a session's rows share: a date, and their cells in the columns of `KEYS`."""

KEYS = (Role.SESSION, Role.TITLE, Role.GAME)

_EVERYONE = ""
_Sums = dict[str, tuple[int, int]]
"""For each player, and for `_EVERYONE`: how many rows they have, and what those come to."""

NOT_SCORES = _("These are no scores, and are left out.")
_LIKE_A_TOTAL = _("These numbers equal the sums of those before them. Are they totals, or scores?")


class Rows:
    def __init__(self, cells: Cells, mapping: Mapping, players: dict[str, Column]) -> None:
        """`players` is empty where each has a row."""
        layout = self._layout = cells.layout
        self._cells, self._mapping, self._players = cells, mapping, players
        self._names, self._keyed = layout.having(Role.NAMES), layout.having(*KEYS)
        self._scores = layout.having(Role.PLAYER, Role.POINTS)
        self._dates, self._rounds = layout.having(Role.DATE)[:1], layout.having(Role.ROUND)[:1]
        counters = layout.having(Role.DATE, Role.ROUND, Role.SESSION)
        self._counters = [column for column in counters if column.has_figures]
        self._labelled = [column for column in layout.columns if column.holds["summary"]]
        self._key: Key = None, ("",) * len(self._keyed)
        self._sums: tuple[_Sums, _Sums, _Sums] = {}, {}, {}
        self._since_total, self._in_tab, self._in_session = self._sums
        self._lacks_a_counter, self._taken_for_total = False, 0

    def __iter__(self) -> Iterator[tuple[Key, Line]]:
        for row in self._layout.body:
            is_kept = self._layout.tab.is_named(row[0], self._mapping.keep_rows)
            is_counted = any(column.counts(column.cell(row)) for column in self._counters)
            if not is_kept and (label := self._label(row, is_counted=is_counted)):
                self._pass_over(row, is_total=label is Heading.TOTAL)
            elif all(column.cell(row) in ABSENT for column in self._scores):
                self._follow_key(row, ("date",))  # it may stand on a row of its own
            else:
                self._follow_key(row, FIGURES)
                scores = self._read_scores(row)
                if is_kept or not self._is_a_total(row, scores, is_counted=is_counted):
                    self._lacks_a_counter |= not is_counted
                    yield self._key, self._counted(row, scores)
        if self._taken_for_total and self._lacks_a_counter:
            raise self._layout.question(_LIKE_A_TOTAL, "sum", self._taken_for_total)

    def _label(self, row: Row, *, is_counted: bool) -> Heading | None:
        """What a row of totals, averages or the like is labelled as."""
        for column in self._labelled:
            if kind_of(cell := column.cell(row)) != "summary" or cell in self._in_tab:
                continue
            if column in self._names and heading_of(cell) is not Heading.TOTAL:
                raise self._layout.question(_("Is this a player?"), "row", row[0], column)
            is_first = not column.heading and column.index < max(1, self._scores[0].index)
            is_plain = heading_of(cell) is Heading.TOTAL and cell.isalpha()
            replaces_a_key = column.role in (Role.DATE, Role.ROUND, Role.SESSION, Role.NAMES)
            if replaces_a_key or ((is_first or is_plain) and not is_counted):
                return heading_of(cell)
        return None

    def _follow_key(self, row: Row, kinds: tuple[str, ...]) -> None:
        """A blank has the value above it, as under a merged cell, unless one to its left is new."""
        dated = (self._cells.date(row, c) for c in self._dates if kind_of(c.cell(row)) in kinds)
        date, filled = next(dated, self._key[0]), []
        is_new = date != self._key[0]
        for column, above in zip(self._keyed, self._key[1], strict=True):
            limit = MAX_NAME if column.role is Role.GAME else MAX_TITLE
            cell = self._cells.text(row, column, limit)
            is_word = column in self._counters and not column.counts(cell)
            filled.append(cell if (cell and not is_word) or is_new else above)
            is_new = is_new or filled[-1] != above
        if is_new or any(column.cell(row) == "1" for column in self._rounds):
            self._key = date, tuple(filled)
            self._in_session.clear()

    def _read_scores(self, row: Row, name: str | None = None) -> dict[str, int]:
        if not self._players:
            name = self._cells.name(row, self._names[0]) if name is None else name
            return {name: sum(self._cells.score(row, column) or 0 for column in self._scores)}
        if all(column.cell(row).isalpha() for column in self._scores):
            reason = _("This looks like another header. Give it a tab or a file of its own.")
            raise self._layout.question(reason, "file", row[0])
        return self._cells.scores(row, self._players)

    def _is_a_total(self, row: Row, scores: dict[str, int], *, is_counted: bool) -> bool:
        """One that equals the sums is, if it lacks the date or number that all others have."""
        may_be = (self._players or not is_counted) and self._mapping.rows != "totals"
        if may_be and any(scores.values()) and any(self._equal(scores, s) for s in self._sums):
            if self._counters and not (is_counted or self._lacks_a_counter):
                self._taken_for_total = row[0]
                self._pass_over(row, is_total=False)
                self._since_total.clear()
                return True
            if EVERY_SUM not in self._mapping.keep_rows:
                raise self._layout.question(_LIKE_A_TOTAL, "sum", row[0])
        for column in self._counters:
            if (cell := column.cell(row)) not in ABSENT and not column.counts(cell):
                reason = _("“%(cell)s” is no date or number. Are these scores?", cell=quoted(cell))
                raise self._layout.question(reason, "row", row[0], column)
        return False

    def _equal(self, scores: dict[str, int], sums: _Sums) -> bool:
        if sums.get(_EVERYONE if self._players else next(iter(scores)), (0, 0))[0] < 2:
            return False
        return all(scores.get(n, 0) == sums.get(n, (0, 0))[1] for n in self._players or scores)

    def _counted(self, row: Row, scores: dict[str, int]) -> Line:
        if self._dates and not (self._key[0] or self._mapping.date):
            raise self._layout.question(_("The date is missing."), "date", row[0], self._dates[0])
        for sums, name in product(self._sums, (*scores, _EVERYONE)):
            rows, total = (0, 0) if self._mapping.rows == "totals" else sums.get(name, (0, 0))
            sums[name] = rows + 1, total + (scores[name] if name else sum(scores.values()))
        label = "".join(column.cell(row) for column in self._rounds)
        return Line(row[0], scores, label.removesuffix("."))

    def _pass_over(self, row: Row, *, is_total: bool) -> None:
        """A total is checked. Where each player has a row, it may be one's or everyone's."""
        self._layout.passed.add(row[0])
        figures = row[0], tuple(cell if is_number(cell) else "" for cell in row[1])
        if not (is_total and self._in_tab and any(each.cell(figures) for each in self._scores)):
            self._cells.note(NOT_SCORES, row[0])
            return
        named = (c for c in self._names if c.cell(row) and kind_of(c.cell(row)) != "summary")
        name = next((self._cells.name(row, column) for column in named), _EVERYONE)
        for whose, total in self._read_scores(figures, name).items():
            if total not in (added := [sums.get(whose, (0, 0))[1] for sums in self._sums]):
                column = self._players.get(whose, self._scores[0])
                raise self._cells.wrong_total(row, column, total, added[0])
        for whose in [name] if name else [*self._since_total]:
            self._since_total.pop(whose, None)
