from typing import Annotated, Literal

from pydantic import StrictBool

from scorekeeper.engine import cards
from scorekeeper.engine.entry import Asks, Entry, PerSeat, Seat, Whole
from scorekeeper.engine.names import Names
from scorekeeper.engine.text import Series, Value, _

Suit = Literal["clubs", "spades", "diamonds", "hearts"]
SUITS = {
    "clubs": cards.SUITS["C"],
    "spades": cards.SUITS["S"],
    "diamonds": cards.SUITS["D"],
    "hearts": cards.SUITS["H"],
}
BIDS = dict(enumerate(SUITS, start=1))
"""The lowest trumps that each bid allows."""


class Hand(Entry):
    kind = "hand"
    label = _("Hand")

    soloist: Annotated[Seat, Asks(_("Who was the soloist?"))]
    trump: Annotated[Suit, Asks(_("Which suit is trumps?"))]
    tricks: PerSeat
    from_hand: StrictBool = False
    bid: Whole | None = None

    def describe(self, names: Names) -> Value:
        if all(taken is None for taken in self.tricks):
            return Series((self.contract(names), _("both stayed home")))
        tricks = _("tricks: %(tricks)s", tricks=names.paired(self.tricks))
        return Series((self.contract(names), tricks))

    def contract(self, names: Names) -> Value:
        name, suit = names.of(self.soloist), SUITS[self.trump]
        if self.from_hand:
            plays = _("%(name)s plays %(suit)s from the hand", name=name, suit=suit)
        else:
            plays = _("%(name)s plays %(suit)s", name=name, suit=suit)
        return plays if self.bid is None else Series((plays, _("bid: %(bid)s", bid=self.bid)))


class Passed(Entry):
    kind = "passed"
    label = _("All passed")

    def describe(self, names: Names) -> Value:
        return self.label
