"""Reading the CSV files that this app writes, whose columns are fixed."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise, permutations, product
from operator import gt, lt

from scorekeeper.engine.names import MAX_NAME
from scorekeeper.engine.setup import MAX_LISTED
from scorekeeper.engine.text import _
from scorekeeper.exchange.csv_export import RESULTS_HEADER, ROUNDS_HEADER, game_points_headings
from scorekeeper.exchange.listed import MAX_ID
from scorekeeper.exchange.spreadsheets.cells import Cells
from scorekeeper.exchange.spreadsheets.found import Found, Line
from scorekeeper.exchange.spreadsheets.headings import Heading, heading_of
from scorekeeper.exchange.spreadsheets.layout import kind_of
from scorekeeper.exchange.spreadsheets.rows import NOT_SCORES
from scorekeeper.exchange.spreadsheets.tabs import Row
from scorekeeper.games import game_called, plain_sheet
from scorekeeper.sessions.session import MAX_TITLE

_RANKED_AFRESH = _("The ranks here don’t follow from the totals, and are worked out afresh.")
_WENT_HOME = _("By the ranks here, the lowest total won and those in last place went home early.")


def is_own(header: tuple[str, ...]) -> bool:
    scores = _without_game_points(header)
    is_a_sheet = (*scores[:1], *scores[-1:]) == ("round", "detail")
    return is_a_sheet or header in (ROUNDS_HEADER, RESULTS_HEADER)


def _without_game_points(header: tuple[str, ...]) -> tuple[str, ...]:
    end = len(header) // 2 + 1
    return header[:end] if [*header[end:]] == game_points_headings(header[1 : end - 1]) else header


def own_sessions(cells: Cells) -> Iterator[Found]:
    layout, by_id = cells.layout, defaultdict(list)
    if layout.header[1][0] == "round":
        yield _sheet(cells)
        return
    session, date, game = layout.columns[:3]
    for row in layout.body:
        by_id[cells.text(row, session, MAX_ID)].append(row)
    for origin, rows in by_id.items():
        found = Found(layout.tab, rows[0][0], [], cells.date(rows[0], date), [], id=origin)
        found.played_as(cells.text(rows[0], game, MAX_NAME))
        yield (_rounds if layout.header[1] == ROUNDS_HEADER else _results)(cells, found, rows)


def _sheet(cells: Cells) -> Found:
    layout = cells.layout
    seats = layout.columns[1 : len(_without_game_points(layout.header[1])) - 1]
    players = {cells.name(layout.header, column): column for column in seats}
    is_total = [heading_of(row[1][0]) is Heading.TOTAL for row in layout.body]
    end = is_total.index(True) if any(is_total) else len(is_total)
    lines, added = list[Line](), list[Line]()
    for at, row in enumerate(layout.body):
        # Someone may have added rounds below the totals, or an average or a sum of their own.
        label, is_below = row[1][0], at > end
        counts = kind_of(label) == "number" if is_below else kind_of(label) != "summary"
        if counts:
            line = Line(row[0], cells.scores(row, players), label or None)
            (added if is_below else lines).append(line)
        elif not is_total[at] and any(column.cell(row) for column in seats):
            cells.note(NOT_SCORES, row[0])
    names = [name for name in players if any(name in line.scores for line in lines + added)]
    found = Found(layout.tab, layout.body[0][0], names or [*players], None, lines)
    last = layout.body[min(end, len(is_total) - 1)]
    found = _with_lives(cells, found, cells.scores(last, players) if any(is_total) else {}, last)
    found.lines += added
    return found


def _rounds(cells: Cells, found: Found, rows: list[Row]) -> Found:
    number, player, change, total = cells.layout.columns[3:7]
    seen, totals = set[str](), {}
    for row in rows:
        name, label = cells.name(row, player), number.cell(row) or None
        if not found.lines or name in seen or label != found.lines[-1].round:
            found.lines.append(Line(row[0], {}, label))
            seen.clear()
        seen.add(name)
        found.lines[-1].scores.update(cells.scores(row, {name: change}))
        totals[name] = cells.score(row, total) or 0
    found.names = list(totals)
    return _with_lives(cells, found, totals, rows[-1])


def _with_lives(cells: Cells, found: Found, totals: dict[str, int], row: Row) -> Found:
    """What everyone's total has more than their scores make is what they started with."""
    added = found.totals()
    lives = {name: total - added.get(name, 0) for name, total in totals.items()}
    if len(set(lives.values())) > 1 or min(lives.values(), default=0) < 0:
        name = max(lives, key=lambda name: abs(lives[name]))
        raise cells.wrong_total(row, None, totals[name], added.get(name, 0))
    lines = [Line(found.row, lives, None), *found.lines]
    found.lines = [line for line in lines if line.round or any(line.scores.values())]
    return found


