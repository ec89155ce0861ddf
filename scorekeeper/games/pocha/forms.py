from scorekeeper.engine.text import Text
from scorekeeper.forms.base import EntryForm
from scorekeeper.forms.fields import Field, NumberField, PerSeatField
from scorekeeper.games.pocha.entries import SUITS, Bids, Tricks
from scorekeeper.games.pocha.rules import State


class BidsForm(EntryForm[State]):
    entry_type = Bids
    bids = PerSeatField(NumberField())
    trump = Field()

    suits: dict[str, Text] = SUITS


class TricksForm(EntryForm[State]):
    entry_type = Tricks
    tricks = PerSeatField(NumberField())


FORMS = (BidsForm, TricksForm)
