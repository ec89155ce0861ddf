"""What Rummy's rules page shows."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from scorekeeper.engine.decks import FRENCH
from scorekeeper.engine.names import Names
from scorekeeper.engine.options import nearest
from scorekeeper.games.rummy import GAME
from scorekeeper.games.rummy.cards import JOKER, card_values, worth
from scorekeeper.games.rummy.entries import Round
from scorekeeper.games.rummy.house import House

Cards = tuple[str, ...]

DECK = FRENCH
NAMES = Names(("Ana", "Ben", "Cy"))

SET, RUN, WITH_JOKER = ("8S", "8H", "8D"), ("4H", "5H", "6H"), ("9S", JOKER, "JS")
LOW_ACE, HIGH_ACE = ("AC", "2C", "3C"), ("QC", "KC", "AC")
SUIT_TWICE, ACE_BETWEEN = ("8S", "8H", "8H"), ("KC", "AC", "2C")

# Ana's turn.
HELD = ("TH", "JH", "QH", "5S", "5D", "9C", "2S", "7D", "AC", "KS", "2H", "3H", "4C")
TOP_DISCARD, DRAWN = "JD", "5C"
FIRST_MELDS = (("TH", "JH", "QH"), ("5S", "5D", DRAWN))
BENS_RUN, ADDED, DISCARDED = ("6C", "7C", "8C"), "9C", "KS"
_AMERICAN_HAND = 10


def is_american(house: House) -> bool:
    return nearest(GAME.presets, house) == {"american"}


def has_jokers(house: House) -> bool:
    """A table that gives them a value of its own has put them in."""
    return not is_american(house) or house.joker != House.joker


def held(house: House) -> Cards:
    return HELD[:_AMERICAN_HAND] if is_american(house) else HELD


def left(house: House) -> Cards:
    melded = (*FIRST_MELDS[0], *FIRST_MELDS[1], ADDED)
    return tuple(card for card in held(house) if card not in melded)


def caught(house: House) -> dict[str, Cards]:
    """What the others hold when Ana goes out."""
    return {"Ben": ("AD", "KC", "7S", JOKER if has_jokers(house) else "4D"), "Cy": ("2D", "3S")}


def values(house: House) -> dict[str, int]:
    """The ranks from low to high, and then the joker."""
    every = card_values(house)
    return {rank: every[rank] for rank in every if rank != JOKER or has_jokers(house)}


def counter(house: House) -> Callable[[Cards], int]:
    return lambda cards: worth(_ranks(cards), house, seat=0)


def ways_to_score(house: House) -> Iterator[tuple[object, ...]]:
    """For each, its name and what Ana's going out puts on the sheet."""
    entry = Round(winner=0, cards=(None, *map(_ranks, caught(house).values())))
    option = house.options()["scoring"]
    for scoring in option.choices or ():
        table = GAME.start(NAMES, replace(house, scoring=scoring), dealer=0)
        _after, (line,) = GAME.apply(table, entry)
        yield option.worded(scoring), *line.changes


def _ranks(cards: Cards) -> Cards:
    return tuple(card[0] for card in cards)
