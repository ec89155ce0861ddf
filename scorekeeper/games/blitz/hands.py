"""What a hand of Blitz is worth, and who loses how many lives."""

from collections.abc import Sequence
from fractions import Fraction

from scorekeeper.engine.cards import ACE_ELEVEN, SUITS, check_cards
from scorekeeper.engine.entry import one_of
from scorekeeper.engine.numbers import Score
from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.table import Table
from scorekeeper.engine.text import _
from scorekeeper.games.blitz.entries import Showdown, ThirtyOne
from scorekeeper.games.blitz.house import House

BLITZ, UNDECLARED_BLITZ = 31, 30
THREE_OF_A_KIND = Fraction(61, 2)
WHO_WAS_LOWEST = _("Who had the lowest hand?")


def after_showdown(table: Table[House], entry: Showdown) -> dict[int, int]:
    """The lives lost by each of the lowest; 0 for a knocker whom a tie saves."""
    if entry.knocker is not None:
        table.check_playing(entry.knocker, "knocker")
    both = _("Tap who was lowest or enter the hands’ values, not both.")
    one_of(entry, "lowest", "values", neither=WHO_WAS_LOWEST, both=both)
    if entry.values is not None:
        lowest = _lowest_by_value(table, entry.values)
    else:
        lowest = _seats(table, entry.lowest or (), "lowest")
    losses = dict.fromkeys(lowest, 1)
    if entry.knocker in losses:
        if len(lowest) == 1:
            losses[entry.knocker] = table.house.knocker_penalty
        elif table.house.knocker_safe_in_tie:
            losses[entry.knocker] = 0
    return losses


def after_thirty_one(table: Table[House], entry: ThirtyOne) -> dict[int, int]:
    shown = _seats(table, entry.seats, "seats")
    others = [seat for seat in table.playing if seat not in shown]
    if entry.lowest is None:
        if others and table.house.blitz_hits == "lowest":
            raise Refusal(WHO_WAS_LOWEST, "lowest")
        return dict.fromkeys(others, 1)
    if table.house.blitz_hits == "all":
        reason = _("At this table everyone else pays for a 31, not the lowest.")
        raise Refusal(reason, "lowest", rule="scoring")
    lowest = _seats(table, entry.lowest, "lowest")
    for seat in lowest:
        if seat in shown:
            reason = _("%(name)s showed 31, and so can’t be lowest.", name=table.names[seat])
            raise Refusal(reason, "lowest", rule="scoring")
    return dict.fromkeys(lowest, 1)


def _seats(table: Table[House], seats: Sequence[int], field: str) -> list[int]:
    if not seats:
        raise Refusal(_("Choose at least one player."), field)
    for seat in seats:
        table.check_playing(seat, field)
    if len(set(seats)) < len(seats):
        raise Refusal(_("A player is named twice."), field)
    return sorted(seats)


def _lowest_by_value(table: Table[House], listed: Sequence[Score | None]) -> list[int]:
    values = table.given(
        listed,
        "values",
        table.playing,
        missing=lambda name: _("Enter the value of %(name)s’s hand too.", name=name),
    )
    for seat, value in values.items():
        if value == THREE_OF_A_KIND:
            if not table.house.three_of_a_kind:
                reason = _("This table doesn’t count three of a kind.")
                raise Refusal(reason, "values", seat, rule="hands")
        elif value not in range(2, BLITZ + 1):
            reason = _("A hand is worth a whole number from 2 to 31.")
            raise Refusal(reason, "values", seat, rule="hands")
    counted = {
        seat: UNDECLARED_BLITZ if value == BLITZ else value for seat, value in values.items()
    }
    return [seat for seat in counted if counted[seat] == min(counted.values())]


def worth(hand: Sequence[str], *, three_of_a_kind: bool) -> Score:
    check_cards(hand, "hand", rule="deck")
    if len(hand) != 3:
        raise Refusal(_("Tap exactly three cards."), "hand", rule="hands")
    if three_of_a_kind and len({card[0] for card in hand}) == 1:
        return THREE_OF_A_KIND
    return max(sum(ACE_ELEVEN[card[0]] for card in hand if card[1] == suit) for suit in SUITS)
