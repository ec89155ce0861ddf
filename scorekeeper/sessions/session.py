"""A session at one revision, and what an edit would make of it."""

import datetime as dt
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from typing import Any

from scorekeeper.engine.common import Join, Options, Result
from scorekeeper.engine.game import AnyGame, AnyTable
from scorekeeper.engine.kitty import Kitty
from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.sheet import Sheet, check_seat_count
from scorekeeper.engine.text import Value, _
from scorekeeper.games import find_game
from scorekeeper.sessions.journal import Action, Edit, Journal

MAX_TITLE = 80

MONEY = ("unit_value", "kitty_pays", "kitty_fee")
"""The columns that say how a session is settled."""

IN_THE_BIN = _("This session is in the bin. Restore it first.")
NOBODY_JOINS = _("Nobody can join a tournament’s table. The organiser seats late entrants.")
ONLY_TOTALS = _("With so many players, a session holds only their final totals.")


@dataclass(frozen=True, kw_only=True)
class Session:
    journal: Journal = field(hash=False)
    sheet: Sheet = field(hash=False)

    # These are stored under the same names: see `SessionRow`.
    id: str
    origin: str
    group_id: int
    revision: int
    sheet_revision: int
    date: dt.date
    started_at: dt.datetime
    saved_at: dt.datetime
    counts_as: str
    variant: str = ""
    title: str = ""
    note: str = ""
    unit_value: str = ""
    kitty_pays: str = ""
    kitty_fee: str = ""
    binned: bool = False
    rematch_id: str | None = None
    rematch_of: str | None = None
    saves: str = ""
    tournament_id: str | None = None
    series: int = 0
    table_number: int = 0
    closed: bool = False

    @property
    def game(self) -> AnyGame:
        return self.sheet.game

    @property
    def game_name(self) -> Value:
        """What the group calls the game."""
        return self.variant or find_game(self.counts_as).name

    @property
    def table(self) -> AnyTable:
        return self.sheet.table

    @property
    def kitty(self) -> Kitty | None:
        return Kitty(self.kitty_pays, self.kitty_fee) if self.kitty_pays else None

    @property
    def finished(self) -> bool:
        """A session with uncounted entries has no result yet."""
        return self.table.finished and not self.sheet.uncounted

    def accepts(self, revision: int) -> bool:
        """Whether a form from that revision is up to date. A new title or name doesn't matter."""
        oldest = self.revision if self.binned else self.sheet_revision
        return oldest <= revision <= self.revision

    def as_of(self, revision: int) -> "Session":
        """With the sheet that it had at an earlier revision."""
        return self._with(self.journal.as_of(revision))

    def edited(self, edit: Edit) -> "Session":
        """Raises a `Refusal` for an edit that can't be made.

        The edit's own entries must fit. Later ones that stop fitting are kept, uncounted.
        """
        self._check(edit)
        journal = self.journal.after([edit])
        if journal.setup.is_a_list and [*map(type, journal.entries)] != [Result]:
            raise Refusal(ONLY_TOTALS)
        if any(isinstance(entry, Join) for entry in edit.entries):
            self._check_seats(journal)
        if unfit := self.why_no_table(journal):
            raise unfit
        if edit.action is Action.RECORD:
            return replace(self, journal=journal, sheet=self.sheet.play(edit.entries[0]))
        after = self._with(journal)
        refusal, counted = after.sheet.refusal, len(after.sheet.entries)
        if refusal and edit.entries and counted <= journal.done[-1].subjects[-1][0]:
            raise refusal
        if edit.action is Action.CORRECT and self.has_the_sheet_of(after):
            raise Refusal(_("That is what the sheet says already."))
        return after

    def with_version(self, edits: Sequence[Edit], counted: int) -> "Session":
        """Raises a `Refusal` unless `counted` of the entries then count."""
        self._check(edits[0])
        after = self._with(self.journal.after(edits))
        if after.sheet.refusal and len(after.sheet.entries) < counted:
            raise after.sheet.refusal
        return after

    def check_can_reseat(self) -> None:
        if self.journal.items:
            raise Refusal(_("Seats can only be reordered before the first entry."))

    def _with(self, journal: Journal) -> "Session":
        sheet = self.sheet.rewritten(journal.setup, journal.entries)
        return replace(self, journal=journal, sheet=sheet)

    def _check(self, edit: Edit) -> None:
        if self.binned:
            raise Refusal(IN_THE_BIN)
        match edit.action:
            case Action.UNDO if not self.journal.done:
                raise Refusal(_("There is nothing to undo."))
            case Action.REDO if not self.journal.undone:
                raise Refusal(_("There is nothing to redo."))
            case Action.RESEAT:
                self.check_can_reseat()
            case Action.HOUSE if edit.house == self.sheet.setup.house:
                raise Refusal(_("Change at least one house rule."))
            case Action.DELETE | Action.CORRECT | Action.INSERT if self._shifts_seats(edit):
                reason = _("Someone joined later, and their seat would get another’s scores.")
                raise Refusal(reason)

    def _check_seats(self, after: Journal) -> None:
        old, new = (
            sum(isinstance(entry, Join) for entry in journal.entries)
            for journal in (self.journal, after)
        )
        if new > old:
            check_seat_count(len(after.setup.names) + new)

    def why_no_table(self, after: Journal) -> Refusal | None:
        """Why a tournament's table can't become that. Its ranking adds up the tables' totals."""
        if not self.tournament_id or after.setup.game is not self.game:
            return None
        house, entries = self.sheet.setup.house, after.entries
        if sum(isinstance(entry, Join) for entry in entries) > self.table.latecomers:
            return Refusal(NOBODY_JOINS, "name")
        wanted: list[Mapping[str, object]] = [after.setup.house.settings()]
        wanted += (entry.changes for entry in entries if isinstance(entry, Options))
        for settings in wanted:
            for name in house.counting_otherwise(settings):
                label = house.options()[name].label
                reason = _(
                    "“%(option)s” is the same at all of a tournament’s tables.", option=label
                )
                return Refusal(reason, name)
        return None

    def has_the_sheet_of(self, other: "Session") -> bool:
        mine, theirs = self.journal, other.journal
        return mine.setup == theirs.setup and mine.entries == theirs.entries

    def _shifts_seats(self, edit: Edit) -> bool:
        """Entries name seats by number, so a join can't be added or deleted ahead of another."""
        first = min((*edit.positions, *edit.at))
        items = enumerate(self.journal.items[first:], start=first)
        joins = {at for at, item in items if item.entry.kind == Join.kind}
        added = sum(isinstance(entry, Join) for entry in edit.entries)
        return bool(joins - set(edit.positions)) and len(joins & set(edit.positions)) != added


def money_of(session: object) -> dict[str, Any]:
    """Of a session, or of its row."""
    return {name: getattr(session, name) for name in MONEY}


COLUMNS = [each.name for each in fields(Session) if each.name not in ("journal", "sheet")]
