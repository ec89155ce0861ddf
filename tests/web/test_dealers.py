"""Who dealt a round that is edited or inserted."""

from random import Random

import pytest

from scorekeeper.engine.setup import Setup
from scorekeeper.exchange.session_file import score_session
from scorekeeper.games import all_games
from scorekeeper.sessions import load
from scorekeeper.sessions.verify import verify_all
from tests.support.entering import enter
from tests.support.evenings import store
from tests.support.phones import per_seat
from tests.support.random_play import random_sheet
from tests.support.tables import NAMES


@pytest.fixture
def session(phone):
    """Preference for three, where an all-pass costs the dealer 10 and nobody else anything."""
    return phone.start("preference", "Ana", "Ben", "Cy")


def dealers(phone, session):
    load.clear_cache()  # so that the stored edits are read back
    sheet = score_session(phone.stored(session))
    return [sheet.tables[line.index].dealer for line in sheet.lines if line.is_round]


def play(phone, session, *steps):
    """A number sets the dealer."""
    for step in steps:
        phone.record(session, *(("passed",) if step == "passed" else ("dealer", {"seat": step})))


def correction(phone, session, index):
    return phone.get(f"{session}/entries/{index}").form("[action$='correct/passed']")


def insertion(phone, session, index):
    link = phone.get(f"{session}/entries/{index}").html.select_one(".row-link")["href"]
    return phone.get(link).form("[action$='insert/passed']")


def test_a_forgotten_round_goes_in_before_the_change_of_dealer_that_skipped_it(phone, session):
    play(phone, session, "passed", 2, "passed", "passed")
    form = insertion(phone, session, 2)
    assert form.fields["dealer"] == "1"
    assert phone.confirm(form).status == 303
    assert dealers(phone, session) == [0, 1, 2, 0]
    assert phone.get(session).totals == ["−20", "−10", "−10"]


def test_the_change_of_dealer_stays_with_its_round_past_other_entries(phone, session):
    play(phone, session, "passed", 2)
    phone.record(session, "options", {"stake": 20})
    play(phone, session, "passed")
    phone.confirm(insertion(phone, session, 3), {"dealer": 0})
    assert dealers(phone, session) == [0, 0, 2]


def test_the_dealer_of_a_past_round_is_corrected_up_to_the_next_change(phone, session):
    play(phone, session, "passed", "passed", "passed", 0, "passed")
    phone.confirm(correction(phone, session, 1), {"dealer": 2})
    assert dealers(phone, session) == [0, 2, 0, 0]
    phone.confirm(correction(phone, session, 2), {"dealer": 1})
    assert dealers(phone, session) == [0, 1, 2, 0]
    assert phone.entry_count(session) == 5


@pytest.mark.both_databases
def test_the_first_dealer_is_corrected_and_undone(phone, session, database):
    phone.post(phone.get(f"{session}/seats").form(), {"order": [2, 0, 1]})
    play(phone, session, "passed", "passed")
    review = phone.post(correction(phone, session, 0), {"dealer": 0})
    assert [total.text for total in review.html.select(".panel[open] .totals ins")] == ["−10", "0"]
    phone.post(review.form(".panel[open] form"))
    assert (dealers(phone, session), phone.stored(session)["dealer"]) == ([0, 1], 0)
    phone.undo(session)
    assert dealers(phone, session) == [1, 2]
    assert [problem for _id, problem in verify_all(database)] == [None]


def test_deleting_an_inserted_round_takes_its_change_of_dealer_along(phone, session):
    play(phone, session, "passed", "passed", "passed")
    phone.confirm(insertion(phone, session, 1), {"dealer": 0})
    assert phone.post(phone.get(f"{session}/entries/2").form("[action$=remove]")).status == 303
    assert dealers(phone, session) == [0, 1, 2]


def test_a_form_from_before_a_correction_of_the_dealers_cannot_undo_it(phone, session):
    play(phone, session, "passed", "passed", "passed")
    outdated = phone.get(f"{session}/entries/2").form()
    phone.confirm(correction(phone, session, 0), {"dealer": 1})
    answer = phone.post(outdated, {"soloist": 1, "trump": "clubs", **per_seat("tricks", [2, 6, 2])})
    assert "Ben deals next" in answer.alerts[0]
    assert [button.text for button in answer.html.select(".commit button")] == ["Discard mine"]


def test_an_inserted_round_may_knock_out_the_player_who_was_given_the_deal(phone):
    session = phone.start("blitz", "Ana", "Ben", "Cy", "Dora", lives=1, last_chance=None)
    phone.record(session, "dealer", {"seat": 2})
    phone.record(session, "showdown", {"lowest": [0]})
    phone.confirm(phone.get(f"{session}/entries/1/insert/showdown").form(), {"lowest": [2]})
    assert dealers(phone, session) == [0, 3]


