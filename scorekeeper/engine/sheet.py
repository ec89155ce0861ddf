"""The replay: a set-up and a list of entries give the sheet. Everything else reads that."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from scorekeeper.engine import moves
from scorekeeper.engine.entry import Entry
from scorekeeper.engine.game import AnyGame, AnyTable
from scorekeeper.engine.line import Line
from scorekeeper.engine.numbers import Score
from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.setup import Setup
from scorekeeper.engine.standings import Standings
from scorekeeper.engine.text import _

MAX_ENTRIES = 5000


@dataclass(frozen=True, slots=True, eq=False)
class Row:
    """A line in its place on the sheet."""

    line: Line
    index: int
    """Of the entry that wrote it."""
    number: int | None
    """Of its round, from 1; `None` for a line that is no round."""
    totals: tuple[Score, ...]
    """The running totals after it."""


@dataclass(frozen=True)
class Sheet:
    setup: Setup
    table: AnyTable
    """After the last entry that counts."""
    entries: tuple[Entry, ...] = ()
    rows: tuple[Row, ...] = ()
    uncounted: tuple[Entry, ...] = ()
    """The first entry that the rules refuse, and all after it."""
    refusal: Refusal | None = None

    @classmethod
    def replay(cls, setup: Setup, entries: Sequence[Entry] = ()) -> "Sheet":
        return cls(setup, setup.first_table())._continued(entries)

    @property
    def game(self) -> AnyGame:
        return self.setup.game

    @cached_property
    def standings(self) -> Standings:
        return Standings.at(self.game, self.table)

    def offered(self) -> list[type[Entry]]:
        return [] if self.uncounted else moves.offered(self.game, self.table)

    def check_offered(self, kind: type[Entry]) -> None:
        if self.uncounted:
            raise Refusal(_("Edit or delete the entries that no longer fit first."))
        moves.check_offered(self.game, self.table, kind)

    def before(self, index: int) -> "Sheet":
        """The sheet as it stood before the entry at this index."""
        return Sheet.replay(self.setup, self.entries[:index])

    def play(self, entry: Entry) -> "Sheet":
        """One entry more, which must count."""
        self.check_offered(type(entry))
        sheet = self._continued([entry])
        if sheet.refusal:
            raise sheet.refusal
        return sheet

    def _continued(self, entries: Sequence[Entry]) -> "Sheet":
        """As many of these entries as count; the rest are kept as `uncounted`."""
        check_entry_count(len(self.entries) + len(entries))
        table, rows, counted, refusal = self.table, list(self.rows), 0, None
        for entry in entries:
            try:
                after, lines = moves.apply(self.game, table, entry)
            except Refusal as refused:
                refusal = refused.with_traceback(None)
                break
            rows.extend(_rows(table, lines, len(self.entries) + counted))
            table, counted = after, counted + 1
        kept = (*self.entries, *entries[:counted])
        return Sheet(self.setup, table, kept, tuple(rows), tuple(entries[counted:]), refusal)


def check_entry_count(count: int) -> None:
    if count > MAX_ENTRIES:
        raise Refusal(_("A session holds at most %(limit)s entries.", limit=MAX_ENTRIES))


def _rows(before: AnyTable, lines: Sequence[Line], index: int) -> Iterable[Row]:
    totals, rounds = before.totals, before.rounds
    for line in lines:
        totals += (0,) * (len(line.changes) - len(totals))  # a latecomer's new column
        changes = zip(totals, line.changes, strict=True)
        totals = tuple(total + (change or 0) for total, change in changes)
        rounds += line.is_round
        yield Row(line, index, rounds if line.is_round else None, totals)
