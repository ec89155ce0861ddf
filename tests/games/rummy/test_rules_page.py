import pytest

from scorekeeper.games.rummy import crib
from scorekeeper.games.rummy.house import AMERICAN, House


def test_the_pictured_first_melds_reach_40_only_together():
    assert [*map(crib.counter(House()), crib.FIRST_MELDS)] == [30, 15]


@pytest.mark.parametrize(("house", "dealt"), [(House(), 13), (House(**AMERICAN.changes), 10)])
def test_the_pictured_turn_accounts_for_every_card(house, dealt):
    held, left = crib.held(house), crib.left(house)
    run, fives = crib.FIRST_MELDS
    assert len(held) == dealt
    assert sorted([*run, *fives, crib.ADDED, *left]) == sorted([*held, crib.DRAWN])
    assert crib.DISCARDED in left


def test_the_pictured_hands_in_each_way_to_score():
    rows = [row[1:] for row in crib.ways_to_score(House())]
    assert rows == [(0, 48, 5), (53, 0, 0), (53, -48, -5)]


def test_a_dearer_joker_is_in_the_crib_and_in_the_pictured_hand(phone):
    page = phone.get(f"{phone.start('rummy', 'Ana', 'Ben', joker=35)}/rules").tree
    values = page.css_first("#crib .card-values").css("dd")
    assert [int(value.text()) for value in values] == [11, *range(2, 10), 10, 10, 10, 10, 35]
    assert [total.text() for total in page.css("#scoring figcaption b")] == ["= 63", "= 5"]
