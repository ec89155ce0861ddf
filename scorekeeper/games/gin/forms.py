from scorekeeper.forms.base import EntryForm
from scorekeeper.forms.cards import CardsField
from scorekeeper.forms.fields import FlagField, NumberField, PerSeatField, ignored_if
from scorekeeper.games.gin.entries import Dead, Knock
from scorekeeper.games.gin.house import HIGHEST_LIMIT
from scorekeeper.games.gin.rules import State


class KnockForm(EntryForm[State]):
    entry_type = Knock
    knocker = NumberField()
    limit = NumberField()
    deadwood = PerSeatField(NumberField(), optional=True)
    big_gin = FlagField()
    cards = PerSeatField(CardsField(), optional=True, validators=[ignored_if("ignore_cards")])
    ignore_cards = FlagField()
    """The way back to the numbers, without untapping twenty cards."""

    highest_limit = HIGHEST_LIMIT


class DeadForm(EntryForm[State]):
    entry_type = Dead


FORMS = (KnockForm, DeadForm)
