"""From a tab's rows to its sessions. Both layouts share the rule for where one starts."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from scorekeeper.engine.names import MAX_NAME, clean_line, clean_name, folded
from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.text import _
from scorekeeper.exchange.spreadsheets.cells import Cells
from scorekeeper.exchange.spreadsheets.columns import Column
from scorekeeper.exchange.spreadsheets.found import Found, Line
from scorekeeper.exchange.spreadsheets.layout import Layout, is_named
from scorekeeper.exchange.spreadsheets.mapping import Mapping, Role
from scorekeeper.exchange.spreadsheets.rows import Key, Rows
from scorekeeper.exchange.spreadsheets.tabs import Question, unguarded
from scorekeeper.sessions.session import MAX_TITLE

_SAY_ROWS = _("What is in a row? The numbers alone can’t tell.")
_COMES_AGAIN = _(
    "This date, table or title is also further up. Does another session start here? "
    "If it is the same one, sort the rows in the file."
)


def sessions_of(cells: Cells, mapping: Mapping) -> Iterator[Found]:
    """Their lines are as in the file, so they may still be running totals."""
    layout = cells.layout
    players = _players(layout, mapping)
    if players and not mapping.rows:
        raise layout.question(_SAY_ROWS, "rows", layout.body[0][0])
    rows = iter(Rows(cells, mapping, players))
    for key, lines in _runs(rows, layout, mapping) if players else _gathered(rows):
        if len(lines) > 1 and not mapping.rows:
            raise layout.question(_SAY_ROWS, "rows", lines[1].row)
        for own in _split(lines, mapping):
            present = dict.fromkeys(
                name
                for line in own
                for name, score in line.scores.items()
                if score or not mapping.zero_is_absent
            )
            if names := [name for name in players or present if name in present]:
                yield _found(layout, key, names, own)


def _players(layout: Layout, mapping: Mapping) -> dict[str, Column]:
    """Raises the first doubt about a column. Empty where each player has a row."""
    row = layout.header[0] or layout.body[0][0]
    for column in layout.columns:
        if column.doubt:
            raise layout.question(column.doubt[0], "columns", row, column)
    names, points = layout.having(Role.NAMES), layout.having(Role.POINTS)
    columns = layout.having(Role.PLAYER)
    if names or points:
        if len(names) != 1 or not points or columns:
            reason = _("Choose one column of names and its points, or a column for each player.")
            raise layout.question(reason, "columns", row, (columns or names or points)[-1])
        return {}
    typed = [column.name for column in columns] if layout.header[0] else mapping.players
    if len(typed) != len(columns):
        reason = _(
            "There is no header. Give a name for each column of numbers: %(columns)s.",
            columns=tuple(column.letter for column in columns[:20]),
        )
        raise layout.question(reason, "players", row)
    players: dict[str, Column] = {}
    for text, column in zip(typed, columns, strict=True):
        try:
            if folded(name := clean_name(text, "players")) in map(folded, players):
                raise Refusal(_("%(name)s has two columns.", name=name))
        except Refusal as refusal:
            field = "columns" if layout.header[0] else "players"
            raise layout.question(refusal.reason, field, row, column) from None
        players[name] = column
    return players


def _runs(
    rows: Iterator[tuple[Key, Line]], layout: Layout, mapping: Mapping
) -> Iterator[tuple[Key, list[Line]]]:
    """With a column for each player, a session's rows follow one another."""
    seen, may_come_again = set(), mapping.rows == "results"
    for key, run in groupby(rows, lambda pair: pair[0]):
        lines = [line for _key, line in run]
        if key in seen and not may_come_again and lines[0].round != "1":
            if not (may_come_again := is_named(layout.tab, lines[0].row, mapping.keep_rows)):
                raise layout.question(_COMES_AGAIN, "row", lines[0].row)
        seen.add(key)
        yield key, lines


def _gathered(rows: Iterator[tuple[Key, Line]]) -> Iterator[tuple[Key, list[Line]]]:
    """With a row for each, in any order. Their next row of a round is on its next line."""
    found: dict[Key, dict[tuple[str | None, int], Line]] = {}
    turns: dict[tuple[Key, str | None], int] = {}
    for key, line in rows:
        lines, turn = found.setdefault(key, {}), turns.get((key, line.round), 0)
        if (same := lines.get((line.round, turn))) and line.scores.keys() & same.scores.keys():
            turn = turns[key, line.round] = turn + 1
        lines.setdefault((line.round, turn), line).scores.update(line.scores)
    return ((key, list(lines.values())) for key, lines in found.items())


def _split(lines: list[Line], mapping: Mapping) -> Iterator[list[Line]]:
    """At each result, or where the rounds start again."""
    own: list[Line] = []
    for line in lines:
        is_first = line.round in ("0", "1") and own and own[-1].round != line.round
        if own and (
            mapping.rows == "results" or (is_first and line.round in {e.round for e in own})
        ):
            yield own
            own = []
        own.append(line)
    yield own


def _found(layout: Layout, key: Key, names: list[str], lines: list[Line]) -> Found:
    found = Found(layout.tab, names, key.date, lines)
    for column, cell in zip(
        layout.having(Role.SESSION, Role.TITLE, Role.GAME), key.cells, strict=True
    ):
        try:
            if column.role is Role.TITLE:
                found.title = clean_line(unguarded(cell), MAX_TITLE, "skip")
            elif column.role is Role.GAME and cell:
                found.played_as(clean_line(unguarded(cell), MAX_NAME, "skip"))
        except Refusal as refusal:
            raise layout.question(refusal.reason, "skip", lines[0].row, column) from None
    return found


def to_changes(sessions: Sequence[Found], carry: str | None) -> None:
    """From running totals, which `carry` says start again in each session, or go on."""
    standing: dict[str, int] = {}
    are_dated = all(found.date for found in sessions)
    for found in sorted(sessions, key=lambda each: str(each.date)) if are_dated else sessions:
        if all((line.round or "").isdecimal() for line in found.lines):  # the newest may be on top
            found.lines.sort(key=lambda line: float(line.round or 0))
        first = [
            (new, standing[folded(n)])
            for n, new in found.lines[0].scores.items()
            if folded(n) in standing
        ]
        if not carry and sum(abs(new - old) - abs(new) for new, old in first) < 0:
            reason = _("A new session starts here. Do the totals start again from 0, or go on?")
            raise Question(reason, "totals", found.tab, found.lines[0].row)
        totals = {n: standing.get(folded(n), 0) if carry == "continue" else 0 for n in found.names}
        for line in found.lines:
            for name in totals.keys() & line.scores.keys():
                line.scores[name], totals[name] = (
                    line.scores[name] - totals[name],
                    line.scores[name],
                )
        standing |= {folded(name): total for name, total in totals.items()}
