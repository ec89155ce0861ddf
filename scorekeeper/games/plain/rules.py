"""The plain sheet: the table works each round out, and the sheet adds up."""

from dataclasses import dataclass
from typing import Any, Self

from scorekeeper.engine.common import check_zero_sum
from scorekeeper.engine.entry import Entry
from scorekeeper.engine.game import Game, Step
from scorekeeper.engine.line import Line
from scorekeeper.engine.names import check_note
from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.round_limit import why_it_ends
from scorekeeper.engine.table import Table
from scorekeeper.engine.text import _
from scorekeeper.games.plain.entries import Round
from scorekeeper.games.plain.house import House


@dataclass(frozen=True, kw_only=True)
class State(Table[House]):
    have_scored: frozenset[int] = frozenset()

    @property
    def zero_sum(self) -> bool:
        return self.house.zero_sum

    @property
    def lowest_wins(self) -> bool:
        return self.house.lowest_wins

    @property
    def never_played(self) -> frozenset[int]:
        return frozenset(self.seats if self.rounds else ()) - self.have_scored

    def scored(self, line: Line, **others: Any) -> Self:
        """In a round 0 is a score, but in an adjustment it means none."""
        no_score = (None,) if line.is_round else (None, 0)
        seats = {seat for seat, change in enumerate(line.changes) if change not in no_score}
        have_scored = self.have_scored if seats <= self.have_scored else self.have_scored | seats
        return super().scored(line, have_scored=have_scored, **others)


class Plain(Game[State]):
    key = "plain"
    name = _("Plain sheet")
    blurb = _("For any other game: you score, it adds up.")
    players = range(2, 13)
    lowest_can_win = True
    house = House
    state = State
    entries = (Round,)
    takes_any_scores = True
    takes_latecomers = True
    fewest_after_leaving = 2

    def apply(self, table: State, entry: Entry) -> Step[State]:
        assert isinstance(entry, Round)
        playing, target = table.playing, table.house.target
        scores = table.given(entry.scores, "scores", playing)
        if not scores:
            raise Refusal(_("Enter a score for at least one player."), "scores")
        if table.zero_sum:
            check_zero_sum(sum(scores.values()), "scores", rule="scoring")
        check_note(entry.note or "")
        reached_by = [
            table.names[seat]
            for seat in playing
            if target and table.totals[seat] + scores.get(seat, 0) >= target
        ]
        endings = why_it_ends(table.house, table.next_round, target, reached_by)
        title = entry.with_note(_("Dealt by %(name)s", name=table.names[table.dealer]))
        line = Line(title, entry.scores, tuple(endings))
        return table.scored(line, dealer=table.after(table.dealer), finished=bool(endings)), [line]
