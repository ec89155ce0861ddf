"""A table that counts each game itself."""

import pytest

from scorekeeper.engine.common import Leave
from scorekeeper.engine.line import Feat
from scorekeeper.games.doppelkopf.entries import ValuedGame
from tests.support.tables import NAMES, table


@pytest.fixture
def session(phone):
    return phone.start("doppelkopf", *NAMES[:4])


def test_three_winners_leave_a_soloist_who_deals_with_the_compulsory_one():
    lost = ValuedGame(winners=[0, 1, 3], value=2, compulsory=True)
    game = table("doppelkopf", *NAMES[:4]).play(lost)
    assert (game.totals, game.dealer) == ([2, 2, -6, 2], 0)
    assert str(game.sheet.lines[0].title) == "Cy loses a compulsory solo"
    assert Feat(2, "solo", made=False) in game.sheet.lines[0].feats
    assert "Cy has played their compulsory solo" in str(game.refusal(lost))


def test_with_minus_only_the_totals_are_penalties_but_a_leaver_keeps_their_rank():
    game = table("doppelkopf", *NAMES[:5], counting="losers")
    game = game.play(ValuedGame(winners=[1, 2], value=3), Leave(seat=0))
    assert (game.totals, game.ranks) == ([0, 0, 0, -3, -3], [1, 1, 1, 4, 4])
    assert game.state.counts_penalties


def test_the_page_stays_with_the_way_last_used(phone, session):
    def open_form():
        return phone.get(session).html.select_one("#forms .panel[open] form")["data-entry"]

    phone.record(session, "value", {"winners": [2, 0], "value": 3})
    assert open_form() == "value"
    phone.record(session, "game", {"re": [0, 1], "points": 130})
    assert open_form() == "game"


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        ({"value": "", "higher_value": 24}, 24),
        ({"value": 3, "higher_value": "x"}, 3),
        ({"value": 37}, 37),
    ],
)
def test_a_value_past_the_chips_is_typed_and_reopens(phone, session, typed, value):
    phone.record(session, "value", {"winners": [0, 1], **typed})
    assert phone.stored(session)["entries"][0]["value"] == value
    unchanged = phone.post(phone.get(f"{session}/entries/0").form())
    assert unchanged.alerts == ["That is what the sheet says already."]


@pytest.mark.parametrize(
    ("typed", "field", "cause"),
    [
        ({"value": 3}, "winners", "Tap the winners."),
        ({"winners": [0, 1, 2, 3], "value": 3}, "winners", "one, two or three different"),
        ({"winners": [0, 1]}, "value", "What was the game worth?"),
        ({"winners": [0, 1], "value": "", "higher_value": 201}, "value", "0 to 200"),
        ({"winners": [0, 1], "value": 3, "compulsory": "y"}, "compulsory", "Only a solo"),
    ],
)
def test_a_refusal_stands_beside_its_field(phone, session, typed, field, cause):
    answer = phone.post(phone.get(session).entry_form("value"), typed)
    assert cause in answer.html.select_one(f"#value-{field}-error").text