def _results(cells: Cells, found: Found, rows: list[Row]) -> Found:
    """The lowest total wins if the ranks say so. Someone who sat out has 0 and comes last."""
    variant, title, player, total, rank = cells.layout.columns[3:8]
    game = game_called(found.counts_as) or plain_sheet()
    found.title = cells.text(rows[0], title, MAX_TITLE)
    if own := cells.text(rows[0], variant, MAX_NAME):
        found.counts_as, found.variant = "", own
    totals = {cells.name(row, player): cells.score(row, total) or 0 for row in rows}
    ranks = {cells.name(row, player): cells.score(row, rank) or 0 for row in rows[:MAX_LISTED]}
    last = max(2, *ranks.values())
    played = {name: score for name, score in totals.items() if score or ranks.get(name) != last}
    readings = [*product((totals, played), (False, True))]
    misses = [_misranked(scores, ranks, lowest_wins=lowest) for scores, lowest in readings]
    # In a knock-out the losers' totals can be in any order, so the winner says more than they do.
    faults = [
        (game.lowest_can_win and not _keeps_the_winner(scores, ranks, lowest_wins=lowest), missed)
        for (scores, lowest), missed in zip(readings, misses, strict=True)
    ]
    scores, lowest = readings[best := faults.index(min(faults))]
    found.names, found.lines = list(totals), [Line(found.row, scores)]
    found.lowest_wins = None if faults[best] == faults[best ^ 1] else lowest
    could_leave = game.lowest_can_win and not found.is_a_list
    if misses[best] and could_leave and (left := _leavers(totals, ranks)):
        found.lines, found.lowest_wins, found.went_home = [Line(found.row, totals)], True, left
        cells.note(_WENT_HOME, found.row)
    elif misses[best]:
        cells.note(_RANKED_AFRESH, found.row)
    return found


def _leavers(totals: dict[str, int], ranks: dict[str, int]) -> tuple[str, ...]:
    """Those whose going home explains the ranks, if the lowest total won. They come last."""
    names = sorted(ranks, key=ranks.__getitem__)
    steps = [totals[behind] - totals[ahead] for ahead, behind in pairwise(names)]
    drops = [place for place, step in enumerate(steps, start=1) if step < 0]
    is_clear = len(drops) == 1 and drops[0] >= 2 and max(steps) > 0
    return tuple(names[drops[0] :]) if is_clear else ()


def _keeps_the_winner(totals: dict[str, int], ranks: dict[str, int], *, lowest_wins: bool) -> bool:
    best = (min if lowest_wins else max)(totals.values(), default=0)
    return all(totals.get(name) == best for name, rank in ranks.items() if rank == 1)


def _misranked(totals: dict[str, int], ranks: dict[str, int], *, lowest_wins: bool) -> int:
    """How often the ranks and the totals disagree on whether one player is ahead of another."""
    ahead, pairs = lt if lowest_wins else gt, permutations(totals.keys() & ranks, 2)
    return sum(ahead(totals[a], totals[b]) != (ranks[a] < ranks[b]) for a, b in pairs)
