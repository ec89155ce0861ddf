import time

import pytest

from tests.support.phones import per_seat

BIDS = {**per_seat("bids", [0, 1, 1]), "trump": "cups"}


@pytest.fixture
def session(phone):
    return phone.start("pocha", "Ana", "Ben", "Cy")


def test_a_saved_round_is_on_the_sheet_with_its_working(phone, session):
    phone.record(session, "bids", BIDS)
    phone.record(session, "tricks", per_seat("tricks", [0, 1, 0]))
    page = phone.get(session)
    assert page.totals == ["20", "30", "−10"]
    assert "Cy bid 1 and took 0: (−5 × 1) × 2 = −10" in page.text


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"bids-1": 0}, "Ana can’t bid 0: the bids would add up to the 1 trick."),
        ({"bids-1": None}, "Enter Ben’s bid."),
        ({"bids-1": "one"}, "That is not a number. Use digits, such as 12."),
        ({"bids-1": 2}, "This round, only 0 to 1 is possible."),
        ({"trump": None}, "Which suit is trumps?"),
    ],
)
def test_a_refusal_names_the_cause_and_keeps_the_rest(phone, session, typed, cause):
    answer = phone.post(phone.get(session).entry_form("bids"), BIDS | typed)
    assert (answer.status, answer.alerts) == (422, [cause])
    assert answer.entry_form("bids").fields["bids-2"] == "1"
    assert phone.stored(session)["entries"] == []


def test_a_refused_form_can_be_put_right_and_sent_again(phone, session):
    form = phone.get(session).entry_form("bids")
    assert phone.post(form).status == 422
    assert phone.post(form, BIDS).status == 303


def test_an_entry_out_of_turn_is_refused(phone, session):
    form = phone.get(session).entry_form("bids")
    form.action = form.action.replace("bids", "tricks")
    answer = phone.post(form)
    assert (answer.status, answer.alerts) == (
        422,
        ["“Tricks” can’t come at this point of the game."],
    )


@pytest.mark.both_databases
def test_a_resent_form_counts_once_even_after_an_undo(phone, session):
    form = phone.get(session).entry_form("bids").filled(BIDS)
    assert [phone.post(form).status for _ in range(2)] == [303, 303]
    assert phone.entry_count(session) == 1
    phone.undo(session)
    assert phone.post(form).status == 303
    assert phone.stored(session)["entries"] == []


@pytest.mark.both_databases
def test_a_used_key_with_other_values_does_not_look_saved(phone, session):
    form = phone.get(session).entry_form("bids").filled(BIDS)
    phone.post(form)
    answer = phone.post(form, {"trump": "clubs"})
    assert (answer.status, answer.entry_form("bids").fields["trump"]) == (409, "clubs")


def test_a_form_left_open_for_three_hours_still_saves(phone, session, monkeypatch):
    form, later = phone.get(session).entry_form("bids"), time.time() + 3 * 3600
    monkeypatch.setattr(time, "time", lambda: later)
    assert phone.post(form, BIDS).status == 303


@pytest.mark.both_databases
def test_the_end_is_announced_and_can_be_undone(phone, session):
    phone.record(session, "finish")
    assert "No round was played, so nobody wins." in phone.get(session).text
    phone.undo(session)
    assert phone.get(session).entry_form("bids")


@pytest.mark.both_databases
def test_a_rematch_seats_the_same_players_once_however_often_it_is_asked_for(phone):
    session = phone.start("blitz", "Ana", "Ben", lives=5)
    phone.record(session, "finish")
    form = phone.get(session).form("[data-action=rematch]")
    (rematch,) = {phone.post(form).location for _ in range(2)}
    stored = phone.stored(rematch)
    assert (stored["players"], stored["dealer"], stored["options"]["lives"]) == (
        ["Ana", "Ben"],
        1,
        5,
    )


def test_a_name_stays_text(phone):
    session = phone.start("blitz", "<b>Ana</b>", "%(name)s", title="<i>x</i>")
    phone.record(session, "showdown", {"knocker": 0, "lowest": [0]})
    phone.record(session, "finish")
    for path in ("/", "/new/blitz", session, f"{session}/entries/0", f"{session}/sheet"):
        assert not any(raw in phone.get(path).text for raw in ("<b>Ana", "<i>x"))
    assert "&lt;b&gt;Ana&lt;/b&gt; knocked" in phone.get(session).text


def test_the_rules_opened_from_a_session_show_its_house_rules_and_lead_back(phone):
    session = phone.start("blitz", "Ana", "Ben", lives=5)
    page = phone.get(f"{session}/rules")
    assert page.html.select_one(".notice li").get_text() == "Lives at the start: 5"
    assert page.html.select_one("a.primary")["href"] == session
