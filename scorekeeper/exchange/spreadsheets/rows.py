"""Telling a tab's rows of scores from its totals, and which session each belongs to."""

import datetime as dt
from collections import Counter
from collections.abc import Iterator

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

_EVERYONE, _ROWS = "", "\n"
"""Keys of the sums, which no name can be."""
_LIKE_A_TOTAL = _("This row equals the sum of those above it. Is it a total, or scores?")


class Rows:
    def __init__(self, cells: Cells, mapping: Mapping, players: dict[str, Column]) -> None:
        """`players` is empty where each has a row."""
        layout = self._layout = cells.layout
        self._cells, self._mapping, self._players = cells, mapping, players
        self._names, self._scores = (
            layout.having(Role.NAMES),
            layout.having(Role.PLAYER, Role.POINTS),
        )
        self._dates, self._rounds = layout.having(Role.DATE)[:1], layout.having(Role.ROUND)[:1]
        self._keyed, counters = (
            layout.having(*KEYS),
            layout.having(Role.DATE, Role.ROUND, Role.SESSION),
        )
        self._counters = [column for column in counters if column.has_figures]
        self._labelled = [column for column in layout.columns if column.holds["summary"]]
        self._key: Key = None, ("",) * len(self._keyed)
        # A total may count from the last one, from the top of the tab, or from that of the session.
        self._sums = self._since_total, self._in_tab, self._in_session = [
            Counter[str]() for _ in "123"
        ]
        self._lacks_a_counter, self._taken_for_total = False, 0

    def __iter__(self) -> Iterator[tuple[Key, Line]]:
        for row in self._layout.body:
            is_kept = self._layout.tab.is_named(row[0], self._mapping.keep_rows)
            kinds = {column: kind_of(column.cell(row)) for column in self._counters}
            is_counted = any(kind in FIGURES for kind in kinds.values())
            label = None if is_kept else self._label(row, is_counted=is_counted)
            if label is Heading.TOTAL and self._in_tab:
                self._check_total(row)
            elif label:
                self._cells.note(_("This row holds no scores, and is left out."), row[0])
            elif all(column.cell(row) in ABSENT for column in self._scores):
                self._follow_key(row, ("date",))  # it may stand on a row of its own
            else:
                self._follow_key(row, FIGURES)
                scores = self._read_scores(row)
                if is_kept or not self._is_a_total(row, scores, kinds, is_counted=is_counted):
                    self._lacks_a_counter |= not is_counted
                    yield self._key, self._counted(row, scores)
        if self._taken_for_total and self._lacks_a_counter:
            raise self._layout.question(_LIKE_A_TOTAL, "sum", self._taken_for_total)

    def _label(self, row: Row, *, is_counted: bool) -> Heading | None:
        """What a row of totals, averages or the like is labelled as."""
        for column in self._labelled:
            if kind_of(cell := column.cell(row)) == "summary":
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
            cell = self._cells.text(
                row, column, MAX_NAME if column.role is Role.GAME else MAX_TITLE
            )
            is_word = column in self._counters and kind_of(cell) not in FIGURES
            filled.append(cell if (cell and not is_word) or is_new else above)
            is_new = is_new or filled[-1] != above
        if is_new or any(column.cell(row) == "1" for column in self._rounds):
            self._key = date, tuple(filled)
            self._in_session.clear()

    def _read_scores(self, row: Row, name: str | None = None) -> dict[str, int]:
        if self._players:
            return self._cells.scores(row, self._players)
        name = self._cells.name(row, self._names[0]) if name is None else name
        return {name: sum(self._cells.score(row, column) or 0 for column in self._scores)}

    def _is_a_total(
        self, row: Row, scores: dict[str, int], kinds: dict[Column, str], *, is_counted: bool
    ) -> bool:
        """One that equals the sums is, if it lacks the date or number that all others have."""
        may_be = self._players and self._mapping.rows != "totals" and any(scores.values())
        scopes = (sums for sums in self._sums if may_be and sums[_ROWS] > 1)
        if any(all(scores.get(name, 0) == sums[name] for name in self._players) for sums in scopes):
            if self._counters and not (is_counted or self._lacks_a_counter):
                self._cells.note(_("This row is the sum of those above, and is left out."), row[0])
                self._taken_for_total = row[0]
                self._since_total.clear()
                return True
            if EVERY_SUM not in self._mapping.keep_rows:
                raise self._layout.question(_LIKE_A_TOTAL, "sum", row[0])
        for column, kind in kinds.items():
            if kind not in FIGURES and column.cell(row) not in ABSENT:
                reason = _(
                    "“%(cell)s” stands where the others have a date or a number. Are these scores?",
                    cell=quoted(column.cell(row)),
                )
                raise self._layout.question(reason, "row", row[0], column)
        return False

    def _counted(self, row: Row, scores: dict[str, int]) -> Line:
        if self._dates and not (self._key[0] or self._mapping.date):
            raise self._layout.question(_("The date is missing."), "date", row[0], self._dates[0])
        adds_up = self._mapping.rows != "totals"
        for sums in self._sums:
            for name, score in (*scores.items(), (_EVERYONE, sum(scores.values())), (_ROWS, 1)):
                sums[name] = score + sums.get(name, 0) * adds_up
        return Line(
            row[0], scores, self._rounds[0].cell(row).removesuffix(".") if self._rounds else ""
        )

    def _check_total(self, row: Row) -> None:
        """Where each player has a row, it may be one player's or everyone's."""
        name = "".join(column.cell(row) for column in self._names)
        name = (
            self._cells.name(row, self._names[0])
            if name and kind_of(name) != "summary"
            else _EVERYONE
        )
        figures = row[0], tuple(cell if is_number(cell) else "" for cell in row[1])
        stated = (
            self._read_scores(figures, name) if any(c.cell(figures) for c in self._scores) else {}
        )
        for whose, total in stated.items():
            if total not in (sums[whose] for sums in self._sums):
                column = self._players.get(whose, self._scores[0])
                raise self._cells.wrong_total(row, column, total, self._since_total[whose])
        for whose in [name] if name else [*self._since_total]:
            del self._since_total[whose]
