from typing import Any

from scorekeeper.engine.cards import PACK
from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.text import Text, ngettext
from scorekeeper.forms.base import EntryForm
from scorekeeper.forms.fields import CardsField, FlagField, NumberField, PerSeatField, ignored_if
from scorekeeper.games.gin.entries import Dead, Knock
from scorekeeper.games.gin.house import HIGHEST_LIMIT
from scorekeeper.games.gin.melds import least_deadwood
from scorekeeper.games.gin.showdown import HAND, WHAT_LIMIT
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

    def count(self, seat: int) -> Text:
        """The cards tapped so far. Too many are not melded, since every spread would be tried."""
        hand = {*self.cards[seat].raw_data} & {*PACK}
        if not 0 < len(hand) <= HAND + 1:
            return ngettext("%(num)s card", "%(num)s cards", len(hand))
        return ngettext(
            "%(num)s card, deadwood %(points)s",
            "%(num)s cards, deadwood %(points)s",
            len(hand),
            points=least_deadwood(hand),
        )

    def entry_keys(self) -> dict[str, Any]:
        """Asks for the upcard before the knocker, as the page does."""
        keys = super().entry_keys()
        if self.table.house.oklahoma and keys["limit"] is None:
            raise Refusal(WHAT_LIMIT, "limit")
        return keys


class DeadForm(EntryForm[State]):
    entry_type = Dead


FORMS = (KnockForm, DeadForm)
