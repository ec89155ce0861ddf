from typing import Any

from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.text import Text, _
from scorekeeper.forms.base import EntryForm
from scorekeeper.forms.fields import Field, FlagField, NumberField, PerSeatField
from scorekeeper.games.preference.entries import BIDS, SUITS, Hand, Passed
from scorekeeper.games.preference.rules import State, check_bid


class HandForm(EntryForm[State]):
    entry_type = Hand
    soloist = NumberField()
    bid = NumberField()
    trump = Field()
    tricks = PerSeatField(NumberField())
    from_hand = FlagField()

    suits: dict[str, Text] = SUITS
    bids = BIDS

    @property
    def barred_suits(self) -> int:
        """How many, from the lowest, the bid rules out."""
        return int(self.bid.data) - 1 if self.bid.data in BIDS else 0

    def entry_keys(self) -> dict[str, Any]:
        """Staying home is a chip with an empty value, so a row left alone is an oversight."""
        keys = self.validated_data()
        check_bid(Hand.from_form(keys))  # the questions above the tricks are asked first
        for seat in self.table.in_turn:
            if not self.tricks[seat].raw_data:
                name = self.table.names[seat]
                raise Refusal(_("Tap %(name)s’s tricks, or “Home”.", name=name), "tricks", seat)
        return keys


class PassedForm(EntryForm[State]):
    entry_type = Passed


FORMS = (HandForm, PassedForm)
