from typing import Any

from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.text import Text, _
from scorekeeper.forms.base import EntryForm
from scorekeeper.forms.fields import Field, FlagField, NumberField, PerSeatField
from scorekeeper.games.preference.entries import SUITS, Hand, Passed
from scorekeeper.games.preference.rules import State


class HandForm(EntryForm[State]):
    entry_type = Hand
    soloist = NumberField()
    trump = Field()
    tricks = PerSeatField(NumberField())
    from_hand = FlagField()

    suits: dict[str, Text] = SUITS

    def entry_keys(self) -> dict[str, Any]:
        """Staying home is a chip with an empty value, so a row left alone is an oversight."""
        keys = self.validated_data()
        Hand.from_form(keys)  # the questions above the tricks are asked first
        for seat in self.table.in_turn:
            if not self.tricks[seat].raw_data:
                name = self.table.names[seat]
                raise Refusal(_("Tap %(name)s’s tricks, or “Home”.", name=name), "tricks", seat)
        return keys


class PassedForm(EntryForm[State]):
    entry_type = Passed


FORMS = (HandForm, PassedForm)
