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

    def counts(self, cell: str) -> bool:
        """It is a date or a number, or a round's label with one in it."""
        return kind_of(cell) in FIGURES or (self.role is Role.ROUND and any(map(str.isdigit, cell)))

    @property
    def has_figures(self) -> bool:
        """In half its cells or more, so that a word in it stands out."""
        cells = [cell for cell in self.cells[:1000] if kind_of(cell) != "summary"]
        return 2 * sum(map(self.counts, cells)) >= max(1, len(cells))


@dataclass(eq=False)
class Layout:
    tab: Tab
    header: Row
    """Numbered 0 if there is none."""
    body: list[Row]
    columns: list[Column]
    is_own: bool = False
    """It is one of the CSV files that this app writes."""
    passed: set[int] = field(default_factory=set)
    """The numbers of the rows that were found to hold no scores."""

    def having(self, *roles: Role) -> list[Column]:
        return [column for column in self.columns if column.role in roles]

    def question(self, words: Text, field: str, row: int, column: Column | None = None) -> Question:
        place = (column.index, column.label) if column else None
        return Question(words, field, self.tab, row, place)


def lay_out(tab: Tab, mapping: Mapping) -> Layout:
    """Its body is empty if the tab has no figures near its top."""
    rows = [row for row in tab.rows if not tab.is_named(row[0], mapping.skip_rows)]
    top = _header(rows)
    if number := mapping.header_row:
        if not (cells := dict(rows).get(number)):
            reason = _("This row is empty, so it can’t be the header.")
            raise Question(reason, "header_row", tab, number)
        top = number, cells
    if mapping.transpose:  # a header of years or numbers is not found, but has several cells
        tab = tab.transposed([*dropwhile(lambda row: row[0] < top[0] or len(row[1]) < 2, rows)])
        rows = [row for row in tab.rows if not tab.is_named(row[0], mapping.skip_rows)]
        top = next(filter(_has_names, rows[:_TOP_ROWS]), (0, ()))
    # Beside a column of names, the rounds or dates may be on either side.
    below = (r for r in rows if r[0] > top[0] or (tab.turned and kind_of(r[1][0]) in FIGURES))
    body = [row for row in below if row[1] != top[1] and not _is_comment(row)]
    first = next((index for index, row in enumerate(body[:_TOP_ROWS]) if _has_figures(row)), None)
    body = [] if first is None else body[0 if top[0] else first :]
    return Layout(tab, top, body, columns_of(tab, top[1], body))


def columns_of(tab: Tab, header: tuple[str, ...], body: list[Row]) -> list[Column]:
    width = max(len(cells) for _number, cells in [(0, header), *body])
    names = [*map(unguarded, header), *[""] * (width - len(header))]
    keys = [name_key(quoted(name)) for name in names]
    taken, columns = Counter(keys), []
    for index, (name, key) in enumerate(zip(names, keys, strict=True)):
        letter, is_its_own = tab.column_name(index), key and taken[key] == 1
        columns.append(Column(index, letter, name, key if is_its_own else f"#{letter}"))
    for _number, cells in body:
        for index, cell in enumerate(cells):
            if cell not in numbers.ABSENT:
                columns[index].cells.append(cell)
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
        is_sure = any(headings > 1 for _cells, headings, _after_a_gap in candidates.values())
        if len(filled) > 1 and (not figures or ((numbered or dated) and not candidates)):
            candidates[number, cells] = len(filled), sum(map(bool, known)), number > before + 1
        elif kinds["number"] > 1 or (figures > 1 and candidates) or (figures and is_sure):
            break
    return max(candidates, key=candidates.__getitem__, default=(0, ()))


def _has_names(row: Row) -> bool:
    kinds = [kind_of(cell) for cell in row[1][1:] if cell]
    return 2 * kinds.count("text") > len(kinds)


def _has_figures(row: Row) -> bool:
    return any(kind_of(cell) in FIGURES for cell in row[1])


def _is_comment(row: Row) -> bool:
    return row[1][0].startswith("# ") and not _has_figures(row)
