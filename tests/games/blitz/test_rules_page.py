import pytest

from tests.support.phones import per_seat


def texts(page, selector):
    return [" ".join(node.text().split()) for node in page.tree.css(selector)]


def test_the_pictured_cards_and_hands_have_their_values(phone):
    page = phone.get("/rules/blitz")
    assert texts(page, "#crib .card-values dd") == ["11", "10 each", "9–2: their number"]
    assert texts(page, "#hands figcaption b") == ["= 31", "= 16", "= 11", "= 10", "= 7"]


def test_the_knocker_loses_the_pictured_round(phone):
    page = phone.get("/rules/blitz")
    assert [card.attrs["aria-label"] for card in page.tree.css("#round .barred")] == [
        "9 of hearts, not allowed"
    ]
    assert texts(page, "#round figcaption") == ["Ana = 27", "Ben = 19", "Cy = 25"]
    assert texts(page, "#round strong") == ["Ben knocked and was lowest alone: loses 2 lives."]


def test_the_crib_and_the_pictures_follow_the_house_rules(phone):
    session = phone.start("blitz", "Ana", "Ben", lives=2, knocker_penalty=3, three_of_a_kind="y")
    page = phone.get(f"{session}/rules")
    (crib,) = texts(page, "#crib")
    assert "lowest alone loses 3 lives" in crib
    assert "You start with 2." in crib
    assert texts(page, "#hands figcaption b")[-1] == "= 30½"
    assert "one rank are worth 30½." in crib
    assert texts(page, "#round strong") == [
        "Ben knocked and was lowest alone: loses 3 lives. Ben is out."
    ]


@pytest.mark.parametrize("value", [32, 30.5])
def test_an_impossible_value_links_to_what_a_hand_is_worth(phone, value):
    session = phone.start("blitz", "Ana", "Ben")
    form = phone.get(session).entry_form("showdown")
    refused = phone.post(form, {"knocker": 0, **per_seat("values", [value, 20])})
    assert refused.html.select_one(".gains a")["href"] == f"{session}/rules#hands"
