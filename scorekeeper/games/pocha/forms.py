from typing import ClassVar

from scorekeeper.engine.entry import Entry
from scorekeeper.forms.base import EntryForm
from scorekeeper.forms.fields import Field, NumberField, PerSeatField
from scorekeeper.games.pocha.entries import Bids, Round, Tricks
from scorekeeper.games.pocha.rules import State


class BidsForm(EntryForm[State]):
    entry_type: ClassVar[type[Entry]] = Bids
    bids = PerSeatField(NumberField())
    trump = Field()


class TricksForm(EntryForm[State]):
    entry_type: ClassVar[type[Entry]] = Tricks
    tricks = PerSeatField(NumberField())


class RoundForm(BidsForm, TricksForm):
    entry_type = Round


FORMS = (BidsForm, TricksForm, RoundForm)
