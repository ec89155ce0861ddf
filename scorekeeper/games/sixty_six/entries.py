from typing import Annotated

from pydantic import StrictBool

from scorekeeper.engine.entry import Asks, Entry, Seat
from scorekeeper.engine.names import Names
from scorekeeper.engine.text import Value, _, pgettext
from scorekeeper.games.sixty_six.values import LoserHad


class Hand(Entry):
    kind = "hand"
    label = pgettext("one deal of a game", "Hand")

    winner: Annotated[Seat, Asks(_("Who won the hand?"))]
    loser_had: Annotated[LoserHad, Asks(_("What did the other have?"))]

    def describe(self, names: Names) -> Value:
        name = names.of(self.winner)
        return {
            "33_or_more": _("%(name)s won against 33 or more", name=name),
            "under_33": _("%(name)s won against under 33", name=name),
            "no_trick": _("%(name)s won against no trick", name=name),
        }[self.loser_had]


class Forfeit(Entry):
    kind = "forfeit"
    label = _("Failed close or wrong claim")

    loser: Annotated[Seat, Asks(_("Who closed and failed, or claimed 66 wrongly?"))]
    no_trick: StrictBool = False

    def describe(self, names: Names) -> Value:
        name = names.of(self.loser)
        if self.no_trick:
            return _("%(name)s closed or claimed in vain, against no trick", name=name)
        return _("%(name)s closed or claimed in vain", name=name)


class Drawn(Entry):
    kind = "drawn"
    label = _("Draw (Sixty-Six only)")
    """No option says which of the two games is played, so every table can enter one."""

    def describe(self, names: Names) -> Value:
        return _("Drawn hand")
