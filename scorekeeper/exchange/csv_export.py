"""Sessions as CSV that a spreadsheet opens right, and can't be made to run."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from fractions import Fraction
from itertools import chain, repeat
from typing import Any

from scorekeeper.engine.line import SheetLine
from scorekeeper.engine.numbers import Score, as_json, rounded
from scorekeeper.engine.text import Language
from scorekeeper.sessions.session import Session

Cell = str | Score | float | Decimal | None

ROUNDS_HEADER = ("session", "date", "game", "round", "player", "change", "total", "detail")
RESULTS_HEADER = ("session", "date", "game", "variant", "title", "player", "total", "rank")
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def sheet_rows(session: Session, language: Language) -> Iterator[Sequence[Cell]]:
    names = session.table.names
    more = game_points_headings(names) if session.game.has_game_points else []
    blanks = [None] * len(more)
    yield ["round", *names, "detail", *more]
    for line in session.sheet.lines:
        not_yet_seated = [None] * (len(names) - len(line.changes))
        detail, game_points = _detail(line, language), line.game_points or blanks
        yield [line.number, *line.changes, *not_yet_seated, detail, *game_points]
    yield ["total", *session.table.totals, None, *blanks]


def game_points_headings(names: Iterable[str]) -> list[str]:
    return [f"{name} game points" for name in names]


def rounds_rows(sessions: Iterable[Session], language: Language) -> Iterator[Sequence[Cell]]:
    yield ROUNDS_HEADER
    for session in sessions:
        about = session.origin, session.date.isoformat(), session.counts_as
        for line in session.sheet.lines:
            detail = _detail(line, language)
            # The last line also stands for those who have joined since, on 0.
            totals = session.table.totals if line is session.sheet.lines[-1] else line.totals
            changes = chain(line.changes, repeat(None))
            for name, change, total in zip(session.table.names, changes, totals, strict=False):
                yield [*about, line.number, name, change, total, detail]


def results_rows(results: Iterable[Sequence[Any]]) -> Iterator[Sequence[Cell]]:
    yield RESULTS_HEADER
    for origin, date, *others in results:
        yield [origin, date.isoformat(), *others]


def as_csv(rows: Iterable[Sequence[Cell]], *, semicolon: bool = False) -> Iterator[bytes]:
    buffer = io.StringIO()
    buffer.write("\ufeff")
    writer = csv.writer(buffer, delimiter=";" if semicolon else ",")
    for row in rows:
        writer.writerow([_cell(cell, decimal_comma=semicolon) for cell in row])
        yield buffer.getvalue().encode()
        buffer.seek(0)
        buffer.truncate()


def _cell(cell: Cell, *, decimal_comma: bool) -> str | int | None:
    """An average is rounded to two decimals. Scores have at most one."""
    if isinstance(cell, str):
        return f"'{cell}" if cell.startswith(_FORMULA_STARTS) else cell
    if cell is None or isinstance(cell, int):
        return cell
    if isinstance(cell, float) and cell.is_integer():  # most are, and a Fraction is slow
        return int(cell)
    number = cell if isinstance(cell, Decimal) else as_json(Fraction(rounded(cell, 2)))
    return str(number).replace(".", "," if decimal_comma else ".")


def _detail(line: SheetLine, language: Language) -> str:
    return " | ".join(map(language.say, (line.title, *line.working)))
