"""The replay: a set-up and a list of entries give the sheet. Everything else reads that."""

from bisect import bisect_left
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter

from scorekeeper.engine.common import COMMON_ENTRIES, CommonEntry, Result
from scorekeeper.engine.entry import Entry
from scorekeeper.engine.game import AnyGame, AnyTable, Step
from scorekeeper.engine.line import Line, SheetLine
from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.setup import Setup
from scorekeeper.engine.standings import Standings
from scorekeeper.engine.text import _

MAX_ENTRIES = 5000
MAX_SEATS = 50

HAS_UNCOUNTED = _("Edit or delete the entries that no longer fit first.")


@dataclass(frozen=True)
class Sheet:
    setup: Setup
    tables: tuple[AnyTable, ...]
    """The table before each entry that counts, and after the last."""
    entries: tuple[Entry, ...] = ()
    lines: tuple[SheetLine, ...] = ()
    uncounted: tuple[Entry, ...] = ()
    """The first entry that the rules refuse, and all after it."""
    refusal: Refusal | None = None

    @classmethod
    def replay(cls, setup: Setup, entries: Sequence[Entry] = ()) -> "Sheet":
        return cls(setup, (setup.first_table(),))._continued(entries)

    @property
    def game(self) -> AnyGame:
        return self.setup.game

    @property
    def table(self) -> AnyTable:
        return self.tables[-1]

    @cached_property
    def standings(self) -> Standings:
        return Standings.at(self.game, self.table)

    def offered(self) -> list[type[Entry]]:
        return [] if self.uncounted else offered(self.game, self.table)

    def check_offered(self, kind: type[Entry]) -> None:
        if self.uncounted:
            raise Refusal(HAS_UNCOUNTED)
        check_offered(self.game, self.table, kind)

    def lines_before(self, index: int) -> int:
        """How many lines the entries before this index wrote."""
        return bisect_left(self.lines, index, key=attrgetter("index"))

    def lines_of(self, index: int) -> tuple[SheetLine, ...]:
        return self.lines[self.lines_before(index) : self.lines_before(index + 1)]

    def before(self, index: int) -> "Sheet":
        """The sheet as it stood before the entry at this index."""
        if index > len(self.entries):
            raise Refusal(HAS_UNCOUNTED)
        lines = self.lines[: self.lines_before(index)]
        return Sheet(self.setup, self.tables[: index + 1], self.entries[:index], lines)

    def play(self, entry: Entry) -> "Sheet":
        """One entry more, which must count."""
        self.check_offered(type(entry))
        sheet = self._continued([entry])
        if sheet.refusal:
            raise sheet.refusal
        return sheet

    def rewritten(self, setup: Setup, entries: Sequence[Entry]) -> "Sheet":
        """The same as `replay`, but it starts at the first entry that differs from this sheet's."""
        if setup != self.setup:
            return Sheet.replay(setup, entries)
        pairs = enumerate(zip(self.entries, entries, strict=False))
        differences = (index for index, (old, new) in pairs if old is not new)
        same = next(differences, min(len(self.entries), len(entries)))
        return self.before(same)._continued(entries[same:])

    def _continued(self, entries: Sequence[Entry]) -> "Sheet":
        """As many of these entries as count; the rest are kept as `uncounted`."""
        check_entry_count(len(self.entries) + len(entries))
        tables, lines, refusal = list(self.tables), list(self.lines), None
        for index, entry in enumerate(entries, start=len(self.entries)):
            try:
                after, written = apply(self.game, tables[-1], entry)
            except Refusal as refused:
                refusal = refused.with_traceback(None)
                break
            lines.extend(_placed(written, tables[-1], index))
            tables.append(after)
        every, count = (*self.entries, *entries), len(tables) - 1
        return Sheet(self.setup, tuple(tables), every[:count], tuple(lines), every[count:], refusal)


def check_entry_count(count: int) -> None:
    if count > MAX_ENTRIES:
        raise Refusal(_("A session holds at most %(limit)s entries.", limit=MAX_ENTRIES))


def check_seat_count(count: int) -> None:
    """For new latecomers and imports. The replay takes any number, as stored sessions have more."""
    if count > MAX_SEATS:
        reason = _(
            "A session holds at most %(limit)s players, counting those who went home.",
            limit=MAX_SEATS,
        )
        raise Refusal(reason, "name")


def _placed(lines: Sequence[Line], before: AnyTable, index: int) -> Iterable[SheetLine]:
    totals, rounds = before.totals, before.rounds
    for line in lines:
        totals += (0,) * (len(line.changes) - len(totals))  # a latecomer's new column
        changes = zip(totals, line.changes, strict=True)
        totals = tuple(total + (change or 0) for total, change in changes)
        rounds += line.is_round
        yield SheetLine(
            *(line.title, line.changes, line.working, line.marks, line.is_round, line.feats),
            game_points=line.game_points,
            index=index,
            number=rounds if line.is_round else None,
            totals=totals,
        )


def entry_type(game: AnyGame, kind: object) -> type[Entry]:
    for candidate in (*game.entries, *COMMON_ENTRIES):
        if candidate.kind == kind:
            return candidate
    if not isinstance(kind, str):
        raise Refusal(_("An entry needs a “kind”."))
    raise Refusal(_("%(game)s has no entry “%(kind)s”.", game=game.name, kind=kind[:40]))


def read_entry(game: AnyGame, keys: object) -> Entry:
    if not isinstance(keys, Mapping):
        raise Refusal(_("An entry must be a JSON object."))
    return entry_type(game, keys.get("kind")).read(keys)


def offered(game: AnyGame, table: AnyTable) -> list[type[Entry]]:
    if table.finished:
        return []
    common = [entry for entry in COMMON_ENTRIES if entry.offered(game, table)]
    return [*game.expects(table), *common]


def paper_entry(game: AnyGame, table: AnyTable) -> type[Entry]:
    """The entry that takes a whole session from paper."""
    return game.paper_list if game.paper_list and game.paper_list in game.expects(table) else Result


def check_offered(game: AnyGame, table: AnyTable, kind: type[Entry]) -> None:
    if table.finished:
        raise Refusal(_("The session has finished, so nothing can follow."))
    if not issubclass(kind, CommonEntry):
        if kind not in game.expects(table):
            raise game.why_not(table, kind)
    elif not kind.offered(game, table):
        raise Refusal(kind.why_not(game, table))


def apply(game: AnyGame, table: AnyTable, entry: Entry) -> Step[AnyTable]:
    check_offered(game, table, type(entry))
    return entry.apply(game, table) if isinstance(entry, CommonEntry) else game.apply(table, entry)
