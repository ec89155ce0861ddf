from typing import Any

from scorekeeper.engine.refusal import Refusal
from scorekeeper.forms.base import EntryForm
from scorekeeper.forms.cards import CardsField
from scorekeeper.forms.fields import FlagField, NumberField, PerSeatField, ignored_if
from scorekeeper.games.gin.entries import Dead, Knock
from scorekeeper.games.gin.house import HIGHEST_LIMIT
from scorekeeper.games.gin.showdown import WHAT_LIMIT
from scorekeeper.games.gin.state import State


class KnockForm(EntryForm[State]):
    entry_type = Knock
    limit = NumberField()
    spade = FlagField()
    knocker = NumberField()
    deadwood = PerSeatField(NumberField(), optional=True)
    big_gin = FlagField()
    cards = PerSeatField(CardsField(), optional=True, validators=[ignored_if("ignore_cards")])
    ignore_cards = FlagField()
    """The way back to the numbers, without untapping twenty cards."""

    highest_limit = HIGHEST_LIMIT

    def entry_keys(self) -> dict[str, Any]:
        """Asks for the upcard before the knocker, as the page does."""
        keys = super().entry_keys()
        if self.table.house.oklahoma and keys["limit"] is None:
            raise Refusal(WHAT_LIMIT, "limit")
        return keys


class DeadForm(EntryForm[State]):
    entry_type = Dead


FORMS = (KnockForm, DeadForm)
