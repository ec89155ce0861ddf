"""Finding a tab's header, and taking stock of what each column holds."""

import re
from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import pairwise

from scorekeeper.engine.names import folded
from scorekeeper.engine.text import Text
from scorekeeper.exchange.files import quoted
from scorekeeper.exchange.spreadsheets import dates
from scorekeeper.exchange.spreadsheets.headings import Heading, heading_of
from scorekeeper.exchange.spreadsheets.mapping import Role
from scorekeeper.exchange.spreadsheets.numbers import ABSENT, is_number
from scorekeeper.exchange.spreadsheets.tabs import Row, Tab, unguarded

TOP_ROWS = 60
"""The header and the first figures are looked for in so many."""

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
        cells = row[1]
        return cells[self.index] if self.index < len(cells) else ""

    @property
    def heading(self) -> Heading | None:
        return heading_of(self.name)

    @property
    def place(self) -> tuple[int, str]:
        return self.index, f"{self.letter} ({quoted(self.name)})" if self.name else self.letter

    @cached_property
    def distinct(self) -> Counter[str]:
        return Counter(self.cells)

    @cached_property
    def holds(self) -> Counter[str]:
        """How many of its cells are of each kind."""
        kinds = Counter[str]()
        for cell, count in self.distinct.items():
            kinds[kind_of(cell)] += count
        return kinds

    @property
    def has_total(self) -> bool:
        return bool(self.holds["summary"]) and Heading.TOTAL in map(heading_of, self.distinct)

    @property
    def has_figures(self) -> bool:
        """Mostly, so that a word in it stands out."""
        return self.holds["number"] + self.holds["date"] >= max(1, self.holds["text"])


def columns_of(tab: Tab, header: tuple[str, ...], body: list[Row]) -> list[Column]:
    width = max(len(cells) for _number, cells in [(0, header), *body])
    names = [*(quoted(unguarded(name), 60) for name in header), *[""] * (width - len(header))]
    taken, columns = Counter(map(name_key, names)), []
    for index, name in enumerate(names):
        letter = tab.column_name(index)
        is_own = name and taken[name_key(name)] == 1
        columns.append(Column(index, letter, name, name_key(name) if is_own else f"#{letter}"))
    for _number, cells in body:
        for column, cell in zip(columns, cells, strict=False):
            if cell not in ABSENT:
                column.cells.append(cell)
    return columns


def find_header(rows: list[Row]) -> Row | None:
    """The fullest row of words above the first scores. Whatever is above it is a caption."""
    candidates: list[tuple[tuple[int, int, bool], Row]] = []
    for (before, _cells), (number, cells) in pairwise([(0, ()), *rows[:TOP_ROWS]]):
        filled = [cell for cell in cells if cell not in ABSENT]
        known, kinds = [heading_of(cell) for cell in filled], Counter(map(kind_of, filled))
        figures, first = kinds["number"] + kinds["date"], known[0] if known else None
        # Players may be called 1, 2 and 3, and the columns beside their names may be dated.
        numbered = first in (Heading.ROUND, Heading.DATE, Heading.PLAYER) and figures > 1
        dated = not kinds["number"] and (kinds["date"] > 1 or first is Heading.PLAYER)
        if len(filled) > 1 and (not figures or ((numbered or dated) and not candidates)):
            rank = len(filled), sum(map(bool, known)), number > before + 1
            candidates.append((rank, (number, cells)))
        elif kinds["number"] > 1 or (figures > 1 and candidates):
            break
    return max(candidates, key=lambda candidate: candidate[0])[1] if candidates else None


@lru_cache(maxsize=8192)
def kind_of(cell: str) -> str:
    if cell.isascii() and cell.isdigit():
        return "number"
    if _ID.fullmatch(cell):  # far quicker than trying each as a date, a number and a heading
        return "text"
    if dates.is_date(cell):
        return "date"
    if is_number(cell) or cell.startswith("="):
        return "number"
    return "summary" if heading_of(cell) in (Heading.TOTAL, Heading.RANK, Heading.OTHER) else "text"


def name_key(name: str) -> str:
    return folded(" ".join(name.split()))
