from collections.abc import Mapping
from typing import Any

from pydantic import JsonValue

from scorekeeper.engine.entry import Entry
from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.text import Text, _
from scorekeeper.forms.base import EntryForm
from scorekeeper.forms.fields import Field, FlagField, NumberField, PerSeatField
from scorekeeper.games.seventeen_four.entries import BUST, RESULTS, Result, Round
from scorekeeper.games.seventeen_four.rules import State

_BUST_HANDS = range(22, 32)


class HandField(NumberField):
    def parse(self, text: str) -> object:
        if text.strip().lower() == BUST:
            return BUST
        value = super().parse(text)
        if isinstance(value, int) and value > _BUST_HANDS[-1]:
            raise Refusal(_("A hand is worth 4 to 21, or 22 to 31 if it is bust."), rule="hands")
        return BUST if value in _BUST_HANDS else value


class RoundForm(EntryForm[State]):
    entry_type = Round
    bank = NumberField()
    stakes = PerSeatField(NumberField())
    results = PerSeatField(Field())
    hands = PerSeatField(HandField(), optional=True)
    bank_call = NumberField()
    before_call = PerSeatField(Field())
    """The caller's own stake, which a script puts back when the call moves on."""
    ignore_taps = FlagField()
    """The way from the results to the hands, since a tapped chip can't be untapped."""

    sits_out = "out"
    """The value of a chip beside the results, with which the stake is ignored."""

    @property
    def possible_results(self) -> Mapping[Result, Text]:
        pushes = self.table.house.ties == "push"
        return {result: label for result, label in RESULTS.items() if pushes or result != "push"}

    def initial_data(self) -> Mapping[str, JsonValue]:
        if self.table.last_bank is None:
            return {}
        stakes = self.table.per_seat(self.table.offered_stakes)
        return {"bank": self.table.last_bank, "stakes": list(stakes)}

    def data_from(self, entry: Entry) -> Mapping[str, Any]:
        assert isinstance(entry, Round)
        results = dict(enumerate(entry.results or ()))
        stakes = dict(enumerate(entry.stakes))
        out = {seat: self.sits_out for seat in self.table.challengers if not stakes.get(seat)}
        return {**entry.as_json(), "results": self.table.per_seat({**results, **out})}

    def idle_fields(self) -> list[Field]:
        return [group[self.table.dealer] for group in (self.stakes, self.results, self.before_call)]

    def entry_keys(self) -> dict[str, Any]:
        keys = self.validated_data()
        del keys["before_call"]
        stakes, results, caller = keys["stakes"], keys["results"], keys["bank_call"]
        if caller in self.table.challengers and stakes[caller] is None:
            stakes[caller] = keys["bank"]
        for seat in self.table.challengers:
            if results[seat] == self.sits_out:
                stakes[seat] = results[seat] = None
            elif stakes[seat] is None and (results[seat] or self.hands[seat].data):
                reason = _("Enter %(name)s’s stake.", name=self.table.names[seat])
                raise Refusal(reason, "stakes", seat)
            elif stakes[seat] is None and seat == self.usual_dealer:  # a row new to the form
                reason = _("Enter %(name)s’s stake, or tap “Out”.", name=self.table.names[seat])
                raise Refusal(reason, "stakes", seat)
        if (keys.pop("ignore_taps") and keys["hands"]) or not any(results):
            keys["results"] = None
        return keys


FORMS = (RoundForm,)
