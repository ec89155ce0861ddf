"""Forms for the entries that every game has, and for reordering the seats."""

from typing import Any

from scorekeeper.engine.common import Adjust, Dealer, Finish, Join, Leave, Options
from scorekeeper.engine.entry import Entry
from scorekeeper.engine.game import AnyTable
from scorekeeper.forms.base import EntryForm, Typed, TypedForm
from scorekeeper.forms.fields import NumberField, PerSeatField, SeatsField, TypedField
from scorekeeper.forms.house import HouseForm


class FinishForm(EntryForm[AnyTable]):
    entry_type = Finish


class DealerForm(EntryForm[AnyTable]):
    entry_type = Dealer
    seat = NumberField()


class LeaveForm(EntryForm[AnyTable]):
    entry_type = Leave
    seat = NumberField()


class JoinForm(EntryForm[AnyTable]):
    entry_type = Join
    name = TypedField()
    start = NumberField()


class AdjustForm(EntryForm[AnyTable]):
    entry_type = Adjust
    amounts = PerSeatField(NumberField())
    note = TypedField()

    def keys(self) -> dict[str, Any]:
        """A side has one field, its first seat's, and an empty one changes nothing."""
        keys = self.read()
        amounts = {
            seat: keys["amounts"][side[0]] or 0 for side in self.table.sides for seat in side
        }
        return {**keys, "amounts": self.table.per_seat(amounts)}


class OptionsForm(EntryForm[AnyTable], HouseForm):
    entry_type = Options

    def suggestions(self) -> dict[str, Any]:
        return self.table.house.settings()

    def keys(self) -> dict[str, Any]:
        typed, house = self.settings(), self.table.house
        house.changed(typed, len(self.table.names))  # puts an error beside its option
        return {"changes": house.differences(typed)}

    def show(self, entry: Entry) -> None:
        assert isinstance(entry, Options)
        self.fill({**self.suggestions(), **entry.changes})


class SeatOrderForm(TypedForm):
    order = SeatsField()

    def __init__(self, table: AnyTable, typed: Typed | None = None) -> None:
        self.table = table
        super().__init__(typed)
        if typed is None:
            self.fill({"order": list(table.seats)})


FORMS = (FinishForm, DealerForm, LeaveForm, JoinForm, AdjustForm, OptionsForm)
