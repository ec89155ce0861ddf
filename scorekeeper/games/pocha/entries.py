from collections.abc import Mapping
from typing import Literal

from scorekeeper.engine.entry import Entry, PerSeat, WholeRound
from scorekeeper.engine.names import Names
from scorekeeper.engine.text import Text, Value, _, pgettext

Suit = Literal["coins", "cups", "swords", "clubs"]
SUITS = {
    "coins": pgettext("Spanish suit", "Coins"),
    "cups": pgettext("Spanish suit", "Cups"),
    "swords": pgettext("Spanish suit", "Swords"),
    "clubs": pgettext("Spanish suit", "Clubs"),
}
FRENCH_SUITS = {
    "coins": pgettext("French suit", "Diamonds"),
    "cups": pgettext("French suit", "Hearts"),
    "swords": pgettext("French suit", "Spades"),
    "clubs": pgettext("French suit", "Clubs"),
}
"""What stands for each Spanish suit in any other deck."""


class Bids(Entry):
    kind = "bids"
    label = _("Bids")

    bids: PerSeat
    trump: Suit | None = None

    def describe(self, names: Names, suits: Mapping[str, Text] = SUITS) -> Value:
        bids = names.paired(self.bids)
        if self.trump is None:
            return _("Bids: %(bids)s", bids=bids)
        return _("Bids: %(bids)s. Trumps: %(suit)s", bids=bids, suit=suits[self.trump])


class Tricks(Entry):
    kind = "tricks"
    label = _("Tricks")

    tricks: PerSeat

    def describe(self, names: Names) -> Value:
        return _("Tricks: %(tricks)s", tricks=names.paired(self.tricks))


class Round(WholeRound):
    kind = "round"
    label = _("Bids and tricks")
    steps = (Bids, Tricks)
