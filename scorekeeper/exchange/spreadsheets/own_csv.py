"""Reading the CSV files that this app writes, whose columns are fixed."""

from collections.abc import Iterator
from itertools import combinations, product

from scorekeeper.engine.names import MAX_NAME
from scorekeeper.engine.setup import MAX_LISTED
from scorekeeper.engine.text import _
from scorekeeper.exchange.csv_export import RESULTS_HEADER, ROUNDS_HEADER
from scorekeeper.exchange.listed import MAX_ID
from scorekeeper.exchange.spreadsheets.cells import Cells
from scorekeeper.exchange.spreadsheets.found import Found, Line
from scorekeeper.exchange.spreadsheets.layout import Column
from scorekeeper.exchange.spreadsheets.tabs import Row
from scorekeeper.sessions.session import MAX_TITLE


def is_own(header: tuple[str, ...]) -> bool:
    return header in (ROUNDS_HEADER, RESULTS_HEADER) or header[:1] + header[-1:] == (
        "round",
        "detail",
    )


def own_sessions(cells: Cells) -> Iterator[Found]:
    layout, by_id = cells.layout, dict[str, list[Row]]()
    columns = dict(zip(layout.header[1], layout.columns, strict=False))
    if layout.header[1][0] == "round":
        players = {
            cells.name(layout.header, c): c for c in layout.columns[1 : columns["detail"].index]
        }
        lines = [Line(row[0], cells.scores(row, players), row[1][0] or None) for row in layout.body]
        totals = lines.pop().scores if lines[-1].round == "total" else {}
        names = [name for name in players if any(name in line.scores for line in lines)]
        found = Found(layout.tab, layout.body[0][0], names or [*players], None, lines)
        yield _with_lives(cells, found, totals, layout.body[-1], layout.columns[0])
        return
    for row in layout.body:
        by_id.setdefault(cells.text(row, columns["session"], MAX_ID), []).append(row)
    for origin, rows in by_id.items():
        named = [(cells.name(row, columns["player"]), row) for row in rows]
        date, names = cells.date(rows[0], columns["date"]), [*dict(named)]
        found = Found(layout.tab, rows[0][0], names, date, [], id=origin)
        found.played_as(cells.text(rows[0], columns["game"], MAX_NAME))
        totals = {name: cells.score(row, columns["total"]) or 0 for name, row in named}
        yield (_results if "rank" in columns else _rounds)(cells, found, columns, named, totals)


def _rounds(
    cells: Cells,
    found: Found,
    columns: dict[str, Column],
    named: list[tuple[str, Row]],
    totals: dict[str, int],
) -> Found:
    seen = set[str]()
    for name, row in named:
        label = columns["round"].cell(row) or None
        if not found.lines or name in seen or label != found.lines[-1].round:
            found.lines.append(Line(row[0], {}, label))
            seen.clear()
        seen.add(name)
        found.lines[-1].scores.update(cells.scores(row, {name: columns["change"]}))
    return _with_lives(cells, found, totals, named[-1][1], columns["total"])


def _with_lives(
    cells: Cells, found: Found, totals: dict[str, int], row: Row, column: Column
) -> Found:
    """What everyone's total has more than their scores make is what they started with."""
    added = found.totals()
    lives = {name: total - added.get(name, 0) for name, total in totals.items()}
    if len(set(lives.values())) > 1 or min(lives.values(), default=0) < 0:
        name = max(lives, key=lambda name: abs(lives[name]))
        raise cells.wrong_total(row, column, totals[name], added.get(name, 0))
    lines = [Line(found.row, lives, None), *found.lines]
    found.lines = [line for line in lines if line.round or any(line.scores.values())]
    return found


def _results(
    cells: Cells,
    found: Found,
    columns: dict[str, Column],
    named: list[tuple[str, Row]],
    totals: dict[str, int],
) -> Found:
    """The lowest total wins if the ranks say so. Someone who sat out has 0 and comes last."""
    found.title = cells.text(named[0][1], columns["title"], MAX_TITLE)
    if variant := cells.text(named[0][1], columns["variant"], MAX_NAME):
        found.counts_as, found.variant = "", variant
    ranks = {name: cells.score(row, columns["rank"]) or 0 for name, row in named[:MAX_LISTED]}
    played = {
        n: total
        for n, total in totals.items()
        if total or not ranks.get(n) == max(ranks.values()) > 1
    }
    readings = [*product((totals, played), (1, -1))]
    misses = [
        sum(
            _sign(sign * (scores[b] - scores[a])) != _sign(ranks[a] - ranks[b])
            for a, b in combinations(scores.keys() & ranks, 2)
        )
        for scores, sign in readings
    ]
    scores, sign = readings[best := misses.index(min(misses))]
    found.lines, found.lowest_wins = (
        [Line(found.row, scores)],
        sign < 0 if misses[best] != misses[best ^ 1] else None,
    )
    if misses[best]:
        cells.note(
            _("The ranks here don’t follow from the totals, and are worked out afresh."), found.row
        )
    return found


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)
