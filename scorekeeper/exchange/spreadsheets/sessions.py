"""From a tab's rows to its sessions. Both layouts share the rule for where one starts."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby

from scorekeeper.engine.names import Names, folded
from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.sheet import MAX_ENTRIES
from scorekeeper.engine.text import _
from scorekeeper.exchange.spreadsheets.cells import Cells
from scorekeeper.exchange.spreadsheets.found import Found, Line
from scorekeeper.exchange.spreadsheets.layout import Column, Layout
from scorekeeper.exchange.spreadsheets.mapping import Mapping, Role
from scorekeeper.exchange.spreadsheets.rows import KEYS, Key, Rows
from scorekeeper.exchange.spreadsheets.tabs import Question

_SAY_ROWS = _("What do these numbers stand for?")
_GO_ON = _("Do the totals start again from 0 here, or do they go on from above?")
_COMES_AGAIN = _(
    "This date, table or title is also further up. Does another session start here? "
    "If it is the same one, sort the rows in the file."
)


def sessions_of(cells: Cells, mapping: Mapping) -> Iterator[Found]:
    """Their lines are as in the file, so they may still be running totals."""
    layout, seen = cells.layout, set[Key]()
    players, roles = _players(layout, mapping), [column.role for column in layout.having(*KEYS)]
    if players and not mapping.rows:
        raise layout.question(_SAY_ROWS, "rows", layout.body[0][0])
    rows, may_come_again = Rows(cells, mapping, players), mapping.rows == "results"
    for key, run in groupby(rows if players else _gathered(rows), lambda pair: pair[0]):
        named = {role: text for role, text in zip(roles, key[1], strict=True) if text}
        for lines in _split((line for _key, line in run), layout, mapping):
            row = lines[0].row
            if lines[1:] and not mapping.rows:
                raise layout.question(_SAY_ROWS, "rows", lines[1].row)
            may_come_again |= key in seen and layout.tab.is_named(row, mapping.keep_rows)
            if key in seen and not may_come_again and lines[0].round != "1":
                raise layout.question(_COMES_AGAIN, "row", row)
            present = dict.fromkeys(name for line in lines for name in line.scores)
            names = [name for name in players or present if name in present]
            found = Found(layout.tab, row, names, key[0], lines, named.get(Role.TITLE, ""))
            yield found.played_as(named.get(Role.GAME, ""))
        seen.add(key)


def _players(layout: Layout, mapping: Mapping) -> dict[str, Column]:
    """Raises the first doubt about a column. Empty where each player has a row."""
    row, header = layout.header[0] or layout.body[0][0], layout.header[1]
    columns, names, points = map(layout.having, (Role.PLAYER, Role.NAMES, Role.POINTS))
    for column in layout.columns:
        if column.doubt:
            raise layout.question(column.doubt[0], "columns", row, column)
    if (names or points) and (len(names) != 1 or not points or columns):
        reason = _("Choose one column of names and its points, or a column for each player.")
        raise layout.question(reason, "columns", row, (columns or names or points)[-1])
    for number, cells in layout.body if header and layout.tab.separator == "," else ():
        if cells[len(header) :] and any(re.fullmatch(r"\d{3}", cell) for cell in cells[1:]):
            raise layout.question(_("This row has more cells than the header."), "skip", number)
    typed = [column.name for column in columns] if header or names else mapping.players
    if len(typed) != len(columns):
        reason = _("There is no header. Give a name for each column of numbers.")
        raise layout.question(reason, "players", row)
    seated = Names()
    for name, column in zip(typed, columns, strict=True):
        try:
            seated = seated.joined_by(name, "columns" if header else "players")
        except Refusal as refusal:
            raise layout.question(refusal.reason, str(refusal.field), row, column) from None
    return dict(zip(seated, columns, strict=True))


def _gathered(rows: Rows) -> Iterator[tuple[Key, Line]]:
    """The rows for each player, as lines. Their next row of a round is on its next line.

    Unless the rows are sorted by player, nobody joins a line that another has left behind.
    """
    by_key = defaultdict(list)
    for key, line in rows:
        by_key[key].append(line)
    for key, own in by_key.items():
        by_player = own[0].scores.keys() == own[1 % len(own)].scores.keys()
        turns, lines = Counter[object](), dict[object, Line]()
        for line in own:
            theirs = line.round, *line.scores
            turn = turns[line.round] = max(turns[theirs], 0 if by_player else turns[line.round])
            turns[theirs] = turn + 1
            lines.setdefault((line.round, turn), line).scores.update(line.scores)
        yield from ((key, line) for line in lines.values())


def _split(lines: Iterator[Line], layout: Layout, mapping: Mapping) -> Iterator[list[Line]]:
    """At each result, where the rounds start again, or where totals do so after a gap."""
    own = [next(lines)]
    may_start_at_gaps = mapping.rows == "totals" and layout.having(Role.PLAYER)
    for line in lines:
        last = own[-1]
        is_first = line.round != last.round and bool({"0", "1"} & {line.round, last.round})
        starts = is_first and any(line.round == each.round for each in own)
        follows_a_gap = may_start_at_gaps and line.row > last.row + 1 and not line.round
        if follows_a_gap and _nearness(line, last.scores) > 0:
            if not mapping.totals:
                raise layout.question(_GO_ON, "totals", line.row)
            starts = mapping.totals == "restart"
        if starts or mapping.rows == "results" or len(own) == MAX_ENTRIES:  # too long to be kept
            yield own
            own = []
        own.append(line)
    yield own


def _nearness(line: Line, before: dict[str, int]) -> int:
    """Positive if its totals are nearer to 0 than to those before, and negative the other way."""
    return sum(abs(new - before.get(name, 0)) - abs(new) for name, new in line.scores.items())


def to_changes(sessions: Sequence[Found], carry: str | None) -> None:
    """From running totals, which `carry` says start again in each session, or go on."""
    standing: dict[str, int] = {}
    for found in sorted(sessions, key=lambda each: str(each.date)):
        if all((line.round or "").isdecimal() for line in found.lines):  # the newest may be on top
            found.lines.sort(key=lambda line: float(line.round or 0))
        totals = {name: standing.get(folded(name), 0) for name in found.names}
        if not carry and _nearness(found.lines[0], totals) < 0:
            raise Question(_GO_ON, "totals", found.tab, found.row)
        totals = totals if carry == "continue" else dict.fromkeys(totals, 0)
        for _row, scores, _round in found.lines:
            for name in totals.keys() & scores.keys():
                scores[name], totals[name] = scores[name] - totals[name], scores[name]
        standing |= {folded(name): total for name, total in totals.items()}
