import pytest

from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.sheet import read_entry
from tests.support.tables import table


@pytest.mark.parametrize(
    ("game", "options", "keys", "cause"),
    [
        ("pocha", {}, {"kind": "leave", "seat": 0}, "In Pocha, nobody can go home"),
        ("blitz", {}, {"kind": "join", "name": "Di"}, "In Blitz, nobody can join"),
        ("blitz", {}, {"kind": "steal", "ghost": 0, "victim": 1}, "That takes a ghost"),
        ("blitz", {"ghosts": False}, {"kind": "steal", "ghost": 0, "victim": 1}, "without ghosts"),
        ("cego", {"raeuber": 0}, {"kind": "raeuber", "loser": 0}, "leave out “Räuber”"),
        ("blitz", {}, {"kind": "showdown", "values": [float("nan"), 2, 3]}, "numbers and halves"),
    ],
)
def test_an_entry_that_cannot_come_is_told_why(game, options, keys, cause):
    sheet = table(game, "Ana", "Ben", "Cy", **options).sheet
    with pytest.raises(Refusal, match=cause):
        sheet.play(read_entry(sheet.game, keys))
