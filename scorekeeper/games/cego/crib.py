"""What Cego's rules page shows."""

from collections.abc import Sequence
from typing import NamedTuple

from scorekeeper.engine.decks import TAROCK
from scorekeeper.engine.text import Text
from scorekeeper.engine.tricks import TrickRules, suits_of
from scorekeeper.games.cego import contracts
from scorekeeper.games.cego.entries import CountedGame, Raeuber
from scorekeeper.games.cego.house import House
from scorekeeper.games.cego.payment import BAND as BAND
from scorekeeper.games.cego.payment import OVER_A_SOLO as OVER_A_SOLO
from scorekeeper.games.cego.payment import Payment, payment
from scorekeeper.games.cego.points import HIGH_CARDS, Deck, counted

NOT_SCORING = ("rounds_each",)

DECK, NAMES = TAROCK, contracts.CONTRACTS
FOR_FOUR, FOR_THREE = Deck.for_players(4), Deck.for_players(3)

TRUMPS = ("G", *map(str, range(21, 0, -1)))
RED, BLACK = suits_of("KQNJ1234", "HD"), suits_of("KQNJT987", "SC")
VALUES = dict(zip((("G", "21", "1", "K"), ("Q",), ("N",), ("J",)), HIGH_CARDS, strict=True))
TAKEN_OUT = ("7S", "7C", "4D")

SOLO_HAND = ("G", "19", "16", "14", "11", "9", "6", "4", "KH", "2H", "QS")
BIDDERS_HAND = ("20", "17", "1", "KH", "2H", "3H", "QD", "KS", "9S", "NC", "JC")
BLIND = ("21", "18", "13", "10", "7", "3", "KD", "1D", "JS", "8C")


class Exchange(NamedTuple):
    """What a soloist keeps of `BIDDERS_HAND`, and then puts away of `BLIND`."""

    kept: Sequence[str]
    put_away: str | None = None


EXCHANGES = {
    "cego": Exchange(("20", "17"), "JS"),
    "one_card": Exchange(("20",)),
    "one_blank": Exchange(("9S",)),
    "two_blanks": Exchange(("2H", "3H"), "3"),
    "two_different": Exchange(("3H", "9S"), "21"),
    "babber": Exchange(("1",)),
}

TRICK = TrickRules(suits=[*RED, *BLACK], trumps=TRUMPS, must_trump=True).play(
    {
        "Ana": ("18 KH 9S", "KH"),
        "Ben": ("12 QH 3H", "3H"),
        "Cy": ("15 5 KC", "5"),
        "Dora": ("QS 8C 2D", "8C"),
    }
)

_PUT_ASIDE = ("KH", "QD", "8S", "NH", "JC", "3H", "KS", "QC", "NS", "JD")
_TRICKS = (("G", "1", "5", "9"), ("2D", "KD", "21", "1D"))
PILE = (*_PUT_ASIDE, *(card for trick in _TRICKS for card in trick))


def value(card: str) -> int:
    rank = card[0] if card[0] in "KQNJ" else card
    return next((worth for ranks, worth in VALUES.items() if rank in ranks), 1)


def groups(house: House) -> dict[tuple[str, ...], int]:
    """The pile as it is counted, with the points of each group of cards."""
    size = {"threes": 3, "twos": 2, "plain": 1}[house.counting]
    parts = (PILE[start : start + size] for start in range(0, len(PILE), size))
    return {part: counted(sum(map(value, part)), size, house.counting) for part in parts}


def pile_points(house: House) -> int:
    return FOR_FOUR.points(sum(map(value, PILE)), len(_TRICKS), house.counting)


def pile_payment(house: House) -> Payment:
    game = CountedGame(soloist=0, contract="one_card")
    return payment(house, game, pile_points(house), FOR_FOUR.total(house.counting))


def factors(house: House) -> dict[str, int]:
    """Of the contracts with the blind, from the lowest bid up."""
    bids = [contract for contract in contracts.played(house) if contract != "solo"]
    return {contract: contracts.factor(house, contract, won=True) for contract in bids}


def solo_factors(house: House) -> dict[str, int]:
    return {
        "won": contracts.factor(house, "solo", won=True),
        "lost": contracts.factor(house, "solo", won=False),
    }


def prices(house: House) -> list[tuple[Text, int]]:
    """Of the games at a fixed price that this table plays."""
    named = [(contracts.FIXED_CONTRACTS[key], price) for key, price in house.prices.items()]
    return [*named, (Raeuber.label, house.raeuber)] if house.raeuber else named
