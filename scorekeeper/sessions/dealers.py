"""Edits that say who dealt an earlier round.

A round's dealer is not stored with it. It follows from the first dealer, the rounds before it and
any changes of dealer, so those are what such an edit changes.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

from scorekeeper.engine.common import Dealer
from scorekeeper.engine.entry import Entry
from scorekeeper.engine.game import AnyTable
from scorekeeper.engine.sheet import Sheet
from scorekeeper.sessions.journal import Action, Edit


@dataclass(frozen=True)
class RoundStart:
    """The place on a sheet where a round begins."""

    before: Sheet
    changes_of_dealer: tuple[int, ...]
    """The indices of those made since the previous round."""
    unchanged: Sheet
    """The sheet without them."""

    @classmethod
    def at(cls, sheet: Sheet, index: int) -> "RoundStart":
        before = sheet.before(index)
        entries, rounds = before.entries, before.table.rounds
        since = takewhile(lambda at: before.tables[at].rounds == rounds, reversed(range(index)))
        if not (changes := sorted(at for at in since if isinstance(entries[at], Dealer))):
            return cls(before, (), before)
        others = [entry for at, entry in enumerate(entries) if at not in changes]
        return cls(before, tuple(changes), before.rewritten(before.setup, others))

    def dealt_by(self, seat: int) -> AnyTable:
        """Raises a `Refusal` if that seat can't deal."""
        self.before.table.check_playing(seat, "dealer")
        table: AnyTable = self.before.game.give_deal(self.before.table, seat)
        return table

    def correction(self, positions: Sequence[int], entries: Sequence[Entry], dealer: int) -> Edit:
        if dealer == self.before.table.dealer:
            return Edit(Action.CORRECT, tuple(entries), tuple(positions), tuple(positions))
        opening, first_dealer = self._giving_the_deal_to(dealer)
        start = len(self.unchanged.entries)
        shift = start + len(opening) - positions[0]
        at = (*range(start, start + len(opening)), *(position + shift for position in positions))
        removed = (*self.changes_of_dealer, *positions)
        return Edit(Action.CORRECT, (*opening, *entries), at, removed, first_dealer=first_dealer)

    def insertion(self, entries: Sequence[Entry], dealer: int) -> Edit:
        """A change of dealer was made for the round that follows, so it stays with that round."""
        opening, first_dealer = self._giving_the_deal_to(dealer)
        added, start = [*opening, *entries], len(self.unchanged.entries)
        if self.changes_of_dealer:
            so_far = [*self.unchanged.entries, *added]
            table = self.before.rewritten(self.before.setup, so_far).table
            seat = self.before.table.dealer  # the inserted round may knock that player out
            added.append(Dealer(seat=seat if seat in table.playing else table.after(seat)))
        at = tuple(range(start, start + len(added)))
        removed = self.changes_of_dealer
        return Edit(Action.INSERT, tuple(added), at, removed, first_dealer=first_dealer)

    def _giving_the_deal_to(self, seat: int) -> tuple[list[Entry], int | None]:
        """The entries to add before the round, and the new first dealer, if any."""
        table = self.unchanged.table
        if seat == table.dealer:
            return [], None
        if not table.rounds and seat < len(self.before.setup.names):
            return [], seat
        return [Dealer(seat=seat)], None
