"""The plain sheet: the table says what each side made, and a few house rules do the rest."""

from collections.abc import Sequence

from scorekeeper.engine.common import check_room
from scorekeeper.engine.entry import Entry
from scorekeeper.engine.game import Game, Step
from scorekeeper.engine.line import Line
from scorekeeper.engine.names import Names, check_note
from scorekeeper.engine.numbers import Score
from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.round_limit import why_it_ends
from scorekeeper.engine.text import Text, Value, _
from scorekeeper.games.plain.entries import Rebuy, Round
from scorekeeper.games.plain.house import House
from scorekeeper.games.plain.presets import PRESETS
from scorekeeper.games.plain.scores import scores_of
from scorekeeper.games.plain.state import State


class Plain(Game[State]):
    key = "plain"
    name = _("Plain sheet")
    blurb = _("For any other game: you score, it adds up.")
    players = range(2, 13)
    lowest_can_win = True
    house = House
    state = State
    entries = (Round, Rebuy)
    game_presets = PRESETS
    takes_any_scores = True
    takes_latecomers = True
    fewest_after_leaving = 2

    def expects(self, table: State) -> Sequence[type[Entry]]:
        return self.entries if table.may_rebuy else (Round,)

    def in_the_menu(self, table: State) -> Sequence[type[Entry]]:
        """The prompt has a button for each rebuy."""
        return (Rebuy,)

    def why_not(self, table: State, kind: type[Entry]) -> Refusal:
        if seats := table.just_knocked_out:
            return _no_rebuy(table, seats[0])
        return Refusal(_("The latest round knocked nobody out."), rule="knock-out")

    def describe(self, entry: Entry, names: Names, house: House) -> Value:
        if isinstance(entry, Round):
            return entry.describe(names, house.teams, house.parts)
        return super().describe(entry, names, house)

    def strength(self, table: State, seat: int) -> tuple[Score, ...]:
        if not table.knocks_out:
            return super().strength(table, seat)
        if seat in table.never_played and table.playing != [seat]:
            return (-1,)
        lasted = table.out_since[seat] if seat in table.out else table.next_round
        return (lasted, -table.totals[seat])

    def fewest_left(self, table: State) -> int | None:
        return 1 if table.knocks_out else self.fewest_after_leaving

    def send_home(self, table: State, seat: int) -> State:
        return table.without([seat]).but(finished=table.knocks_out and len(table.playing) == 2)

    def apply(self, table: State, entry: Entry) -> Step[State]:
        if isinstance(entry, Rebuy):
            return self._rebuy(table, entry)
        assert isinstance(entry, Round)
        scores, working = scores_of(table, entry)
        check_note(entry.note or "")
        sides = len(table.side_numbers)
        changes = tuple(scores.get(seat % sides) for seat in table.seats)
        title = entry.with_note(_("Dealt by %(name)s", name=table.names[table.dealer]))
        after, remarks = self._ending(table.scored(Line(title, changes)))
        return after.dealt_on(), [Line(title, changes, (*working, *remarks))]

    def _ending(self, table: State) -> tuple[State, list[Text]]:
        """Who is out after a round, and whether the session is over."""
        target = table.house.target
        reached_by, remarks = table.at_or_past(target), list[Text]()
        if table.knocks_out:
            table, remarks = _knocked_out(table, reached_by)
            if len(table.playing) == 1:
                return table.but(finished=True), remarks
            reached_by = []
        if not (endings := why_it_ends(table, target, reached_by)):
            return table, remarks
        if table.house.play_on_tie and self._is_level(table):
            return table, [*remarks, _("First place is tied, so play goes on.")]
        return table.but(finished=True), [*remarks, *endings]

    def _is_level(self, table: State) -> bool:
        strengths = [self.strength(table, side[0]) for side in table.sides]
        return strengths.count(max(strengths)) > 1

    def _rebuy(self, table: State, rebuy: Rebuy) -> Step[State]:
        seat = rebuy.seat
        table.check_seat(seat, "seat")
        if seat not in table.may_rebuy:
            raise _no_rebuy(table, seat)
        check_room(self, table, "seat")
        used = {**table.rebuys_used, seat: table.rebuys_used.get(seat, 0) + 1}
        title = rebuy.describe(table.names)
        return table.but(rebuys_used=used).playing_again(seat, table.worst_total, title)


def _knocked_out(table: State, over: list[int]) -> tuple[State, list[Text]]:
    target, remarks = table.house.target, []
    if over == table.playing:
        lowest = min(table.totals[seat] for seat in over)
        over = [seat for seat in over if table.totals[seat] > lowest]
        remarks = [_("All have reached %(target)s, so the lowest total stays in.", target=target)]
    remarks += [_("%(name)s is knocked out.", name=table.names[seat]) for seat in over]
    return table.without(over) if over else table, remarks


def _no_rebuy(table: State, seat: int) -> Refusal:
    name = table.names[seat]
    reason = _("%(name)s was not knocked out by the latest round.", name=name)
    if seat in table.just_knocked_out:
        reason = _("%(name)s has no rebuy left.", name=name)
    return Refusal(reason, "seat", rule="knock-out")
