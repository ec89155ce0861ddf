from typing import ClassVar

from scorekeeper.engine.entry import Entry
from scorekeeper.engine.text import Text
from scorekeeper.forms.base import EntryForm
from scorekeeper.forms.fields import Field, NumberField, PerSeatField
from scorekeeper.games.pocha.entries import SUITS, Bids, Round, Tricks
from scorekeeper.games.pocha.rules import State


class BidsForm(EntryForm[State]):
    entry_type: ClassVar[type[Entry]] = Bids
    bids = PerSeatField(NumberField())
    trump = Field()

    suits: dict[str, Text] = SUITS


class TricksForm(EntryForm[State]):
    entry_type: ClassVar[type[Entry]] = Tricks
    tricks = PerSeatField(NumberField())


class RoundForm(BidsForm, TricksForm):
    entry_type = Round


FORMS = (BidsForm, TricksForm, RoundForm)
