"""Reading the CSV files that this app writes, whose columns are fixed."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations

from scorekeeper.engine.names import MAX_NAME, folded
from scorekeeper.engine.text import _
from scorekeeper.exchange.csv_export import RESULTS_HEADER, ROUNDS_HEADER
from scorekeeper.exchange.metadata import MAX_ID
from scorekeeper.exchange.spreadsheets.cells import Cells
from scorekeeper.exchange.spreadsheets.found import Found, Line
from scorekeeper.exchange.spreadsheets.layout import Layout
from scorekeeper.exchange.spreadsheets.mapping import Role
from scorekeeper.exchange.spreadsheets.tabs import Row
from scorekeeper.sessions.session import MAX_TITLE

_OUT, _SESSION = Role.LEFT_OUT, (Role.SESSION, Role.DATE, Role.GAME)
_ROLES: dict[tuple[str, ...], tuple[Role, ...]] = {
    ROUNDS_HEADER: (*_SESSION, Role.ROUND, Role.NAMES, Role.POINTS, _OUT, _OUT),
    RESULTS_HEADER: (*_SESSION, Role.GAME, Role.TITLE, Role.NAMES, Role.POINTS, _OUT),
}


def roles_in(layout: Layout) -> tuple[Role, ...] | None:
    """`None` for any other file."""
    header = layout.header[1]
    if header[:1] == ("round",) and header[-1] == "detail":
        return Role.ROUND, *[Role.PLAYER] * (len(header) - 2), _OUT
    return _ROLES.get(header)


def own_sessions(cells: Cells) -> Iterator[Found]:
    layout = cells.layout
    if layout.header[1] not in _ROLES:
        yield _sheet(cells)
        return
    by_id: dict[str, list[Row]] = {}
    for row in layout.body:
        by_id.setdefault(layout.columns[0].cell(row), []).append(row)
    for rows in by_id.values():
        session, date, game = layout.columns[:3]
        found = Found(
            layout.tab, [], cells.date(rows[0], date), id=cells.text(rows[0], session, MAX_ID)
        )
        found.played_as(cells.text(rows[0], game, MAX_NAME))
        (_rounds if layout.header[1] == ROUNDS_HEADER else _results)(cells, found, rows)
        yield found


def _sheet(cells: Cells) -> Found:
    layout, sums = cells.layout, Counter[str]()
    players = {cells.text(layout.header, each): each for each in layout.having(Role.PLAYER)}
    if len(set(map(folded, players))) < len(layout.having(Role.PLAYER)):
        raise layout.question(_("Two columns have the same name."), "file", layout.header[0])
    found = Found(layout.tab, list(players), None)
    for row in layout.body:
        listed = ((name, cells.score(row, column)) for name, column in players.items())
        scores, label = {name: s for name, s in listed if s is not None}, row[1][0]
        if label != "total":
            _add(found, Line(row[0], scores, label or None))
            sums.update(scores)
            continue
        starts = {name: total - sums[name] for name, total in scores.items()}
        if len(set(starts.values())) > 1 or min(starts.values(), default=0) < 0:
            name = max(starts, key=lambda name: abs(starts[name]))
            raise cells.wrong_total(row, players[name], scores[name], sums[name])
        _add(found, Line(row[0], starts, None), at=0)  # everyone's lives
    scored = {name for line in found.lines for name in line.scores}
    found.names = [name for name in found.names if name in scored or not scored]
    return found


def _rounds(cells: Cells, found: Found, rows: list[Row]) -> None:
    number, player, change, total = cells.layout.columns[3:7]
    lines: list[Line] = []
    seen, sums, starts = set[str](), Counter[str](), dict[str, int]()
    for row in rows:
        name, label = _seated(cells, found, row), number.cell(row) or None
        if not lines or name in seen or label != lines[-1].round:
            lines.append(Line(row[0], {}, label))
            seen.clear()
        seen.add(name)
        if (score := cells.score(row, change)) is not None:
            lines[-1].scores[name] = score
            sums[name] += score
        if (stated := cells.score(row, total)) is not None:
            if (added := sums[name] + starts.setdefault(name, stated - sums[name])) != stated:
                raise cells.wrong_total(row, total, stated, added)
    for line in (Line(rows[0][0], starts, None), *lines):
        _add(found, line)


def _results(cells: Cells, found: Found, rows: list[Row]) -> None:
    """The lowest total wins if the ranks say so."""
    variant, title, _player, total, rank = cells.layout.columns[3:8]
    found.title = cells.text(rows[0], title, MAX_TITLE)
    if own := cells.text(rows[0], variant, MAX_NAME):
        found.counts_as, found.variant = "", own
    totals = {_seated(cells, found, row): cells.score(row, total) or 0 for row in rows}
    if len(totals) < len(rows):
        raise cells.layout.question(
            _("A player has two rows in this session."), "skip", rows[-1][0]
        )
    ranks = {name: cells.score(row, rank) or 0 for name, row in zip(totals, rows, strict=True)}
    last = max(ranks.values())
    # Someone who sat out every round has 0 and comes last.
    played = {name: totals[name] for name in totals if totals[name] or not ranks[name] == last > 1}
    readings = [(scores, lowest) for scores in (totals, played) for lowest in (False, True)]
    misses = [_misranked(scores, ranks, lowest_wins=lowest) for scores, lowest in readings]
    scores, lowest = readings[best := misses.index(min(misses))]
    if misses[best] != misses[best ^ 1]:
        found.lowest_wins = lowest
    if misses[best]:
        words = _("The ranks here don’t follow from the totals, and are worked out afresh.")
        cells.note(words, rows[0][0])
    found.lines.append(Line(rows[0][0], scores))


def _misranked(totals: dict[str, int], ranks: dict[str, int], *, lowest_wins: bool) -> int:
    """How many pairs of players the ranks put in another order than the totals do."""
    best = {name: total if lowest_wins else -total for name, total in totals.items()}
    return sum(
        (best[a] < best[b], best[a] > best[b]) != (ranks[a] < ranks[b], ranks[a] > ranks[b])
        for a, b in combinations([*totals][:100], 2)
    )


def _seated(cells: Cells, found: Found, row: Row) -> str:
    name = cells.text(row, cells.layout.having(Role.NAMES)[0])
    if name not in found.names:
        name = next((each for each in found.names[:100] if folded(each) == folded(name)), name)
        found.names += [name] * (name not in found.names)
    return name


def _add(found: Found, line: Line, at: int | None = None) -> None:
    if any(line.scores.values()) or (line.scores and line.round):
        found.lines.insert(len(found.lines) if at is None else at, line)
