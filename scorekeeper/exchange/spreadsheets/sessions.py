"""From a tab's rows to its sessions. Both layouts share the rule for where one starts."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from scorekeeper.engine.names import Names, folded
from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.text import _
from scorekeeper.exchange.spreadsheets.cells import Cells
from scorekeeper.exchange.spreadsheets.found import Found, Line
from scorekeeper.exchange.spreadsheets.layout import Column, Layout
from scorekeeper.exchange.spreadsheets.mapping import Mapping, Role
from scorekeeper.exchange.spreadsheets.rows import KEYS, Key, Rows
from scorekeeper.exchange.spreadsheets.tabs import Question

_SAY_ROWS = _("What is in a row? The numbers alone can’t tell.")
_COMES_AGAIN = _(
    "This date, table or title is also further up. Does another session start here? "
    "If it is the same one, sort the rows in the file."
)


def sessions_of(cells: Cells, mapping: Mapping) -> Iterator[Found]:
    """Their lines are as in the file, so they may still be running totals."""
    layout = cells.layout
    players, roles = players_of(layout, mapping), [column.role for column in layout.having(*KEYS)]
    if players and not mapping.rows:
        raise layout.question(_SAY_ROWS, "rows", layout.body[0][0])
    rows = Rows(cells, mapping, players)
    for (date, texts), lines in _runs(rows, layout, mapping) if players else _gathered(rows):
        if len(lines) > 1 and not mapping.rows:
            raise layout.question(_SAY_ROWS, "rows", lines[1].row)
        named = {role: text for role, text in zip(roles, texts, strict=True) if text}
        for own in _split(lines, mapping):
            scores = (pair for line in own for pair in line.scores.items())
            present = {name: 0 for name, score in scores if score or not mapping.zero_is_absent}
            if names := [name for name in players or present if name in present]:
                found = Found(layout.tab, own[0].row, names, date, own, named.get(Role.TITLE, ""))
                yield found.played_as(named.get(Role.GAME, ""))


def players_of(layout: Layout, mapping: Mapping) -> dict[str, Column]:
    """Raises the first doubt about a column. Empty where each player has a row."""
    (row, header), columns = layout.header, layout.having(Role.PLAYER)
    row, names, points = (
        row or layout.body[0][0],
        layout.having(Role.NAMES),
        layout.having(Role.POINTS),
    )
    for column in layout.columns:
        if column.doubt:
            raise layout.question(column.doubt[0], "columns", row, column)
    if (names or points) and (len(names) != 1 or not points or columns):
        reason = _("Choose one column of names and its points, or a column for each player.")
        raise layout.question(reason, "columns", row, (columns or names or points)[-1])
    for number, cells in layout.body if header and layout.tab.separator == "," else ():
        if cells[len(header) :] and any(re.fullmatch(r"\d{3}", cell) for cell in cells[1:]):
            raise layout.question(_("This row has more cells than the header."), "skip", number)
    typed, seated = (
        [column.name for column in columns] if header or names else mapping.players,
        Names(),
    )
    if len(typed) != len(columns):
        reason = _(
            "There is no header. Give a name for each column of numbers: %(columns)s.",
            columns=tuple(column.letter for column in columns[:20]),
        )
        raise layout.question(reason, "players", row)
    for name, column in zip(typed, columns, strict=True):
        try:
            seated = seated.joined_by(name, "columns" if header else "players")
        except Refusal as refusal:
            raise layout.question(refusal.reason, str(refusal.field), row, column) from None
    return dict(zip(seated, columns, strict=True))


def _runs(rows: Rows, layout: Layout, mapping: Mapping) -> Iterator[tuple[Key, list[Line]]]:
    """With a column for each player, a session's rows follow one another."""
    seen, may_come_again = set(), mapping.rows == "results"
    for key, run in groupby(rows, lambda pair: pair[0]):
        lines = [line for _key, line in run]
        may_come_again |= key in seen and layout.tab.is_named(lines[0].row, mapping.keep_rows)
        if key in seen and not may_come_again and lines[0].round != "1":
            raise layout.question(_COMES_AGAIN, "row", lines[0].row)
        seen.add(key)
        yield key, lines


def _gathered(rows: Rows) -> Iterable[tuple[Key, list[Line]]]:
    """With a row for each, in any order. Their next row of a round is on its next line."""
    found: dict[Key, list[Line]] = {}
    latest: dict[tuple[Key, str | None], Line] = {}
    for key, line in rows:
        if (same := latest.get((key, line.round))) and same.scores.keys().isdisjoint(line.scores):
            same.scores.update(line.scores)
        else:
            found.setdefault(key, []).append(line)
            latest[key, line.round] = line
    return found.items()


def _split(lines: list[Line], mapping: Mapping) -> Iterator[list[Line]]:
    """At each result, or where the rounds start again."""
    own = lines[:1]
    for line in lines[1:]:
        is_first = line.round in ("0", "1") and own[-1].round != line.round
        if mapping.rows == "results" or (is_first and line.round in {each.round for each in own}):
            yield own
            own = []
        own.append(line)
    yield own


def to_changes(sessions: Sequence[Found], carry: str | None) -> None:
    """From running totals, which `carry` says start again in each session, or go on."""
    standing: dict[str, int] = {}
    for found in sorted(sessions, key=lambda each: str(each.date)):
        if all((line.round or "").isdecimal() for line in found.lines):  # the newest may be on top
            found.lines.sort(key=lambda line: float(line.round or 0))
        totals = {name: standing.get(folded(name), 0) for name in found.names}
        first = found.lines[0].scores.items()
        if not carry and sum(abs(new - totals.get(name, 0)) - abs(new) for name, new in first) < 0:
            reason = _("A new session starts here. Do the totals start again from 0, or go on?")
            raise Question(reason, "totals", found.tab, found.row)
        totals = totals if carry == "continue" else dict.fromkeys(totals, 0)
        for _row, scores, _round in found.lines:
            for name in totals.keys() & scores.keys():
                scores[name], totals[name] = scores[name] - totals[name], scores[name]
        standing |= {folded(name): total for name, total in totals.items()}
