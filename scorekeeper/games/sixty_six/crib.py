"""What the rules page of Sixty-Six and Schnapsen shows."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from scorekeeper.engine.cards import sum_of
from scorekeeper.engine.decks import FRENCH, GERMAN
from scorekeeper.engine.tricks import TrickRules, suits_of
from scorekeeper.games.sixty_six import values

DECK, GERMAN_DECK, VALUES = FRENCH, GERMAN, values
WITHOUT_NINES = {rank: points for rank, points in values.CARD_POINTS.items() if rank != "9"}
TURNED_UP = "AH"
_TRUMP_SUIT = TURNED_UP[1]
_RANKS = tuple(values.CARD_POINTS)

_OPEN = TrickRules(
    suits=suits_of(_RANKS, "CSD"), trumps=suits_of(_RANKS, _TRUMP_SUIT)[0], must_follow=False
)
_CLOSED = replace(_OPEN, must_follow=True, must_beat=True, must_trump=True)
_ANA, _BEN = "TS KC AD QD TH", "KS AC TD JD QH"
OPEN_TRICK = _OPEN.play({"Ana": (_ANA, "TS"), "Ben": (_BEN, "QH")})
CLOSED_TRICK = _CLOSED.play({"Ana": (_ANA, "TS"), "Ben": (_BEN, "KS")})

MARRIAGE, MARRIAGE_IN_TRUMPS = ("KC", "QC"), ("KH", "QH")
TRICKS_TAKEN = ("AS", "TS", "AC", "JC", "TD", "QD")


card_points = partial(sum_of, values.CARD_POINTS)


def marriage_points(pair: Sequence[str]) -> int:
    return values.MARRIAGE_IN_TRUMPS if pair[0][1] == _TRUMP_SUIT else values.MARRIAGE
