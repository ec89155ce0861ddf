from contextlib import suppress
from typing import Any

from scorekeeper.engine.entry import Entry
from scorekeeper.engine.numbers import Score, as_json, in_halves
from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.text import Text, _
from scorekeeper.forms.base import EntryForm
from scorekeeper.forms.fields import CardsField, NumberField, PerSeatField, SeatsField
from scorekeeper.games.blitz.entries import Showdown, Steal, ThirtyOne
from scorekeeper.games.blitz.hands import worth
from scorekeeper.games.blitz.rules import State


class ShowdownForm(EntryForm[State]):
    entry_type = Showdown
    knocker = NumberField()
    lowest = SeatsField()
    values = PerSeatField(NumberField(halves=True), optional=True)
    hand = CardsField()
    holder = NumberField()

    must_choose = {"knocker": _("Who knocked?")}

    @property
    def count(self) -> Text:
        try:
            value = in_halves(self._worth())
        except Refusal as refusal:
            return refusal.reason
        if self.holder.text:
            return _("These cards are worth %(value)s.", value=value)
        return _("These cards are worth %(value)s. Whose are they?", value=value)

    def data_from(self, entry: Entry) -> dict[str, Any]:
        return {"knocker": "", **entry.as_json()}  # the chip "Nobody" has the empty value

    def entry_keys(self) -> dict[str, Any]:
        """Cards still in the picker count for their holder, and without one are ignored."""
        keys = self.validated_data()
        hand, holder = keys.pop("hand"), keys.pop("holder")
        if hand is None or holder is None:
            return keys
        self.table.check_playing(holder, "holder")
        value, values = self._worth(), keys["values"] or [None for _seat in self.table.seats]
        if values[holder] not in (None, value):
            reason = _(
                "The cards tapped for this player are worth %(value)s.", value=in_halves(value)
            )
            raise Refusal(reason, "values", holder, rule="hands")
        values[holder] = value
        return keys | {"values": values}

    def _worth(self) -> Score:
        return worth(self.hand.raw_data, three_of_a_kind=self.table.house.three_of_a_kind)

    def calculate(self) -> None:
        """Put the cards' worth in their holder's box, and clear the picker for the next player."""
        if self.holder.data in self.table.playing:
            with suppress(Refusal):  # `count` says what is missing
                self.values[self.holder.data].process(None, as_json(self._worth()))
                waiting = (seat for seat in self.table.playing if not self.values[seat].text)
                self.holder.process(None, next(waiting, None))
                self.hand.process(None)


class ThirtyOneForm(EntryForm[State]):
    entry_type = ThirtyOne
    seats = SeatsField()
    lowest = SeatsField()


class StealForm(EntryForm[State]):
    entry_type = Steal
    ghost = NumberField()
    victim = NumberField()


FORMS = (ShowdownForm, ThirtyOneForm, StealForm)
