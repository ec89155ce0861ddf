import pytest

from scorekeeper.games.cego import crib
from scorekeeper.games.cego.house import PRESETS, House

FOUR = ("Ana", "Ben", "Cy", "Dora")


def shown(phone, session, section):
    return " ".join(phone.get(f"{session}/rules").tree.css_first(section).text().split())


def test_the_crib_follows_the_house_rules(phone):
    usual = shown(phone, phone.start("cego", *FOUR), "#crib")
    assert "wins with 36 of 70. With three players: 35 of 69." in usual
    assert "Cego ×1 One card ×2" in usual
    assert "Ulti 80 Piccolo 40 Bettel 30 Räuber 40" in usual
    session = phone.start("cego", *FOUR, counting="twos", halbe="y", piccolo=0)
    changed = shown(phone, session, "#crib")
    assert "wins with 40 of 79. Factors Cego ×1 Halbe ×2 One card ×3" in changed
    assert "Ulti 80 Bettel 30" in changed


def test_the_pictured_cards_have_the_values_that_the_scorer_counts():
    deck = [*crib.TRUMPS, *(card for suit in crib.RED + crib.BLACK for card in suit)]
    assert sorted(map(crib.value, deck), reverse=True) == crib.FOR_FOUR.values
    for_three = [card for card in deck if card not in crib.TAKEN_OUT]
    assert sorted(map(crib.value, for_three), reverse=True) == crib.FOR_THREE.values


@pytest.mark.parametrize(
    ("house", "points", "paid"),
    [
        (House(), 42, 15),
        (House(counting="plain"), 54, 5),
        (House(**PRESETS["championship"].changes), 45, 30),
    ],
)
def test_the_pictured_pile_is_counted_and_paid(house, points, paid):
    assert sum(crib.groups(house).values()) == crib.pile_points(house) == points
    assert (crib.pile_payment(house).won, crib.pile_payment(house).value) == (True, paid)


def test_cy_must_trump_and_wins_the_pictured_trick():
    allowed = [list(turn.allowed) for turn in crib.TRICK.turns[1:]]
    assert allowed == [["QH", "3H"], ["15", "5"], ["QS", "8C", "2D"]]
    assert crib.TRICK.winner.name == "Cy"


def test_cards_are_kept_from_the_hand_and_put_away_from_the_blind():
    assert len({*crib.BIDDERS_HAND, *crib.BLIND}) == 11 + 10
    for kept, put_away in crib.EXCHANGES.values():
        assert set(kept) <= set(crib.BIDDERS_HAND)
        assert len({*kept, *crib.BLIND} - {put_away}) == 11
    trumps = [card for card in crib.TRUMPS if card in crib.BLIND]
    assert crib.EXCHANGES["two_blanks"].put_away == trumps[-1]
    assert crib.EXCHANGES["two_different"].put_away == trumps[0]


def test_a_solo_over_a_solo_is_refused_with_a_link_to_the_bidding(phone):
    session = phone.start("cego", *FOUR)
    form = phone.get(session).entry_form("game")
    refused = phone.post(
        form, {"soloist": 0, "contract": "solo", "against_solo": "y", "points": 40}
    )
    assert refused.status == 422
    assert refused.html.select_one(".gains a")["href"] == f"{session}/rules#bidding"


def test_the_simple_preset_adds_the_cards_rounds_nothing_and_has_no_fixed_prices(phone):
    session = phone.start("cego", *FOUR, preset="simple")
    phone.record(session, "game", {"soloist": 0, "contract": "one_card", "points": 60})
    page = phone.get(session)
    assert page.totals == ["42", "−14", "−14", "−14"]
    assert {form.attrs["data-entry"] for form in page.tree.css("[data-entry]")} == {
        "game",
        "finish",
    }


def test_a_bracket_says_whether_its_cards_count_each_or_together(phone):
    figures = [
        each.text() for each in phone.get("/rules/cego").tree.css("#counting .card-values dd")
    ]
    assert figures[:5] == ["5 each", "4", "3", "2", "8 together"]