def test_a_past_banker_is_corrected_with_the_stakes_of_the_new_table(phone):
    session = phone.start("seventeen-four", "Ana", "Ben")
    phone.record(session, "round", {"bank": 5, "stakes-1": 2, "results-1": "won"})
    form = phone.get(f"{session}/entries/0").form(".panel form")
    page = phone.post(form, {"dealer": 1, "do": "check"})
    assert "Who held the bank? Ben" in page.html.select_one(".panel[open] .fold summary").text
    phone.confirm(page.form(".panel form"), {"stakes-0": 2, "results-0": "won"})
    assert phone.get(session).totals == ["2", "−2"]


@pytest.mark.parametrize(
    ("dealer", "cause"), [(7, "Nobody sits"), (2, "no longer"), ("x", "digits")]
)
def test_a_dealer_who_cannot_be_is_refused_beside_the_question(phone, dealer, cause):
    session = phone.start("plain", "Ana", "Ben", "Cy")
    phone.record(session, "leave", {"seat": 2})
    phone.record(session, "round", per_seat("scores", [1, 2]))
    answer = phone.post(phone.get(f"{session}/entries/1").form(), {"dealer": dealer})
    assert (answer.status, answer.form().fields["scores-1"]) == (422, "2")
    assert cause in answer.html.select_one(".fold[open] [id$=dealer-error]").text


@pytest.mark.parametrize("game", all_games().values(), ids=all_games())
@pytest.mark.slow
def test_every_rounds_edit_and_insert_forms_say_who_dealt(phone, game):
    sheet = random_sheet(game, Random(4), entries=3, interruptions=0)
    session, line = enter(phone, sheet), next(line for line in sheet.lines if line.is_round)
    page = phone.get(f"{session}/entries/{line.index}")
    for shown in (page, phone.get(page.html.select_one(".row-link")["href"])):
        assert shown.form(".panel[open] form").fields["dealer"] == str(
            sheet.tables[line.index].dealer
        )


def dealt_by(phone, form, dealer):
    """The form as it comes back when another dealer is tapped."""
    answer = phone.post(form, {"dealer": dealer, "do": "check"})
    return answer.form(f'form[action="{form.action}"]')


@pytest.mark.parametrize("game", all_games().values(), ids=all_games())
def test_every_figure_outlasts_a_change_of_dealer_and_back(phone, database, game):
    setup = Setup.checked(game, NAMES[: min(game.players[-1], 6)], {})
    sheet = random_sheet(game, Random(1), 6, setup=setup)
    session = store(database, sheet)
    index = next(line.index for line in sheet.lines if line.is_round and any(line.shown_changes))
    form = first = phone.get(f"{session}/entries/{index}").form(".panel[open] form")
    for dealer in (*sheet.tables[index].playing, first.fields["dealer"]):
        form = dealt_by(phone, form, dealer)
    assert phone.post(form).alerts == ["That is what the sheet says already."]


def test_whoever_sat_out_as_the_dealer_is_asked_for_their_tricks(phone):
    session = phone.start("preference", "Ana", "Ben", "Cy", "Dora")
    hand = {"soloist": 2, "trump": "clubs", **per_seat("tricks", [None, 2, 6, 2])}
    phone.record(session, "hand", hand)
    form = dealt_by(phone, phone.get(f"{session}/entries/0").form(".panel[open] form"), 1)
    assert phone.post(form).alerts == ["Tap Ana’s tricks, or “Home”."]
    assert phone.confirm(form, {"tricks-0": 2}).status == 303
    assert phone.stored(session)["entries"][0]["tricks"] == [2, None, 6, 2]


def test_one_of_two_losers_is_not_dropped_by_becoming_the_dealer(phone):
    session = phone.start("skat", "Ana", "Ben", "Cy", "Dora", ramsch="y")
    phone.record(session, "ramsch", {"losers": [1, 2], "points": 50})
    form = dealt_by(phone, phone.get(f"{session}/entries/0").form(".panel[open] form"), 1)
    assert phone.post(form).alerts == ["Ben takes no part in this round."]


def test_the_banker_before_is_asked_for_a_stake_and_whoever_sat_out_is_not(phone):
    session = phone.start("seventeen-four", "Ana", "Ben", "Cy", "Dora")
    results = per_seat("results", [None, "won", "lost", "out"])
    phone.record(session, "round", {"bank": 9, **per_seat("stakes", [None, 1, 2, None]), **results})
    form = dealt_by(phone, phone.get(f"{session}/entries/0").form(".panel[open] form"), 1)
    assert phone.post(form).alerts == ["Enter Ana’s stake, or tap “Out”."]
    assert phone.confirm(form, {"stakes-0": 3, "results-0": "won"}).status == 303
    assert phone.get(session).totals == ["3", "−1", "−2", "0"]


def test_a_stake_that_was_left_empty_can_stay_empty_in_an_edit(phone):
    session = phone.start("seventeen-four", "Ana", "Ben", "Cy", "Dora")
    results = per_seat("results", [None, "won", "lost", None])
    phone.record(session, "round", {"bank": 9, **per_seat("stakes", [None, 1, 2, None]), **results})
    form = phone.get(f"{session}/entries/0").form(".panel[open] form")
    assert phone.confirm(form, {"stakes-1": 5}).status == 303
    assert phone.get(session).totals == ["−3", "5", "−2", "0"]
