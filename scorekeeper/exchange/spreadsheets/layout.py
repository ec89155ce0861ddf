"""A tab with its header found, its skipped rows left out, and stock taken of its columns."""

import re
from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import dropwhile, pairwise

from scorekeeper.engine.names import folded
from scorekeeper.engine.text import Text, _
from scorekeeper.exchange.files import quoted
from scorekeeper.exchange.spreadsheets import dates, numbers
from scorekeeper.exchange.spreadsheets.headings import Heading, heading_of
from scorekeeper.exchange.spreadsheets.mapping import Mapping, Role
from scorekeeper.exchange.spreadsheets.tabs import Question, Row, Tab, unguarded

FIGURES = ("number", "date")

_TOP_ROWS = 60
_ID = re.compile("(?=.*[a-f])[0-9a-f]{16,}(-[0-9]+)?")


@dataclass(eq=False)
class Column:
    index: int
    letter: str
    name: str
    key: str
    """Its name, or its letter if it has none of its own."""
    cells: list[str] = field(default_factory=list)
    """Those below the header that are filled."""
    role: Role = Role.LEFT_OUT
    is_chosen: bool = False
    doubt: tuple[Text, Role] | None = None
    """Why its role must be asked for, and the one that it may have instead of being left out."""

    def cell(self, row: Row) -> str:
        return row[1][self.index] if self.index < len(row[1]) else ""

    @property
    def heading(self) -> Heading | None:
        return heading_of(self.name)

    @property
    def label(self) -> str:
        return f"{self.letter} ({quoted(self.name)})" if self.name else self.letter

    @cached_property
    def holds(self) -> Counter[str]:
        """How many of its cells are of each kind."""
        return Counter(map(kind_of, self.cells))

    @property
    def has_figures(self) -> bool:
        """Mostly, so that a word in it stands out."""
        return self.holds["number"] + self.holds["date"] >= max(1, self.holds["text"])


@dataclass(eq=False)
class Layout:
    tab: Tab
    header: Row
    """Numbered 0 if there is none."""
    body: list[Row]
    columns: list[Column]
    is_own: bool = False
    """It is one of the CSV files that this app writes."""

    def having(self, *roles: Role) -> list[Column]:
        return [column for column in self.columns if column.role in roles]

    def question(self, words: Text, field: str, row: int, column: Column | None = None) -> Question:
        place = (column.index, column.label) if column else None
        return Question(words, field, self.tab, row, place)


def lay_out(tab: Tab, mapping: Mapping) -> Layout:
    """Its body is empty if the tab has no figures near its top."""
    rows = [row for row in tab.rows if not tab.is_named(row[0], mapping.skip_rows)]
    header = dict(rows).get(mapping.header_row) if mapping.header_row else None
    if mapping.header_row and not header:
        reason = _("This row is empty, so it can’t be the header.")
        raise Question(reason, "header_row", tab, mapping.header_row)
    top = (mapping.header_row or 0, header) if header else _header(rows)
    if mapping.transpose:  # a header of years or numbers is not found, but has several cells
        tab = tab.transposed([*dropwhile(lambda row: row[0] < top[0] or len(row[1]) < 2, rows)])
        rows = [row for row in tab.rows if not tab.is_named(row[0], mapping.skip_rows)]
        top = next(filter(_has_names, rows[:_TOP_ROWS]), (0, ()))
    body = [row for row in rows if row[0] > top[0] and row[1] != top[1] and not _is_comment(row)]
    first = next((index for index, row in enumerate(body[:_TOP_ROWS]) if _has_figures(row)), None)
    body = [] if first is None else body[0 if top[0] else first :]
    return Layout(tab, top, body, columns_of(tab, top[1], body))


def columns_of(tab: Tab, header: tuple[str, ...], body: list[Row]) -> list[Column]:
    width = max(len(cells) for _number, cells in [(0, header), *body])
    names = [*(quoted(unguarded(name), 60) for name in header), *[""] * (width - len(header))]
    taken, columns = Counter(map(name_key, names)), []
    for index, name in enumerate(names):
        letter, is_its_own = tab.column_name(index), name and taken[name_key(name)] == 1
        columns.append(Column(index, letter, name, name_key(name) if is_its_own else f"#{letter}"))
    for _number, cells in body:
        for column, cell in zip(columns, cells, strict=False):
            if cell not in numbers.ABSENT:
                column.cells.append(cell)
    return columns


@lru_cache(maxsize=8192)
def kind_of(cell: str) -> str:
    if _ID.fullmatch(cell):  # far quicker than trying each as a date, a number and a heading
        return "text"
    if cell.isdigit() or numbers.is_number(cell) or cell.startswith("="):
        return "number"
    if dates.is_date(cell):
        return "date"
    return "summary" if heading_of(cell) in (Heading.TOTAL, Heading.RANK, Heading.OTHER) else "text"


def name_key(name: str) -> str:
    return folded(" ".join(name.split()))


def _header(rows: list[Row]) -> Row:
    """The fullest row of words above the first scores. Whatever is above it is a caption."""
    candidates: dict[Row, tuple[int, int, bool]] = {}
    for (before, _cells), (number, cells) in pairwise([(0, ()), *rows[:_TOP_ROWS]]):
        filled = [cell for cell in cells if cell not in numbers.ABSENT]
        known, kinds = [*map(heading_of, filled), None], Counter(map(kind_of, filled))
        figures = kinds["number"] + kinds["date"]
        # Players may be called 1, 2 and 3, and the columns beside their names may be dated.
        numbered = known[0] in (Heading.ROUND, Heading.DATE, Heading.PLAYER) and figures > 1
        dated = not kinds["number"] and (kinds["date"] > 1 or known[0] is Heading.PLAYER)
        if len(filled) > 1 and (not figures or ((numbered or dated) and not candidates)):
            candidates[number, cells] = len(filled), sum(map(bool, known)), number > before + 1
        elif kinds["number"] > 1 or (figures > 1 and candidates):
            break
    return max(candidates, key=candidates.__getitem__, default=(0, ()))


def _has_names(row: Row) -> bool:
    kinds = [kind_of(cell) for cell in row[1][1:] if cell]
    return 2 * kinds.count("text") > len(kinds)


def _has_figures(row: Row) -> bool:
    return any(kind_of(cell) in FIGURES for cell in row[1])


def _is_comment(row: Row) -> bool:
    return row[1][0].startswith("# ") and not _has_figures(row)
