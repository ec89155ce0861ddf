"""Forms for the entries that every game has, and for reordering the seats."""

from collections.abc import Sequence
from typing import Any

from scorekeeper.engine.common import Adjust, Back, Dealer, Finish, Join, Leave, Options, Result
from scorekeeper.engine.entry import Entry
from scorekeeper.engine.game import AnyTable
from scorekeeper.engine.names import spelled_as, typed_name
from scorekeeper.forms.base import EntryForm, Form, FormData
from scorekeeper.forms.fields import Field, NumberField, PerSeatField, SeatsField
from scorekeeper.forms.house import HouseForm


class FinishForm(EntryForm[AnyTable]):
    entry_type = Finish


class DealerForm(EntryForm[AnyTable]):
    entry_type = Dealer
    seat = NumberField()


class LeaveForm(EntryForm[AnyTable]):
    entry_type = Leave
    seat = NumberField()


class BackForm(EntryForm[AnyTable]):
    entry_type = Back
    seat = NumberField()

    def initial_data(self) -> dict[str, Any]:
        return {"seat": min(self.table.gone_home)} if len(self.table.gone_home) == 1 else {}


class JoinForm(EntryForm[AnyTable]):
    entry_type = Join
    name = Field()
    start = NumberField()
    after = NumberField()
    seen_name = Field()
    """In a correction, the name that the form was rendered with."""

    def initial_data(self) -> dict[str, Any]:
        return {"start": self.table.offered_start or None}

    def data_from(self, entry: Entry) -> dict[str, Any]:
        keys = entry.as_json()
        return {**keys, "seen_name": keys["name"]}

    def keeps_name(self) -> bool:
        """Then it means the same player, even if they have been renamed meanwhile."""
        return self.name.text == self.seen_name.text

    def entry_keys(self) -> dict[str, Any]:
        """A lookalike of someone at the table gets that name, which the rules then refuse."""
        keys, name = self.validated_data(), typed_name(self.name.text, "name")
        return {**keys, "name": spelled_as(name, self.table.names) or name}


class AdjustForm(EntryForm[AnyTable]):
    entry_type = Adjust
    amounts = PerSeatField(NumberField())
    note = Field()

    def entry_keys(self) -> dict[str, Any]:
        """A side has one field, its first seat's, and an empty one changes nothing."""
        keys = self.validated_data()
        amounts = {
            seat: keys["amounts"][side[0]] or 0 for side in self.table.sides for seat in side
        }
        return {**keys, "amounts": self.table.per_seat(amounts)}


class ResultForm(EntryForm[AnyTable]):
    entry_type = Result
    totals = PerSeatField(NumberField(halves=True))

    def entry_keys(self) -> dict[str, Any]:
        return {"totals": shared_by_partners(self.table, self.validated_data()["totals"])}


def shared_by_partners(table: AnyTable, typed: Sequence[object]) -> list[object]:
    """A total that is left empty is the partner's."""
    totals = list(typed)
    for side in table.sides:
        shared = next((typed[seat] for seat in side if typed[seat] is not None), None)
        for seat in side:
            totals[seat] = shared if typed[seat] is None else typed[seat]
    return totals


class OptionsForm(EntryForm[AnyTable], HouseForm):
    entry_type = Options

    def initial_data(self) -> dict[str, Any]:
        return self.table.house.settings()

    def entry_keys(self) -> dict[str, Any]:
        typed, house = self.settings(), self.table.house
        house.changed(typed, len(self.table.names))  # so that an error appears beside its option
        return {"changes": house.differences(typed)}

    def data_from(self, entry: Entry) -> dict[str, Any]:
        assert isinstance(entry, Options)
        return {**self.initial_data(), **entry.changes}


class SeatOrderForm(Form):
    order = SeatsField()

    def __init__(self, table: AnyTable, formdata: FormData | None = None) -> None:
        self.table = table
        super().__init__(formdata, order=table.seats)


FORMS = (FinishForm, DealerForm, LeaveForm, BackForm, JoinForm, AdjustForm, ResultForm, OptionsForm)
