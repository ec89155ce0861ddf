from scorekeeper.forms.base import EntryForm
from scorekeeper.forms.fields import Field, PerSeatField, SumField
from scorekeeper.games.plain.entries import Round
from scorekeeper.games.plain.rules import State


class RoundForm(EntryForm[State]):
    entry_type = Round
    scores = PerSeatField(SumField())
    note = Field()


FORMS = (RoundForm,)
