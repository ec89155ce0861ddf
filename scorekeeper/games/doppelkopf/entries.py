from typing import Annotated

from pydantic import StrictBool

from scorekeeper.engine.bock import SETS_OFF_BOCK
from scorekeeper.engine.entry import Asks, Entry, Seat, Whole
from scorekeeper.engine.names import Names
from scorekeeper.engine.text import Series, Text, Value, _, ngettext
from scorekeeper.games.doppelkopf.cards import ALL_POINTS
from scorekeeper.games.doppelkopf.sides import KONTRA, PROMISES, RE, Said, Side

WHO_WAS_RE = _("Tap the two Re players, or one for a solo.")
WHO_WON = _("Tap the winners.")


class PlayedGame(Entry):
    kind = "game"
    label = _("Re and card points")

    re: Annotated[tuple[Seat, ...], Asks(WHO_WAS_RE)]
    points: Annotated[Whole, Asks(_("Enter the card points of either side."))]
    schwarz: StrictBool = False
    re_said: Said | None = None
    kontra_said: Said | None = None
    re_extras: Whole | None = None
    kontra_extras: Whole | None = None
    compulsory: StrictBool = False
    bock: StrictBool = False

    @property
    def is_solo(self) -> bool:
        return len(self.re) == 1

    def sides(self) -> tuple[Side, Side]:
        """Re and Kontra."""
        rest = ALL_POINTS - self.points
        return (
            Side(
                RE, self.points, self.schwarz and not self.points, self.re_said, self.re_extras or 0
            ),
            Side(
                KONTRA, rest, self.schwarz and not rest, self.kontra_said, self.kontra_extras or 0
            ),
        )

    def describe(self, names: Names) -> Value:
        facts = [
            _("Re: %(names)s", names=names.listed(self.re)),
            ngettext("%(num)s card point", "%(num)s card points", self.points),
        ]
        for side in self.sides():
            facts += _facts_of(side)
        return Series((*facts, *_remarks(self)))


class ValuedGame(Entry):
    """A game that the table has counted itself."""

    kind = "value"
    label = _("Winners and value")

    winners: Annotated[tuple[Seat, ...], Asks(WHO_WON)]
    value: Annotated[Whole, Asks(_("What was the game worth?"))]
    compulsory: StrictBool = False
    bock: StrictBool = False

    def describe(self, names: Names) -> Value:
        won = _(
            "Won by %(names)s, worth %(value)s", names=names.listed(self.winners), value=self.value
        )
        return Series((won, *_remarks(self)))


def _remarks(game: PlayedGame | ValuedGame) -> list[Text]:
    remarks = {_("compulsory solo"): game.compulsory, SETS_OFF_BOCK: game.bock}
    return [remark for remark, holds in remarks.items() if holds]


def _facts_of(side: Side) -> list[Text]:
    facts = []
    if side.said:
        words = PROMISES[side.said].label if side.promises else side.name
        facts.append(_("%(side)s said “%(words)s”", side=side.name, words=words))
    if side.schwarz:
        facts.append(_("%(side)s schwarz", side=side.name))
    if side.extras:
        facts.append(
            ngettext(
                "%(num)s extra point for %(side)s",
                "%(num)s extra points for %(side)s",
                side.extras,
                side=side.name,
            )
        )
    return facts
