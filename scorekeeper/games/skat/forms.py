from typing import Any

from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.text import _
from scorekeeper.forms.base import EntryForm
from scorekeeper.forms.fields import Field, FlagField, NumberField, PerSeatField, SeatsField
from scorekeeper.games.skat.cards import SUIT_NAMES
from scorekeeper.games.skat.contracts import ANNOUNCEMENTS, CONTRACTS, most_matadors
from scorekeeper.games.skat.entries import (
    DOUBLES,
    RESULTS,
    March,
    PaperList,
    Passed,
    Ramsch,
    SoloGame,
)
from scorekeeper.games.skat.rules import MOST_DOUBLINGS, State
from scorekeeper.games.skat.value import HOW_MANY_MATADORS

FEWEST_TO_LOSE = 33
"""With two aces in the skat, three players share 98 card points. A stored Ramsch may have less."""


class GameForm(EntryForm[State]):
    entry_type = SoloGame
    soloist = NumberField()
    contract = Field()
    matadors = NumberField()
    result = Field()
    hand = FlagField()
    announced = Field()
    bid = NumberField()
    doubled = Field()
    bock = FlagField()

    suits, contracts, results = SUIT_NAMES, CONTRACTS, RESULTS
    announcements, doubles = ANNOUNCEMENTS, DOUBLES
    usual_matadors = range(1, most_matadors("grand") + 1)
    rare_matadors = range(usual_matadors.stop, most_matadors("clubs") + 1)

    @property
    def has_rare_matadors(self) -> bool:
        return abs(self.matadors.data or 0) in self.rare_matadors

    def entry_keys(self) -> dict[str, Any]:
        keys = self.validated_data()
        if keys["soloist"] is not None and keys["contract"] not in (None, "null"):
            # Asked here, or the preview would first ask for the result, which is further down.
            if keys["matadors"] is None:
                raise Refusal(HOW_MANY_MATADORS, "matadors")
            keys["hand"] = keys["hand"] or keys["announced"] == "ouvert"
        return keys


class PassedForm(EntryForm[State]):
    entry_type = Passed
    bock = FlagField()


class RamschRoundForm(EntryForm[State]):
    doublings = NumberField()
    bock = FlagField()

    most_doublings = MOST_DOUBLINGS


class RamschForm(RamschRoundForm):
    entry_type = Ramsch
    losers = SeatsField()
    points = NumberField()

    def entry_keys(self) -> dict[str, Any]:
        """The chips are in the order of play, which changes with the dealer."""
        keys = self.validated_data()
        if keys["points"] is not None and keys["points"] < FEWEST_TO_LOSE:
            reason = _(
                "Whoever took the most has at least %(fewest)s card points.", fewest=FEWEST_TO_LOSE
            )
            raise Refusal(reason, "points", rule="ramsch")
        return {**keys, "losers": keys["losers"] and sorted(keys["losers"])}


class MarchForm(RamschRoundForm):
    entry_type = March
    seat = NumberField()


class PaperListForm(EntryForm[State]):
    entry_type = PaperList
    points = PerSeatField(NumberField())
    won = PerSeatField(NumberField())
    lost = PerSeatField(NumberField())


FORMS = (GameForm, PassedForm, RamschForm, MarchForm, PaperListForm)
