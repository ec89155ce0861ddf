"""A tab with its header found and its rows left out, as the mapping says."""

from dataclasses import dataclass

from scorekeeper.engine.text import Text, _
from scorekeeper.exchange.spreadsheets.columns import (
    TOP_ROWS,
    Column,
    columns_of,
    find_header,
    kind_of,
)
from scorekeeper.exchange.spreadsheets.mapping import Mapping, Role
from scorekeeper.exchange.spreadsheets.tabs import Question, Row, Tab


@dataclass(eq=False)
class Layout:
    tab: Tab
    source: Tab
    """The same, before it was transposed."""
    header: Row
    """Numbered 0 if there is none."""
    body: list[Row]
    columns: list[Column]
    is_own: bool = False
    """It is one of the CSV files that this app writes."""

    def having(self, *roles: Role) -> list[Column]:
        return [column for column in self.columns if column.role in roles]

    def question(self, words: Text, field: str, row: int, column: Column | None = None) -> Question:
        return Question(words, field, self.tab, row, column.place if column else (-1, ""))


def lay_out(source: Tab, mapping: Mapping) -> Layout | None:
    """`None` for a tab with no figures near its top."""
    tab, rows = source, _without_skipped(source, mapping)
    if mapping.header_row:
        rows = [row for row in rows if row[0] >= mapping.header_row]
        if not rows or rows[0][0] != mapping.header_row:
            reason = _("This row is empty, so it can’t be the header.")
            raise Question(reason, "header_row", tab, mapping.header_row)
    header = rows[0] if mapping.header_row else find_header(rows)
    if mapping.transpose:
        tab = source.transposed(_from_the_header(rows, header))
        rows = _without_skipped(tab, mapping)
        header = next(filter(_has_names, rows[:TOP_ROWS]), None)
    number, names = header = header or (0, ())
    body = [row for row in rows if row[0] > number and not _is_aside(row[1], names)]
    if (first := next((n for n, row in enumerate(body[:TOP_ROWS]) if _figures(row)), None)) is None:
        return None
    body = body if names else body[first:]
    return Layout(tab, source, header, body, columns_of(tab, names, body))


def is_named(tab: Tab, number: int, keys: tuple[str, ...]) -> bool:
    return tab.row_key(number) in keys or tab.row_name(number) in keys


def _without_skipped(tab: Tab, mapping: Mapping) -> list[Row]:
    if not mapping.skip_rows:
        return tab.rows
    return [row for row in tab.rows if not is_named(tab, row[0], mapping.skip_rows)]


def _from_the_header(rows: list[Row], header: Row | None) -> list[Row]:
    """A header of years or numbers is not found, but is the first row with several cells."""
    full = (row for row in rows if sum(map(bool, row[1])) > 1)
    first = header or next(full, (0, ()))
    return [row for row in rows if row[0] >= first[0]]


def _has_names(row: Row) -> bool:
    kinds = [kind_of(cell) for cell in row[1][1:] if cell]
    return 2 * kinds.count("text") > len(kinds)


def _is_aside(cells: tuple[str, ...], header: tuple[str, ...]) -> bool:
    """A comment, or the header again."""
    return cells == header or (cells[0].startswith("# ") and not _figures((0, cells)))


def _figures(row: Row) -> bool:
    return any(kind_of(cell) in ("number", "date") for cell in row[1])
