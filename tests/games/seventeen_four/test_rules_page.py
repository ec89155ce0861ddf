import pytest

from tests.support.phones import per_seat


def texts(page, selector):
    return [" ".join(node.text().split()) for node in page.tree.css(selector)]


def test_the_pictured_cards_and_hands_have_their_values(phone):
    page = phone.get("/rules/seventeen-four")
    assert texts(page, "#crib .card-values dd") == ["11", "10 each", "9–2: their number"]
    assert texts(page, "#hands figcaption b") == ["= 21", "= 22", "= 22"]
    assert texts(page, "#calling-bank figcaption b") == ["= 21"]


def test_only_ben_beats_the_bank_in_the_pictured_round(phone):
    page = phone.get("/rules/seventeen-four")
    assert texts(page, "#round figcaption") == ["Ben = 20", "Cy = 24", "Dora = 18", "Ana = 18"]
    assert texts(page, "#round strong") == [
        "Ben wins 4 from the bank.",
        "Cy loses 3 to the bank.",
        "Dora loses 2 to the bank.",
    ]


def test_the_crib_and_the_pictured_tie_follow_the_house_rules(phone):
    session = phone.start("seventeen-four", "Ana", "Ben", ties="push")
    page = phone.get(f"{session}/rules")
    assert "If the hands are equal, nobody pays." in texts(page, "#crib")[0]
    assert texts(page, "#round strong")[-1] == "Dora ties, and keeps the stake of 2."


@pytest.mark.parametrize(
    ("typed", "rule"),
    [
        ({"stakes-1": 11}, "stakes"),
        ({"bank_call": 1}, "calling-bank"),
        ({"hands-1": 3}, "hands"),
        ({"hands-1": 32}, "hands"),
    ],
)
def test_a_refusal_links_to_its_rule(phone, typed, rule):
    session = phone.start("seventeen-four", "Ana", "Ben")
    legal = {"bank": 10, "stakes-1": 4, **per_seat("hands", [18, 20])}
    refused = phone.post(phone.get(session).entry_form("round"), legal | typed)
    assert refused.html.select_one(".gains a")["href"] == f"{session}/rules#{rule}"
