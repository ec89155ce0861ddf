"""What Blitz's rules page shows."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from scorekeeper.engine.cards import ACE_ELEVEN
from scorekeeper.engine.decks import FRENCH
from scorekeeper.engine.line import Line
from scorekeeper.engine.names import Names
from scorekeeper.engine.numbers import in_halves
from scorekeeper.engine.options import nearest
from scorekeeper.engine.text import _
from scorekeeper.games.blitz import GAME, hands
from scorekeeper.games.blitz.entries import Showdown
from scorekeeper.games.blitz.house import House

DECK = FRENCH
SUITS = ("AS", "AH", "AD", "AC")
_HIGH_CARDS: dict[Sequence[str], int] = {"A": ACE_ELEVEN["A"], tuple("KQJT"): ACE_ELEVEN["K"]}
VALUES = {**_HIGH_CARDS, ("9", "2"): _("9–2: their number")}
VALUES_OF_32 = _HIGH_CARDS | {rank: ACE_ELEVEN[rank] for rank in "987"}
BLITZ, UNDECLARED_BLITZ = hands.BLITZ, hands.UNDECLARED_BLITZ
THREE_OF_A_KIND = in_halves(hands.THREE_OF_A_KIND)


class Swap(NamedTuple):
    held: tuple[str, ...]
    taken: str
    discarded: str
    from_discards: bool = False

    @property
    def cards(self) -> tuple[str, ...]:
        return (*self.held, self.taken)

    @property
    def allowed(self) -> tuple[str, ...]:
        return self.held if self.from_discards else self.cards

    @property
    def kept(self) -> tuple[str, ...]:
        return tuple(card for card in self.cards if card != self.discarded)


# Schwimmen pictures the same round, so it has no card below a 7.
ANA = Swap(("KH", "8H", "7C"), "9H", "7C", from_discards=True)
BEN = ("AS", "8S", "9C")
CY = Swap(("QD", "7D", "7S"), "8D", "7S")
ANA_AGAIN = Swap(ANA.kept, "JC", "JC")
SHOWN = {"Ana": ANA_AGAIN.kept, "Ben": BEN, "Cy": CY.kept}
MIDDLE = (ANA.taken, CY.taken, ANA_AGAIN.taken)


def is_schwimmen(house: House) -> bool:
    return nearest(GAME.presets, house) == {"schwimmen"}


def counter(house: House) -> Callable[[Sequence[str]], str]:
    return lambda hand: in_halves(hands.worth(hand, three_of_a_kind=house.three_of_a_kind))


def showdown(house: House) -> Line:
    """The end of the pictured round, in which Ben knocked."""
    values = (hands.worth(hand, three_of_a_kind=house.three_of_a_kind) for hand in SHOWN.values())
    entry = Showdown(knocker=1, values=tuple(values))
    _table, (line,) = GAME.apply(GAME.start(Names(SHOWN), house, dealer=2), entry)
    return line
