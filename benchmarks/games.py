"""The games that the benchmark plays. None ends by itself, so a session can be of any length."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from tests.games.gin.hands import melded_hands
from tests.support.phones import per_seat


class Game(NamedTuple):
    key: str
    players: tuple[str, ...]
    options: dict[str, object]
    kind: str
    keys: Callable[[int], dict[str, object]]
    """Of the entry with that index, as in a session file. Every list has an item for each seat."""

    def fields(self, index: int) -> dict[str, object]:
        """The same entry, as its form sends it."""
        fields = {}
        for key, value in self.keys(index).items():
            fields |= per_seat(key, value) if isinstance(value, list) else {key: value}
        return fields

    def session(self, entries: int) -> dict[str, object]:
        """As in a session file."""
        played = [{"kind": self.kind, **self.keys(index)} for index in range(entries)]
        return {
            "game": self.key,
            "players": self.players,
            "options": self.options,
            "entries": played,
        }


def _preference_hand(index: int) -> dict[str, object]:
    dealer, soloist = index % 4, (index + 1) % 4
    tricks = [None if seat == dealer else 6 if seat == soloist else 2 for seat in range(4)]
    return {"soloist": soloist, "trump": "hearts", "tricks": tricks}


def _skat_game(index: int) -> dict[str, object]:
    """For four, of whom the dealer sits out."""
    result = "won" if index % 5 else "lost"
    return {"soloist": (index + 1) % 4, "contract": "clubs", "matadors": 2, "result": result}


def _gin_knock(index: int) -> dict[str, object]:
    """A new deal each time, so that no cache of searches would help."""
    knocker, hands = index % 2, melded_hands(Random(index), (3, 3, 3, 1))
    return {"knocker": knocker, "cards": [list(hands[seat != knocker]) for seat in range(2)]}


PREFERENCE = Game("preference", ("Ana", "Ben", "Cy", "Dora"), {}, "hand", _preference_hand)
"""It has one of the largest forms."""

SKAT = Game("skat", PREFERENCE.players, {}, "game", _skat_game)

GIN = Game("gin", ("Ana", "Ben"), {"target": 0}, "knock", _gin_knock)
"""Entered by cards it is the slowest to replay, since each hand needs a search for melds."""
