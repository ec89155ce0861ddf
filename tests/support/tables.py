"""A table to test rules at: `table("blitz", "Ana", "Ben").play(...)`."""

from dataclasses import dataclass

import pytest

from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.setup import Setup
from scorekeeper.engine.sheet import Sheet
from scorekeeper.games import find_game

NAMES = ("Ana", "Ben", "Cy", "Dora", "Eli", "Fay", "Gus", "Hal", "Ida", "Jo", "Kit", "Lu")


@dataclass(frozen=True)
class TestTable:
    __test__ = False

    sheet: Sheet

    def play(self, *entries):
        sheet = self.sheet
        for entry in entries:
            sheet = sheet.play(entry)
        return TestTable(sheet)

    def refusal(self, entry):
        with pytest.raises(Refusal) as refused:
            self.play(entry)
        return refused.value

    @property
    def state(self):
        return self.sheet.table

    @property
    def working(self):
        """Of the last line, in English."""
        return [str(step) for step in self.sheet.lines[-1].working]

    def __getattr__(self, name):
        """`totals`, `ranks`, `winners`, `dealer` and the rest, as `scorekeeper score` has them."""
        return self.sheet.standings.as_json()[name]


def table(game, *names, dealer=0, **options):
    return TestTable(Sheet.replay(Setup.checked(find_game(game), names, options, dealer)))
