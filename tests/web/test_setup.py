import pytest


def start(phone, **fields):
    return phone.post(phone.get("/new/blitz").form(), {"players": ["Ana", "Ben"], **fields})


def test_only_names_give_the_defaults(phone):
    options = phone.stored(start(phone).location)["options"]
    assert (options["lives"], options["ghosts"], options["three_of_a_kind"]) == (3, True, False)


def test_the_dealer_is_counted_without_the_blanks(phone):
    stored = phone.stored(start(phone, players=["", "Ana", " ", "Ben"], dealer=1).location)
    assert (stored["players"], stored["dealer"]) == (["Ana", "Ben"], 1)


def test_a_preset_works_without_javascript(phone):
    options = phone.stored(start(phone, preset="schwimmen", lives=5).location)["options"]
    assert (options["blitz_hits"], options["lives"]) == ("lowest", 5)


def test_the_last_house_rules_are_offered_again(phone):
    start(phone, lives=5)
    assert phone.stored(start(phone, preset="last").location)["options"]["lives"] == 5


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"players": ["Ana", "", "ana"]}, "ana is at the table already"),
        ({"players": ["Ana", "B\0en"]}, "control character"),
        ({"players": ["Ana"]}, "for 2 to 10 players, not 1"),
        ({"lives": "three"}, "not a number"),
        ({"lives": "9" * 400}, "too large"),
        ({"lives": ""}, "a whole number from 1 to 9"),
        ({"dealer": 2}, "must be one of the players"),
        ({"title": "x" * 81}, "the limit is 80"),
    ],
)
def test_bad_input_is_named_and_kept_and_starts_nothing(phone, fields, cause):
    answer = start(phone, **fields)
    assert answer.status == 422
    assert [cause in alert for alert in answer.alerts] == [True]
    for name, typed in fields.items():
        typed = typed if isinstance(typed, list) else [str(typed)]
        shown = [text.replace("\0", "\ufffd") for text in typed]  # as any browser reads a NUL
        assert answer.form().fields.getlist(name)[: len(typed)] == shown
    assert not phone.get("/").html.select(".session-card")


def test_the_error_stands_beside_the_name_that_has_it(phone):
    answer = start(phone, players=["Ana", "", "ana"])
    assert answer.html.select_one("[aria-invalid]")["value"] == "ana"


def test_a_resent_set_up_starts_one_session(phone):
    form = phone.get("/new/blitz").form().filled({"players": ["Ana", "Ben"]})
    assert phone.post(form).location == phone.post(form).location
    assert phone.post(form, {"players": ["Ana", "Cy"]}).status == 409
    assert len(phone.get("/").html.select(".session-card")) == 1


def test_last_times_rules_are_offered_even_if_they_suit_only_some_tables(phone):
    phone.start("cego", "Ana", "Ben", "Cy", "Dora", counting="twos")
    form = phone.get("/new/cego").form().filled({"preset": "last"})
    assert "counted in twos" in phone.post(form, {"players": ["Ana", "Ben", "Cy"]}).alerts[0]
    session = phone.post(form, {"players": ["Ana", "Ben", "Cy", "Dora"]}).location
    assert phone.stored(session)["options"]["counting"] == "twos"


def selected(page):
    return page.form().fields.get("preset")


def test_the_last_rules_come_first_but_the_form_is_served_with_the_defaults(phone):
    start(phone, lives=5)
    page = phone.get("/new/blitz")
    assert (page.html.select_one("[name=preset]")["value"], selected(page)) == ("last", "default")
    assert phone.stored(start(phone).location)["options"]["lives"] == 3


@pytest.mark.parametrize(
    ("fields", "preset"),
    [({}, "default"), ({"lives": 5}, None), ({"preset": "schwimmen"}, "schwimmen")],
)
def test_a_refused_form_selects_the_preset_in_force(phone, fields, preset):
    assert selected(start(phone, players=["Ana"], **fields)) == preset


def test_a_preset_that_does_not_fit_says_why_and_can_be_taken_back(phone):
    fields = {"players": ["Ana", "Ben", "Cy"], "preset": "championship"}
    refused = phone.post(phone.get("/new/cego").form(), fields)
    assert "counted in twos" in refused.html.select_one("#form-preset-error").text
    session = phone.post(refused.form(), {"preset": "default"}).location
    usual = phone.start("cego", "Ana", "Ben", "Cy")
    assert phone.stored(session)["options"] == phone.stored(usual)["options"]


def test_those_who_last_played_this_game_are_offered_first(phone):
    start(phone)
    phone.start("plain", "Cy", "Ben")
    chips = phone.get("/new/blitz").html.select(".recent button")
    assert [chip.text for chip in chips] == ["Ana", "Ben", "Cy"]


def test_the_first_dealer_is_drawn_once_and_named(phone, monkeypatch):
    draws = iter([1, 0])
    monkeypatch.setattr("secrets.randbelow", lambda _seats: next(draws))
    form = phone.get("/new/blitz").form().filled({"players": ["Ana", "Ben"], "dealer": "draw"})
    for _sent in range(2):
        session = phone.post(form).location
        assert "Ben was drawn" in phone.get(session).html.select_one(".flash").text
        assert phone.stored(session)["dealer"] == 1
