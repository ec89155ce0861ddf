import pytest

from scorekeeper.games.sixty_six import crib
from tests.support.rules_pages import address, words


def test_ben_may_trump_a_spade_only_while_the_stock_is_open():
    assert (crib.OPEN_TRICK.winner.name, crib.OPEN_TRICK.winner.card) == ("Ben", "QH")
    assert crib.CLOSED_TRICK.turns[1].allowed == ["KS"]
    assert crib.CLOSED_TRICK.winner.name == "Ana"


def test_the_pictured_tricks_and_marriages_are_counted(phone):
    page = phone.get("/rules/sixty-six").tree
    counted = [value.text() for value in page.css("figcaption b")]
    assert counted == ["= 20", "= 40", "= 47"]
    assert "Card points for Ben: 13." in page.css_first("#trick").text()
    assert "Card points for Ana: 14." in page.css_first("#closing").text()
    assert "makes that 67" in page.css_first("#claiming").text()


def test_the_page_of_a_session_has_its_house_rules(phone):
    session = phone.start("sixty-six", "Ana", "Ben", game_points=11, next_dealer="winner")
    page = phone.get(f"{session}/rules").tree
    for section in ("#crib", "#idea", "#end"):
        assert "11 game points win a game." in page.css_first(section).text()
    assert "The winner of a hand deals the next." in page.css_first("#crib").text()


@pytest.mark.parametrize(
    ("preset", "changes", "ranks", "named"),
    [
        ("default", {"match": 3}, 5, ["five cards", "Bummerl"]),
        ("tournament", {}, 5, ["five cards", "Bummerl"]),
        ("sixty-six", {"match": 3}, 6, ["six cards"]),
        ("sixty-six", {"next_dealer": "alternate"}, 6, ["five cards", "six cards"]),
    ],
)
def test_the_crib_is_of_the_game_that_is_played_or_else_of_both(
    phone, preset, changes, ranks, named
):
    page = phone.get(address("sixty-six", preset, **changes))
    shown = words(page, "#crib")
    assert len(page.tree.css("#crib .face")) == ranks
    assert [part for part in ("five cards", "six cards", "Bummerl") if part in shown] == named
