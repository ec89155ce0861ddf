from typing import Annotated

from pydantic import JsonValue, StrictBool, StrictStr

from scorekeeper.engine.cards import PACK, card_label
from scorekeeper.engine.entry import Asks, Entry, PerSeat, Seat, Whole
from scorekeeper.engine.names import Names
from scorekeeper.engine.text import Series, Value, _


class Knock(Entry):
    kind = "knock"
    label = _("Knock or gin")

    knocker: Annotated[Seat, Asks(_("Who knocked?"))]
    deadwood: PerSeat | None = None
    cards: tuple[tuple[StrictStr, ...] | None, ...] | None = None
    big_gin: StrictBool = False
    limit: Whole | None = None
    spade: StrictBool = False

    def as_json(self) -> dict[str, JsonValue]:
        """Without a false `spade`, so that releases that don't know the key can read the entry."""
        keys = super().as_json()
        if not self.spade:
            del keys["spade"]
        return keys

    def describe(self, names: Names) -> Value:
        facts: list[Value] = [_("%(name)s knocked", name=names.of(self.knocker))]
        if self.big_gin:
            facts.append(_("big gin"))
        if self.limit is not None:
            facts.append(_("limit %(limit)s", limit=self.limit))
        if self.spade:
            facts.append(_("spades double"))
        if self.deadwood:
            facts.append(_("deadwood: %(values)s", values=names.paired(self.deadwood)))
        for seat, hand in enumerate(self.cards or ()):
            held = Series(tuple(card_label(card) for card in hand or () if card in PACK))
            facts.append(_("%(name)s held %(cards)s", name=names.of(seat), cards=held))
        return Series(tuple(facts))


class Dead(Entry):
    kind = "dead"
    label = _("Dead hand")

    def describe(self, names: Names) -> Value:
        return self.label
