import pytest


@pytest.fixture
def session(phone):
    return phone.start("coech", "Ana", "Ben", "Cy", "Dora")


@pytest.mark.parametrize(
    ("typed", "count"),
    [
        ({"points": 0}, {"points": 0}),
        ({"points": "9,5", "recount": 42}, {"points": 9.5, "recount": 42}),
        ({"points": "9½", "recount": 42}, {"points": 9.5, "recount": 42}),
        ({"points": 10, "recount": " "}, {"points": 10}),
        ({"cards-lion": 2, "cards-5": 0}, {"cards": {"lion": 2}}),
        ({"cards-lion": 0}, {"cards": {}}),
        ({"cards-lion": 2, "points": 7, "ignore_counter": "y"}, {"points": 7}),
    ],
)
def test_each_way_in_is_saved(phone, session, typed, count):
    phone.record(session, "round", {"team": 1, **typed})
    assert phone.stored(session)["entries"] == [{"kind": "round", "team": 1, **count}]


@pytest.mark.parametrize(
    ("typed", "field", "cause"),
    [
        ({"points": ""}, "points", "Enter the team’s points"),
        ({"points": "19,5"}, "points", "0 to 19"),
        ({"points": "9,3"}, "points", "halves"),
        ({"points": 7, "cards-lion": 1}, "points", "Ignore the counter"),
        ({"points": "9½"}, "recount", "9½ each"),
        ({"points": "9½", "recount": 0}, "recount", "13 to 69"),
        ({"points": 10, "recount": 42}, "recount", "only with 9½"),
        ({"cards-lion": 2, "recount": 42}, "recount", "only with 9½"),
    ],
)
def test_a_refusal_stands_beside_its_field_with_nothing_lost(phone, session, typed, field, cause):
    answer = phone.post(phone.get(session).entry_form("round"), {"team": 0, **typed})
    assert answer.status == 422
    assert cause in answer.html.select_one(f"#round-{field}-error").get_text()
    asks = answer.html.select_one("[data-asks]")["data-asks"]
    assert asks == ("yes" if field == "recount" else "no")
    kept = answer.entry_form("round").fields
    assert all(kept[name] == str(value) for name, value in typed.items())
    assert phone.stored(session)["entries"] == []


@pytest.mark.parametrize(
    ("query", "line"),
    [("", "total,11.5,7.5,11.5,7.5,"), ("?sep=semicolon", "total;11,5;7,5;11,5;7,5;")],
)
def test_halves_reach_a_spreadsheet_as_numbers(phone, session, query, line):
    phone.record(session, "round", {"team": 0, "points": "11½"})
    assert phone.get(f"{session}/sheet.csv{query}").text.splitlines()[-1] == line


@pytest.mark.parametrize(
    ("typed", "above_save"),
    [
        ({"points": "9.5", "recount": 38}, ["Recount 44 to 38: Ben and Dora win the round"]),
        ({"points": "9.5", "recount": 41}, ["Recount 41 to 41: Nobody wins the round"]),
        ({"points": "12"}, []),
    ],
)
def test_a_ties_recount_and_winner_stand_above_save(phone, typed, above_save):
    form = phone.get(phone.start("coech", "Ana", "Ben", "Cy", "Dora")).entry_form("round")
    page = phone.post(form, {"team": 0, "do": "check", **typed})
    assert [said.text for said in page.html.select(".commit .gains strong")] == above_save
