"""The part of a spreadsheet that a preview shows."""

from typing import NamedTuple

from scorekeeper.exchange.spreadsheets.columns import Column, columns_of
from scorekeeper.exchange.spreadsheets.reader import Spreadsheets
from scorekeeper.exchange.spreadsheets.tabs import Question, Row, Tab

_TOP_ROWS, _COLUMNS = 5, 120


class Grid(NamedTuple):
    tab: Tab
    rows: list[Row]
    columns: list[Column]
    header: int
    counted: set[int]
    """The numbers of those of its rows that are below the header, and not left out."""
    has_roles: bool
    """Whether they can be changed."""


def grid_of(spreadsheets: Spreadsheets, question: Question | None, shown: str) -> Grid | None:
    """The top of the tab, down to its first scores, and the rows that lead up to the question."""
    layouts = spreadsheets.layouts
    named = [each.tab for each in layouts if each.tab.label == shown]
    tabs = [*named, *(each.tab for each in layouts), *spreadsheets.tabs]
    if not (tab := question.tab if question else next(iter(tabs), None)):
        return None
    layout = next((each for each in layouts if each.tab is tab), None)
    header, asked = layout.header[0] if layout else 0, question.row if question else 0
    top, last = (sum(number <= end for number, _cells in tab.rows) for end in (header, asked))
    start, end = max(0, top - _TOP_ROWS), top + (2 if last > top + _TOP_ROWS else _TOP_ROWS)
    rows = tab.rows[start:end] + tab.rows[max(end, last - 3) : last]
    columns = layout.columns if layout else columns_of(tab, (), rows)
    index = question.column if question else 0
    columns = [each for each in columns if each.index < _COLUMNS or each.index == index]
    counted = {
        number
        for number, _cells in (layout.body if layout else rows)
        if number <= max(asked, rows[-1][0])
    }
    return Grid(tab, rows, columns, header, counted, bool(layout and not layout.is_own))
