import pytest

ANA = ["9S", "KS", "4H", "5H", "6H", "9D", "KD", "2C", "9C", "KC"]
BEN = ["AS", "2S", "3S", "4H", "8H", "JH", "4D", "JD", "6C", "JC"]


@pytest.mark.parametrize(
    ("typed", "field", "cause"),
    [
        ({"deadwood-0": ["11"], "deadwood-1": ["30"]}, "deadwood-0", "the limit is 10"),
        ({"cards-0": ANA, "cards-1": BEN}, "cards-1", "Both hands can’t hold 4♥"),
    ],
    ids=["a knock over the limit", "a card in both hands"],
)
def test_bad_input_is_refused_beside_its_field_with_nothing_lost(phone, typed, field, cause):
    session = phone.start("gin", "Ana", "Ben")
    typed = {"knocker": ["0"], **typed}
    answer = phone.post(phone.get(session).entry_form("knock"), typed)
    assert answer.status == 422
    assert cause in answer.html.select_one(f"#knock-{field}-error:not(.fold:not([open]) *)").text
    assert {name: answer.entry_form("knock").fields.getlist(name) for name in typed} == typed
    assert phone.stored(session)["entries"] == []


def words(page, selector):
    return [" ".join(found.get_text().split()) for found in page.html.select(selector)]


def test_a_knock_without_a_spade_is_stored_without_the_key(phone):
    session = phone.start("gin", "Ana", "Ben")
    phone.record(session, "knock", {"knocker": 0, "deadwood-0": 1, "deadwood-1": 9})
    assert phone.stored(session)["entries"] == [
        {"kind": "knock", "knocker": 0, "deadwood": [1, 9], "big_gin": False}
    ]


def test_the_upcard_is_asked_before_the_result(phone):
    page = phone.get(phone.start("gin", "Ana", "Ben", oklahoma="y", spades_double="y"))
    assert words(page, ".prompt p") == ["Ana deals: enter the upcard, then Ben starts."]
    asked = page.html.select("[data-entry=knock] input:not([type=hidden])")
    assert [*dict.fromkeys(box["name"] for box in asked)][:3] == ["limit", "spade", "knocker"]
    assert phone.post(page.entry_form("knock")).alerts == ["What limit did the upcard set?"]


def test_hollywoods_three_games_are_on_the_tiles_the_prompt_and_the_sheet(phone):
    session = phone.start("gin", "Ana", "Ben", hollywood="y")
    for deadwood in (61, 51):
        phone.record(session, "knock", {"knocker": 0, "deadwood-0": 1, "deadwood-1": deadwood})
    page = phone.get(session)
    assert words(page, "[data-games]") == [
        "Game 1 won: 350 · Game 2: 50 · Game 3: 0",
        "Game 1: 0 · Game 2: 0 · Game 3: 0",
    ]
    assert words(page, ".prompt h2") == ["Round 3 · to 100 in games 2 and 3"]
    assert words(page, ".prompt p") == ["Ana deals and Ben starts: play until someone knocks."]
    assert {"60 · 0 · 0", "110 · 50 · 0", "350 · 50 · 0"} < set(words(page, "#sheet td small"))


@pytest.mark.parametrize(
    ("cards", "worth"),
    [
        ([], "0 cards"),
        (["KS", "KS", "no card"], "1 card, deadwood 10"),
        (ANA, "10 cards, deadwood 2"),
        (ANA + BEN, "19 cards"),
    ],
)
def test_the_picker_counts_the_cards_so_far(phone, cards, worth):
    form = phone.get(phone.start("gin", "Ana", "Ben")).entry_form("knock")
    assert phone.post(form, {"cards-0": cards}).html.select_one(".worth").text == worth


def test_two_packs_can_leave_a_deadwood_of_100(phone):
    session = phone.start("gin", "Ana", "Ben", target=0)
    phone.record(session, "knock", {"knocker": 0, "deadwood-0": 3, "deadwood-1": 100})
    assert phone.get(session).totals == ["97", "0"]
