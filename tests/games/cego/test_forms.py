import pytest

BEN = {"soloist": 1, "contract": "cego"}


def pile(*counts, **more):
    return {f"high_cards-{5 - at}": count for at, count in enumerate(counts)} | more


@pytest.fixture
def session(phone):
    return phone.start("cego", "Ana", "Ben", "Cy", "Dora")


@pytest.mark.parametrize(
    ("typed", "count"),
    [
        ({"points": 0}, {"points": 0}),
        ({"card_sum": 10, "tricks": 0}, {"card_sum": 10, "tricks": 0}),
        (pile(0, 0, 0, 0, tricks=0), {"card_sum": 10, "tricks": 0}),
        (pile(4, 2, 2, 1, tricks=6), {"card_sum": 61, "tricks": 6}),
        (pile(4, 2, points=41, tricks=6, ignore_counter="y"), {"points": 41}),
    ],
)
def test_each_way_in_is_saved(phone, session, typed, count):
    phone.record(session, "game", BEN | typed)
    saved = {"kind": "game", "against_solo": False, **BEN, **count}
    assert phone.stored(session)["entries"] == [saved]


@pytest.mark.parametrize(
    ("typed", "field", "cause"),
    [
        ({"points": ""}, "points", "Enter the soloist’s card points"),
        ({"points": 71}, "points", "0 to 70 card points"),
        (pile(1, points=40), "points", "Ignore the counter"),
        (pile(7, 4, 0, 0, tricks=0), "tricks", "only 10 cards, but you tapped 11"),
        (pile(7, 4, 4, 3, tricks=11), "tricks", "only 35 worth 1"),
        (pile(4, 2, 2, 1), "tricks", "How many tricks"),
        (pile(4, 2, 2, tricks=6), "high_cards", "worth 2, even if it is 0"),
        (pile(4, 2, 2, 1, tricks=6, card_sum=60), "card_sum", "add up to 61"),
        ({"card_sum": 48, "tricks": 0}, "card_sum", "at least 10 and at most 47"),
    ],
)
def test_a_refusal_stands_beside_its_field_with_nothing_lost(phone, session, typed, field, cause):
    answer = phone.post(phone.get(session).entry_form("game"), BEN | typed)
    assert answer.status == 422
    assert cause in answer.html.select_one(f"#game-{field}-error").get_text()
    assert not answer.html.select("details:not([open]) .error")
    kept = answer.entry_form("game").fields
    assert all(kept[name] == str(value) for name, value in (BEN | typed).items())
    assert phone.stored(session)["entries"] == []


def test_a_special_without_won_is_lost(phone, session):
    phone.record(session, "special", {"soloist": 1, "contract": "bettel"})
    assert phone.stored(session)["entries"][0]["won"] is False


def test_what_the_table_does_not_play_is_not_offered(phone):
    session = phone.start("cego", "Ana", "Ben", "Cy", ulti=0, raeuber=0)
    page = phone.get(session).html
    assert not page.select("[data-entry=raeuber], [value=ulti], [value=halbe]")
    assert page.select("[value=piccolo]")
