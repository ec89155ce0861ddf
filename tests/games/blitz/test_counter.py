import pytest

from scorekeeper.games.blitz.hands import worth

HEARTS = ["AH", "9H", "KS"]


@pytest.mark.parametrize(
    ("hand", "usual", "with_three_of_a_kind"),
    [
        ("AH KH TH", 31, 31),
        ("2S 3S KD", 10, 10),
        ("9S 3S AD", 12, 12),
        ("4S 7H 5D", 7, 7),
        ("JS QH KD", 10, 10),
        ("2S 2H 2D", 2, 30.5),
        ("AS AH AD", 11, 30.5),
    ],
)
def test_a_hand_is_worth_its_best_suit(hand, usual, with_three_of_a_kind):
    assert worth(hand.split(), three_of_a_kind=False) == usual
    assert worth(hand.split(), three_of_a_kind=True) == with_three_of_a_kind


@pytest.fixture
def session(phone):
    return phone.start("blitz", "Ana", "Ben")


def send(phone, session, typed):
    return phone.post(phone.get(session).entry_form("showdown"), typed)


def test_writing_a_value_down_saves_nothing_and_turns_to_the_next_player(phone, session):
    answer = send(phone, session, {"knocker": 1, "hand": HEARTS, "holder": 0, "do": "check"})
    fields = answer.entry_form("showdown").fields
    names = ("knocker", "values-0", "holder", "hand")
    assert [fields.get(name) for name in names] == ["1", "20", "1", None]
    assert phone.stored(session)["entries"] == []


def test_cards_with_no_holder_do_not_stand_in_the_way(phone, session):
    phone.record(session, "showdown", {"hand": HEARTS, "lowest": [1]})
    assert phone.stored(session)["entries"] == [{"kind": "showdown", "lowest": [1]}]


@pytest.mark.parametrize(
    ("typed", "field", "cause"),
    [
        ({"hand": HEARTS[:2], "holder": 0}, "hand", "exactly three"),
        ({"hand": ["AH", "9H", "X"], "holder": 0}, "hand", "not a card"),
        ({"hand": HEARTS, "holder": 7}, "holder", "Nobody sits"),
        ({"hand": HEARTS, "holder": 0, "values-0": 21}, "values-0", "worth 20"),
    ],
)
def test_cards_that_do_not_fit_are_refused_beside_their_field(phone, session, typed, field, cause):
    answer = send(phone, session, {"values-1": 25, **typed})
    assert answer.status == 422
    assert cause in answer.html.select_one(f"#showdown-{field}-error").text
    assert {"AH", "9H"} <= set(answer.entry_form("showdown").fields.getlist("hand"))
