"""What the pages call the dealer. A game in which that seat has another name gives its own."""

from collections.abc import Callable
from typing import NamedTuple

from scorekeeper.engine.text import Text, Value, _


class DealerWords(NamedTuple):
    badge: Text
    menu_item: Text
    change: Text
    who_first: Text
    who_next: Text
    who_dealt: Text
    is_next: Callable[[Value], Text]
    first_is_missing: Text
    who_sits_where: Text


DEALER = DealerWords(
    badge=_("deals"),
    menu_item=_("Set the dealer"),
    change=_("Change of dealer"),
    who_first=_("Who deals first?"),
    who_next=_("Who deals next?"),
    who_dealt=_("Who dealt?"),
    is_next=lambda name: _("%(name)s deals next", name=name),
    first_is_missing=_("The first dealer must be one of the players."),
    who_sits_where=_("Who sits where? The same player still deals first."),
)
