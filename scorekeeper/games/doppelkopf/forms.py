from typing import Any

from scorekeeper.engine.entry import Entry
from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.text import _
from scorekeeper.forms.base import EntryForm
from scorekeeper.forms.fields import Field, FlagField, NumberField, SeatsField
from scorekeeper.games.doppelkopf.cards import ALL_POINTS
from scorekeeper.games.doppelkopf.entries import PlayedGame, ValuedGame
from scorekeeper.games.doppelkopf.rules import MOST_EXTRAS, State, check_card_points
from scorekeeper.games.doppelkopf.sides import PROMISES

POSSIBLE_EXTRAS = 7
"""Two foxes, four tricks of tens and aces, and the last trick. A stored game may have more."""


class GameForm(EntryForm[State]):
    entry_type = PlayedGame
    re = SeatsField()
    points = NumberField()
    kontra_points = NumberField()
    schwarz = FlagField()
    re_said = Field()
    kontra_said = Field()
    re_extras = NumberField()
    kontra_extras = NumberField()
    compulsory = FlagField()
    bock = FlagField()

    promises = PROMISES
    usual_extras = 4

    @property
    def soloist(self) -> int | None:
        """Not before the points are in: until then, one Re player is just the first of two."""
        re: list[int] = self.re.data or []
        return re[0] if len(re) == 1 and (self.points.text or self.kontra_points.text) else None

    @property
    def asks_for_schwarz(self) -> bool:
        return not {0, ALL_POINTS}.isdisjoint((self.points.data, self.kontra_points.data))

    @property
    def asks_for_compulsory(self) -> bool:
        return self.soloist is not None and self.soloist not in self.table.played_compulsory

    @property
    def asks_for_extras(self) -> bool:
        return self.soloist is None or self.table.house.solo_extras

    @property
    def has_rare_extras(self) -> bool:
        return self._higher_extras > self.usual_extras

    @property
    def most_extras(self) -> int:
        return MOST_EXTRAS if self._higher_extras > POSSIBLE_EXTRAS else POSSIBLE_EXTRAS

    @property
    def _higher_extras(self) -> int:
        return max(self.re_extras.data or 0, self.kontra_extras.data or 0)

    def entry_keys(self) -> dict[str, Any]:
        keys = self.validated_data()
        extras = {name: keys[name] or 0 for name in ("re_extras", "kontra_extras")}
        if sum(extras.values()) > POSSIBLE_EXTRAS:
            reason = _(
                "A game has at most %(most)s extra points in all: "
                "two foxes, four tricks of 40, and the last trick.",
                most=POSSIBLE_EXTRAS,
            )
            raise Refusal(reason, max(extras, key=extras.__getitem__), rule="extra-points")
        re, kontra = keys["points"], keys["kontra_points"]
        if kontra is None:
            return keys
        check_card_points(kontra, "kontra_points")
        if re is not None and re + kontra != ALL_POINTS:
            reason = _(
                "The two add up to %(sum)s, not %(all)s. One of them is enough.",
                sum=re + kontra,
                all=ALL_POINTS,
            )
            raise Refusal(reason, "kontra_points", rule="deck")
        return {**keys, "points": ALL_POINTS - kontra}


class ValueForm(EntryForm[State]):
    entry_type = ValuedGame
    winners = SeatsField()
    value = NumberField()
    higher_value = NumberField()
    """It counts only while no chip gives the value."""
    compulsory = FlagField()
    bock = FlagField()

    usual_values = range(11)

    @property
    def asks_for_compulsory(self) -> bool:
        """Not before the value is in: until then, one winner is just the first of two."""
        soloist = self.table.soloist_by(self.winners.data or ())
        has_value = bool(self.value.text or self.higher_value.text)
        return has_value and soloist is not None and soloist not in self.table.played_compulsory

    def data_from(self, entry: Entry) -> dict[str, Any]:
        keys = entry.as_json()
        if keys["value"] in self.usual_values:
            return keys
        return {**keys, "value": "", "higher_value": keys["value"]}

    def entry_keys(self) -> dict[str, Any]:
        if self.value.text:
            self.higher_value.process_errors = []
        keys = self.validated_data()
        value = keys["value"] if self.value.text else keys["higher_value"]
        return {**keys, "winners": keys["winners"] and sorted(keys["winners"]), "value": value}


FORMS = (GameForm, ValueForm)
