import pytest

from tests.support.evenings import sheet_of, store

BEN = {"soloist": 1, "contract": "clubs", "matadors": 2, "result": "won"}
NULL = BEN | {"contract": "null", "matadors": None}
PUB = {"kontra": "y", "ramsch": "y", "bock": "y"}
FOUR = ("Ana", "Ben", "Cy", "Dora")


@pytest.fixture
def session(phone):
    return phone.start("skat", *FOUR, **PUB)


@pytest.mark.parametrize(
    ("kind", "typed", "field", "cause"),
    [
        ("game", BEN | {"contract": "grand", "matadors": 5}, "matadors", "1 to 4 matadors"),
        ("game", BEN | {"matadors": None, "result": None}, "matadors", "how many matadors"),
        ("game", BEN | {"result": None}, "result", "Did the soloist win?"),
        ("game", BEN | {"bid": 19}, "bid", "nearest bids are 18 and 20"),
        ("game", BEN | {"bid": 0}, "bid", "from 18 to 264"),
        ("game", BEN | {"announced": "schneider"}, "announced", "only be announced in a hand"),
        ("game", NULL | {"matadors": 1}, "matadors", "no matadors"),
        ("game", NULL | {"announced": "schwarz", "hand": "y"}, "announced", "only ouvert"),
        ("game", NULL | {"result": "lost_schwarz"}, "result", "just won or lost"),
        ("game", NULL | {"bid": 24}, "bid", "Enter the suit game or grand"),
        ("ramsch", {"points": 60}, "losers", "Who took the most"),
        ("ramsch", {"losers": 1, "points": 32}, "points", "at least 33"),
        ("ramsch", {"losers": [1, 2], "points": 61}, "points", "1 to 60"),
        ("march", {"doublings": 2}, "seat", "Who took every trick?"),
    ],
)
def test_a_refusal_stands_beside_its_field_with_nothing_lost(
    phone, session, kind, typed, field, cause
):
    form = phone.get(session).entry_form(kind).filled(typed)
    answer = phone.post(form)
    assert answer.status == 422
    assert cause in answer.html.select_one(f"#{kind}-{field}-error").get_text()
    assert not answer.html.select("details:not([open]) .error")
    kept = answer.entry_form(kind).fields
    assert all(kept.getlist(name) == form.fields.getlist(name) for name in typed)
    assert phone.stored(session)["entries"] == []


@pytest.mark.parametrize(
    ("typed", "field", "cause"),
    [
        ({"soloist": 0}, "soloist", "Ana takes no part"),
        ({"matadors": -12}, "matadors", "1 to 11 matadors"),
        ({"matadors": 0}, "matadors", "1 to 11 matadors"),
        ({"doubled": "kontra"}, "doubled", "leave out “Kontra and Re”"),
        ({"bock": "y"}, "bock", "leave out bock rounds"),
    ],
)
def test_what_no_chip_offers_is_refused_too(phone, typed, field, cause):
    session = phone.start("skat", *FOUR)
    answer = phone.post(phone.get(session).entry_form("game"), BEN | typed)
    assert cause in answer.html.select_one(f"fieldset #game-{field}-error, .fold .error").get_text()
    assert answer.entry_form("game").fields["contract"] == "clubs"
    assert phone.stored(session)["entries"] == []


@pytest.mark.parametrize(
    ("typed", "hand"), [(BEN, True), (BEN | {"contract": "grand"}, True), (NULL, False)]
)
def test_ouvert_fills_in_hand_except_in_a_null(phone, session, typed, hand):
    phone.record(session, "game", typed | {"announced": "ouvert"})
    assert phone.stored(session)["entries"][0]["hand"] is hand


def test_without_javascript_a_null_can_be_rid_of_its_matadors(phone, session):
    answer = phone.post(phone.get(session).entry_form("game"), NULL | {"matadors": 2})
    assert answer.html.select('[name=matadors][value=""]')
    assert phone.post(answer.entry_form("game"), {"matadors": ""}).status == 303


@pytest.mark.parametrize(("matadors", "unfolded"), [(4, False), (-5, True)])
def test_a_correction_unfolds_only_what_was_used(phone, session, matadors, unfolded):
    phone.record(session, "game", BEN | {"matadors": matadors})
    page = phone.get(f"{session}/entries/0")
    assert page.form().fields["matadors"] == str(matadors)
    assert bool(page.html.select(".fold[open] [name=hand]")) is unfolded


def test_what_the_table_does_not_play_is_not_offered(phone, session):
    pub_rules = "[data-entry=ramsch], [data-entry=march], [name=doubled], [name=bock]"
    assert not phone.get(phone.start("skat", *FOUR)).html.select(pub_rules)
    assert all(map(phone.get(session).html.select, pub_rules.split(", ")))


def test_the_prompt_says_who_deals_sits_out_and_is_forehand_and_the_bock_rounds(phone):
    session = phone.start("skat", *FOUR, "Eli", bock="y")
    phone.record(session, "passed", {"bock": "y"})
    prompt = " ".join(phone.get(session).html.select_one(".prompt").get_text().split())
    assert "Ben deals, and sits out with Eli. Cy is forehand." in prompt
    assert "is forehand. Bock: 5 rounds left count double." in prompt


def test_the_spreadsheet_has_the_working_and_a_blank_for_who_sat_out(phone, session):
    phone.record(session, "game", BEN | {"hand": "y"})
    row = phone.get(f"{session}/sheet.csv").text.splitlines()[1]
    assert row == '1,,48,0,0,"Ben wins: Clubs | Clubs with 2, game 3, hand 4: 48"'


@pytest.mark.parametrize(("option", "value"), [("rounds", 1), ("limit", 72)])
def test_playing_on_raises_what_ended_the_session(phone, option, value):
    session = phone.start("skat", *FOUR, **{option: value})
    phone.record(session, "game", BEN | {"result": "lost"})
    link = phone.get(session).html.select_one("[data-action=play-on]")["href"]
    path, anchor = link.split("#")
    assert anchor == f"house-{option}"
    phone.confirm(phone.get(path).form(), {option: value + 1})
    assert phone.get(session).entry_form("game")


@pytest.mark.parametrize(
    ("typed", "remarks"),
    [
        (BEN, []),
        (BEN | {"result": "lost"}, []),
        (BEN | {"bid": 40}, ["Overbid at 40, it counts 4 × 12: 48"]),
        (
            BEN | {"hand": "y", "announced": "schneider"},
            ["The soloist fell short of the announcement."],
        ),
    ],
)
def test_above_save_stands_why_a_game_entered_as_won_is_lost(phone, session, typed, remarks):
    page = phone.post(phone.get(session).entry_form("game").filled(typed | {"do": "check"}))
    assert [remark.get_text() for remark in page.html.select(".gains strong")] == remarks


def test_a_ramsch_of_33_is_taken_and_a_stored_one_of_less_still_counts(phone, database):
    stored = {"kind": "ramsch", "losers": [1], "points": 5}
    session = store(database, sheet_of("skat", FOUR[:3], stored, ramsch=True))
    phone.record(session, "ramsch", {"losers": 0, "points": 33})
    assert phone.get(session).totals == ["−33", "−5", "0"]
