"""Pocha: predict your tricks exactly."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from scorekeeper.engine.entry import Entry, PerSeat
from scorekeeper.engine.game import Game, Step
from scorekeeper.engine.line import Line
from scorekeeper.engine.names import Names
from scorekeeper.engine.numbers import Score
from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.table import Table
from scorekeeper.engine.text import Signed, Text, Value, _, ngettext
from scorekeeper.games.pocha.entries import Bids, Round, Tricks
from scorekeeper.games.pocha.house import (
    PLAY_OFF,
    PRESETS,
    Deal,
    House,
    cards_to_take_out,
    schedule,
)
from scorekeeper.games.pocha.score import score_round


@dataclass(frozen=True, kw_only=True)
class State(Table[House]):
    sitting_out_rule = "play-off"

    deals: tuple[Deal, ...]
    survived: tuple[int, ...]
    """Per seat, the play-off rounds that it came through."""
    play_off: tuple[int, ...] = ()
    """The seats still in the play-off, once one is due."""
    bids: Mapping[int, int] | None = None
    trump: str | None = None

    @property
    def deal(self) -> Deal:
        if self.play_off:
            return Deal(self.house.deck // len(self.play_off), PLAY_OFF)
        return self.deals[self.rounds]

    @property
    def planned_rounds(self) -> int:
        return len(self.deals)

    @property
    def asks_trumps(self) -> bool:
        return self.house.trumps_count and not self.deal.in_coins

    @property
    def fixed_trumps(self) -> Text:
        if self.house.spanish:
            return _("Coins are always trumps in this round.")
        return _("Diamonds are always trumps in this round.")

    @property
    def cards_out(self) -> tuple[Text, ...]:
        """To be taken out of the deck before this round."""
        due = self.house.spanish and (self.play_off or not self.rounds)
        return cards_to_take_out(len(self.active)) if due else ()

    @property
    def active(self) -> list[int]:
        return list(self.play_off or self.seats)

    @property
    def mid_round(self) -> bool:
        return self.bids is not None

    def next_dealer(self, seat: int) -> int:
        """The first active seat beyond this one, in the direction that the deal passes."""
        if self.house.deal_passes == "on":
            return self.after(seat, self.active)
        return max(self.active, key=lambda other: (other - seat) % len(self.names))


class Pocha(Game[State]):
    key = "pocha"
    name = _("Pocha")
    blurb = _("Bid your tricks exactly. Also for Oh Hell and Wizard.")
    also_for = _("Oh Hell, Wizard")
    players = range(3, 10)
    house = House
    state = State
    entries = (Bids, Tricks)
    whole_round = Round
    presets = PRESETS
    feats = {"exact_bid": _("Exact bids")}

    def start(self, names: Names, house: House, dealer: int) -> State:
        zeros = (0,) * len(names)
        deals = schedule(house, len(names))
        return State(
            names=names, house=house, dealer=dealer, totals=zeros, deals=deals, survived=zeros
        )

    def expects(self, table: State) -> Sequence[type[Entry]]:
        return [Tricks] if table.mid_round else [Bids]

    def apply(self, table: State, entry: Entry) -> Step[State]:
        if isinstance(entry, Bids):
            return _bid(table, entry), []
        assert isinstance(entry, Tricks)
        line = _play(table, entry)
        if table.play_off:
            table, line = _break_tie(table, line)
        else:
            table = _end_if_due(table.scored(line))
        return table.but(bids=None, dealer=table.next_dealer(table.dealer)), [line]

    def describe(self, entry: Entry, names: Names, house: House) -> Value:
        if isinstance(entry, Bids):
            return entry.describe(names, house.suits)
        return super().describe(entry, names, house)

    def strength(self, table: State, seat: int) -> tuple[Score, ...]:
        return table.totals[seat], table.survived[seat]

    def give_deal(self, table: State, seat: int) -> State:
        return table.but(dealer=seat if seat in table.active else table.next_dealer(seat))

    def check_adjustment(self, table: State, amounts: Mapping[int, int]) -> None:
        if table.play_off:
            reason = _("The totals are final: only the play-off is left.")
            raise Refusal(reason, "amounts", rule="play-off")


def _bid(table: State, entry: Bids) -> State:
    bids = _counts(table, entry.bids, "bids", lambda name: _("Enter %(name)s’s bid.", name=name))
    if table.house.dealer_barred and sum(bids.values()) == table.deal.cards:
        reason = ngettext(
            "%(name)s can’t bid %(bid)s: the bids would add up to the %(num)s trick.",
            "%(name)s can’t bid %(bid)s: the bids would add up to the %(num)s tricks.",
            table.deal.cards,
            name=table.names[table.dealer],
            bid=bids[table.dealer],
        )
        raise Refusal(reason, "bids", table.dealer, rule="bidding")
    if table.deal.in_coins and entry.trump not in (None, "coins"):
        raise Refusal(table.fixed_trumps, "trump", rule="special-rounds")
    if table.asks_trumps and entry.trump is None:
        raise Refusal(_("Which suit is trumps?"), "trump")
    return table.but(bids=bids, trump="coins" if table.deal.in_coins else entry.trump)


def _play(table: State, entry: Tricks) -> Line:
    tricks = _counts(
        table,
        entry.tricks,
        "tricks",
        lambda name: _("Enter %(name)s’s tricks, even if it is 0.", name=name),
    )
    if sum(tricks.values()) != table.deal.cards:
        reason = _(
            "The tricks add up to %(total)s, but must make %(tricks)s.",
            total=sum(tricks.values()),
            tricks=table.deal.cards,
        )
        raise Refusal(reason, "tricks", rule="play")
    assert table.bids is not None
    return score_round(table.names, table.house, table.deal, table.trump, table.bids, tricks)


def _counts(
    table: State, values: PerSeat, field: str, missing: Callable[[str], Text]
) -> dict[int, int]:
    counts = table.given(values, field, table.in_turn, missing)
    for seat, count in counts.items():
        if not 0 <= count <= table.deal.cards:
            reason = _("This round, only 0 to %(cards)s is possible.", cards=table.deal.cards)
            raise Refusal(reason, field, seat)
    return counts


def _end_if_due(table: State) -> State:
    if table.rounds < len(table.deals):
        return table
    leaders = tuple(seat for seat in table.seats if table.totals[seat] == max(table.totals))
    if len(leaders) > 1 and table.house.play_off:
        return table.but(play_off=leaders)
    return table.but(finished=True)


def _break_tie(table: State, played: Line) -> tuple[State, Line]:
    """A play-off's scores stand apart from the totals: they only say who stays in."""
    scores = {seat: played.changes[seat] or 0 for seat in table.play_off}
    best = tuple(seat for seat in scores if scores[seat] == max(scores.values()))
    marks = table.per_seat({seat: Signed(score) for seat, score in scores.items()})
    line = replace(played, changes=table.per_seat({}), marks=marks)
    survived = tuple(count + (seat in best) for seat, count in enumerate(table.survived))
    return table.scored(line).but(play_off=best, survived=survived, finished=len(best) == 1), line
