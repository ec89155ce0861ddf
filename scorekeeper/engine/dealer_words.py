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
    shifts_from: Callable[[int, str, str], Text]
    shifts_next: Callable[[str, str], Text]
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
    shifts_from=lambda number, name, other: _(
        "Later dealers would shift: %(name)s would deal what is now round %(number)s, "
        "not %(other)s.",
        number=number,
        name=name,
        other=other,
    ),
    shifts_next=lambda name, other: _(
        "%(name)s would deal next, not %(other)s.", name=name, other=other
    ),
    first_is_missing=_("The first dealer must be one of the players."),
    who_sits_where=_("Who sits where? The same player still deals first."),
)
