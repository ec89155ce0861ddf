"""Rummy: one player goes out, and the others count what they still hold."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from scorekeeper.engine.entry import Entry, one_of
from scorekeeper.engine.game import Game, Step
from scorekeeper.engine.line import Feat, Line
from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.round_limit import why_it_ends
from scorekeeper.engine.table import Table
from scorekeeper.engine.text import Text, _
from scorekeeper.games.rummy.cards import card_values, listed, worth
from scorekeeper.games.rummy.entries import Round
from scorekeeper.games.rummy.house import AMERICAN, House

MOST_LEFT = 999
WHO_WENT_OUT = _("Who went out?")


@dataclass(frozen=True, kw_only=True)
class State(Table[House]):
    @property
    def zero_sum(self) -> bool:
        return self.house.scoring == "zero_sum"

    @property
    def lowest_wins(self) -> bool:
        return self.house.scoring == "penalty"

    @property
    def card_values(self) -> Mapping[str, int]:
        return card_values(self.house)

    def holding_cards(self, winner: int | None) -> list[int]:
        return [seat for seat in self.playing if seat != winner]


class Rummy(Game[State]):
    key = "rummy"
    name = _("Rummy")
    blurb = _("Meld sets and runs, and be first out of cards.")
    players = range(2, 7)
    lowest_can_win = True
    house = House
    state = State
    entries = (Round,)
    presets = {"american": AMERICAN}
    feats = {"out": _("Went out first"), "hand": _("Hand rummy, of the rounds won")}
    takes_latecomers = True
    fewest_after_leaving = 2

    def apply(self, table: State, entry: Entry) -> Step[State]:
        assert isinstance(entry, Round)
        _check_winner(table, entry.winner, hand=entry.hand)
        held = _held(table, entry)
        factor = table.house.hand_factor if entry.hand else 1
        counted = {seat: points * factor for seat, points in held.items()}
        changes = table.per_seat(_changes(table, entry.winner, counted))
        after = table.scored(Line(entry.label, changes))
        endings = _endings(after)
        working = (*_working(table, entry, held, counted), *endings)
        line = Line(entry.ending(table.names), changes, working, feats=_feats(table, entry))
        return after.but(finished=bool(endings)).dealt_on(), [line]


def _check_winner(table: State, winner: int | None, *, hand: bool) -> None:
    if winner is not None:
        table.check_playing(winner, "winner")
    elif not table.lowest_wins:
        reason = _("Who went out? Here the points go to that player.")
        raise Refusal(reason, "winner", rule="scoring")
    elif hand:
        raise Refusal(_("It is only hand rummy if someone went out."), "hand", rule="going-out")


def _check_winner_holds_nothing(table: State, entry: Round) -> None:
    for key, values in (("left", entry.left), ("cards", entry.cards)):
        for seat, value in zip(table.seats, values or (), strict=False):
            if seat == entry.winner and value is not None:
                reason = _("%(name)s went out, and so has no cards left.", name=table.names[seat])
                raise Refusal(reason, key, seat, rule="going-out")


def _held(table: State, entry: Round) -> dict[int, int]:
    """The points in each hand but the winner's."""
    one_of(
        entry,
        "left",
        "cards",
        neither=_("Enter the points left in each hand."),
        both=_("Give either the points left or the cards, not both."),
    )
    _check_winner_holds_nothing(table, entry)
    seats = table.holding_cards(entry.winner)
    if entry.cards is not None:
        hands = table.given(entry.cards, "cards", seats, _what_is_left)
        return {seat: worth(hand, table.house, seat) for seat, hand in hands.items()}
    held = table.given(entry.left or (), "left", seats, _what_is_left)
    for seat, points in held.items():
        if not 1 <= points <= MOST_LEFT:
            reason = _(
                "%(name)s still has cards, so enter 1 to %(most)s points.",
                name=table.names[seat],
                most=MOST_LEFT,
            )
            raise Refusal(reason, "left", seat, rule="scoring")
    return held


def _what_is_left(name: str) -> Text:
    return _("What does %(name)s have left?", name=name)


def _changes(table: State, winner: int | None, counted: Mapping[int, int]) -> dict[int, int]:
    if winner is None:
        return dict(counted)
    if table.lowest_wins:
        return {**counted, winner: 0}
    paid = {seat: -points if table.zero_sum else 0 for seat, points in counted.items()}
    return {**paid, winner: sum(counted.values())}


def _working(
    table: State, entry: Round, held: Mapping[int, int], counted: Mapping[int, int]
) -> Iterator[Text]:
    names = table.names
    for seat, hand in enumerate(entry.cards or ()):
        if hand:
            yield _(
                "%(name)s is left with %(cards)s: %(points)s.",
                name=names[seat],
                cards=listed(hand),
                points=held[seat],
            )
    if entry.left:
        yield _("Left in hand: %(points)s.", points=names.paired(entry.left))
    if counted != held:
        yield _(
            "Hand rummy, times %(factor)s: %(points)s.",
            factor=table.house.hand_factor,
            points=names.paired(table.per_seat(counted)),
        )
    if entry.winner is not None and not table.lowest_wins:
        name, total = names[entry.winner], sum(counted.values())
        if table.zero_sum:
            yield _("%(name)s is paid all of it: %(points)s.", name=name, points=total)
        else:
            yield _("%(name)s scores all of it: %(points)s.", name=name, points=total)


def _endings(after: State) -> list[Text]:
    target = after.house.target
    return why_it_ends(after, target, after.at_or_past(target))


def _feats(table: State, entry: Round) -> tuple[Feat, ...]:
    feats = [Feat(seat, "out", seat == entry.winner) for seat in table.playing]
    # With a factor of 1 the form doesn't ask, so a round without it says nothing.
    if entry.winner is not None and (entry.hand or table.house.hand_factor > 1):
        feats.append(Feat(entry.winner, "hand", entry.hand))
    return tuple(feats)
