"""The sheet as it is shown: newest first, with every entry on it, whether it scored or not."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from flask import current_app, g, get_template_attribute
from markupsafe import Markup

from scorekeeper.engine.game import AnyGame
from scorekeeper.engine.line import SheetLine
from scorekeeper.engine.names import Names
from scorekeeper.engine.options import HouseRules
from scorekeeper.engine.text import Language
from scorekeeper.sessions.journal import Item
from scorekeeper.sessions.rounds import opens_round, round_around
from scorekeeper.sessions.session import Session


class ShownLine(NamedTuple):
    entry_index: int
    item: Item
    line: SheetLine | None
    """`None` for an entry that scored nothing."""
    corrected: tuple[Item, ...]
    """Its entries that were corrected or inserted."""
    counted: bool = True


class SheetPage(NamedTuple):
    lines: list[ShownLine]
    earlier: int | None
    """The `before` of the page with the earlier lines, if there are any."""
    is_latest: bool


def sheet_page(session: Session, size: int, before: int | None = None) -> SheetPage:
    """The lines of the latest entries before an index. One entry's lines stay together."""
    count, lines = len(session.journal.items), list[ShownLine]()
    end = before if before and 0 < before < count else count
    for index in reversed(range(end)):
        own = list(_lines_of(session, index))
        if own and len(lines) >= size:
            return SheetPage(lines, index + 1, end == count)
        lines += own
    return SheetPage(lines, None, end == count)


@lru_cache(maxsize=8000)
def render_line(
    shown: ShownLine,
    names: Names,
    sides: tuple[tuple[int, ...], ...],
    game: AnyGame,
    house: HouseRules,
    session_url: str | None,
    sprite_url: str,
    language: Language,
) -> Markup:
    """Cached, since the lines are nearly half the cost of the page and few change with a save.

    It renders in an app context of its own, so that only its arguments reach the template.
    """
    with current_app.app_context():
        g.language, g.sprite_url = language, sprite_url
        link = session_url and f"{session_url}/entries/{shown.entry_index}"
        macro = get_template_attribute("components/sheet.html", "shown_line")
        return Markup(macro(shown, names, sides, game, house, link))


def _lines_of(session: Session, index: int) -> Iterator[ShownLine]:
    sheet, items = session.sheet, session.journal.items
    if index >= len(sheet.entries):
        yield ShownLine(index, items[index], None, _corrected([items[index]]), counted=False)
    elif lines := sheet.lines_of(index):
        parts = round_around(session, index) if sheet.tables[index].mid_round else [index]
        corrected = _corrected([items[at] for at in parts])
        for line in reversed(lines):
            yield ShownLine(index, items[index], line, corrected if line is lines[0] else ())
    elif not (opens_round(sheet, index) and sheet.tables[index].rounds < sheet.table.rounds):
        yield ShownLine(index, items[index], None, _corrected([items[index]]))


def _corrected(items: list[Item]) -> tuple[Item, ...]:
    return tuple(item for item in items if item.was or item.inserted)
