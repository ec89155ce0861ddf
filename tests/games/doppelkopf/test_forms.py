import pytest

from tests.support.evenings import sheet_of, store

NORMAL, SOLO = {"re": [1, 2], "points": 130}, {"re": [1], "points": 130}


@pytest.fixture
def session(phone):
    return phone.start("doppelkopf", "Ana", "Ben", "Cy", "Dora", "Eli")


def post(phone, session, values):
    return phone.post(phone.get(session).entry_form("game"), values)


@pytest.mark.parametrize(
    ("typed", "points"),
    [({"points": 0}, 0), ({"kontra_points": 0}, 240), ({"points": 151, "kontra_points": 89}, 151)],
)
def test_either_sides_points_can_be_typed(phone, session, typed, points):
    phone.record(session, "game", {"re": [1, 2], **typed})
    assert phone.stored(session)["entries"][0]["points"] == points


def test_a_correction_opens_with_the_side_that_was_typed(phone, session):
    phone.record(session, "game", {"re": [1, 2], "kontra_points": 89})
    fields = phone.get(f"{session}/entries/0").form(".panel[open] form").fields
    assert (fields["points"], fields["kontra_points"]) == ("", "89")


@pytest.mark.parametrize(
    ("typed", "field", "cause"),
    [
        ({"points": 130}, "re", "Tap the two Re players"),
        (NORMAL | {"re": [1, 2, 3]}, "re", "two players, or one in a solo, not 3"),
        (NORMAL | {"re": [0, 1]}, "re", "Ana takes no part"),
        ({"re": [1, 2]}, "points", "card points of either side"),
        (NORMAL | {"points": 241}, "points", "0 to 240"),
        ({"re": [1, 2], "kontra_points": 241}, "kontra_points", "0 to 240"),
        (NORMAL | {"kontra_points": 100}, "kontra_points", "add up to 230, not 240"),
        (NORMAL | {"schwarz": "y"}, "schwarz", "Both sides have card points"),
        (NORMAL | {"compulsory": "y"}, "compulsory", "Only a solo"),
        (SOLO | {"kontra_extras": 1}, "kontra_extras", "don’t count in a solo"),
        (NORMAL | {"re_extras": 9, "kontra_extras": 9}, "re_extras", "at most 7 extra points"),
        (NORMAL | {"re_extras": 3, "kontra_extras": 5}, "kontra_extras", "at most 7 extra points"),
        (NORMAL | {"bock": "y"}, "bock", "leave out bock rounds"),
    ],
)
def test_a_refusal_stands_beside_its_field_with_nothing_lost(phone, session, typed, field, cause):
    answer = post(phone, session, typed)
    assert answer.status == 422
    assert cause in answer.html.select_one(f"#game-{field}-error").get_text()
    assert not answer.html.select("details:not([open]) .error, [data-asks=no] + * .error")
    kept = answer.entry_form("game").fields
    assert sorted(kept.getlist("re")) == [str(seat) for seat in typed.get("re", [])]
    assert all(kept[name] == str(value) for name, value in typed.items() if name != "re")
    assert phone.stored(session)["entries"] == []


@pytest.mark.parametrize(
    ("typed", "field", "cause"),
    [
        ({"re": [1, 1]}, "re", "Ben can’t be both"),
        ({"re_extras": -1}, "re_extras", "0 to 9"),
        ({"re_extras": 10}, "re_extras", "at most 7"),
        ({"re_said": "no_120"}, "re_said", "not a value"),
    ],
)
def test_what_no_chip_offers_is_refused_too(phone, session, typed, field, cause):
    answer = post(phone, session, NORMAL | typed)
    assert cause in answer.html.select_one(f"#game-{field}-error").get_text()
    assert phone.stored(session)["entries"] == []


def test_the_standings_show_a_compulsory_solo_and_a_second_is_refused(phone, session):
    assert not phone.get(session).html.select("[data-compulsory]")
    phone.record(session, "game", SOLO | {"compulsory": "y"})
    marks = phone.get(session).html.select("#standings [data-compulsory]")
    assert [mark["data-compulsory"] for mark in marks] == ["owed", "played", *["owed"] * 3]
    answer = post(phone, session, SOLO | {"compulsory": "y"})
    assert "Ben has played their" in answer.html.select_one("#game-compulsory-error").get_text()
    assert phone.entry_count(session) == 1


@pytest.mark.parametrize(
    ("typed", "hidden"),
    [
        ({"re": [1]}, ["schwarz", "compulsory"]),
        (NORMAL, ["schwarz", "compulsory"]),
        ({"re": [1, 2], "kontra_points": 0}, ["compulsory"]),
        (SOLO, ["schwarz", "re_extras"]),
    ],
)
def test_a_preview_asks_only_what_can_apply(phone, session, typed, hidden):
    page = post(phone, session, typed | {"do": "check"}).html
    parts = page.select("[data-entry=game] [data-asks=no] + *")
    assert [part.input["name"] for part in parts] == hidden
    assert not page.select("[name=bock]")


def test_the_sheet_downloads_with_its_working(phone, session):
    phone.record(session, "game", NORMAL | {"re_said": "win"})
    row = phone.get(f"{session}/sheet.csv").text.splitlines()[1]
    assert row.startswith("1,,3,3,-3,-3,")
    assert "Ben and Cy win as Re, 130 to 110" in row
    assert "“Re” announced (2)" in row


def test_seven_extra_points_are_taken_and_a_stored_game_keeps_more(phone, database):
    stored = {"kind": "game", **NORMAL, "re_extras": 9, "kontra_extras": 8}
    session = store(database, sheet_of("doppelkopf", ["Ana", "Ben", "Cy", "Dora"], stored))
    phone.record(session, "game", NORMAL | {"re_extras": 4, "kontra_extras": 3})
    assert phone.get(session).totals == ["−4", "4", "4", "−4"]
    assert phone.get(f"{session}/entries/0").form(".panel[open] form").fields["re_extras"] == "9"
