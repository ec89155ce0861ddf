"""One word for one thing, on the rules pages."""

import re

import pytest

from scorekeeper.games import all_games
from scorekeeper.web.language import offered
from tests.support.rules_pages import words


@pytest.mark.parametrize("language", offered())
def test_no_page_defines_a_word_twice(phone, language):
    for game in all_games():
        page = phone.get(f"/rules/{game}?lang={language}")
        defined = [word.text().casefold() for word in page.tree.css(".terms dt")]
        assert [word for word in defined if defined.count(word) > 1] == [], game


@pytest.mark.parametrize(
    ("language", "card_points", "points"),
    [
        ("de", "Augen", "[Pp]unkt"),
        ("es", "antos", "[Pp]unto"),
        ("it", "punti carta", r"\bpunti (?!carta)"),
    ],
)
def test_cego_has_one_word_for_card_points(phone, language, card_points, points):
    session = phone.start("cego", "Ana", "Ben", "Cy", "Dora")
    phone.record(session, "game", {"soloist": 0, "contract": "cego", "points": 41})
    rules = phone.get(f"{session}/rules?lang={language}")
    for part in rules.tree.css(".terms, #scoring h2"):  # these speak of the sheet's points
        part.decompose()
    for shown in (words(rules), words(phone.get(session), "form[data-entry], .working")):
        assert card_points in shown
        assert re.findall(f".{{20}}{points}.{{20}}", shown) == []


def test_spanish_has_different_words_for_the_card_turned_up_and_the_one_played(phone):
    shown = words(phone.get("/rules/pocha?lang=es"), "#trick")
    assert "carta descubierta, que no se juega" in shown
    assert "juega la carta enmarcada" in shown
