import pytest

from tests.support.phones import per_seat


def play(phone, session, bids, tricks):
    phone.record(session, "bids", {**per_seat("bids", bids), "trump": "swords"})
    phone.record(session, "tricks", per_seat("tricks", tricks))


def totals(phone, session):
    return (
        phone.get(f"{session}/sheet.csv").text.splitlines()[-1].rstrip(",").removeprefix("total,")
    )


def form_for(phone, session, index, action):
    return phone.get(f"{session}/entries/{index}").form(f'form[action$="{action}"]')


@pytest.fixture
def pocha(phone):
    session = phone.start("pocha", "Ana", "Ben", "Cy")
    play(phone, session, [0, 1, 1], [0, 1, 0])
    play(phone, session, [0, 0, 0], [0, 0, 1])
    assert totals(phone, session) == "20,25,-10"
    return session


@pytest.fixture
def blitz(phone):
    """Finished: Ben went out, and then Cy."""
    session = phone.start("blitz", "Ana", "Ben", "Cy", lives=1, last_chance=None)
    phone.record(session, "showdown", {"lowest": [1]})
    phone.record(session, "showdown", {"lowest": [2]})
    return session


def test_a_correction_is_shown_before_it_is_saved(phone, pocha):
    review = phone.post(form_for(phone, pocha, 1, "correct/round"), {"bids-0": 1})
    changes = [
        (cell.select_one("del").text, cell.ins.text)
        for cell in review.html.select(".panel[open] td:has(del)")
    ]
    assert changes == [("+10", "−5"), ("20", "5")]
    assert totals(phone, pocha) == "20,25,-10"


def test_what_was_shown_for_other_values_confirms_nothing(phone, pocha):
    review = phone.post(form_for(phone, pocha, 1, "correct/round"), {"bids-0": 1})
    assert phone.post(review.form(".panel[open] form"), {"trump": "cups"}).status == 200
    assert totals(phone, pocha) == "20,25,-10"


@pytest.mark.both_databases
def test_a_corrected_line_says_what_it_was_and_can_be_undone(phone, pocha):
    assert phone.confirm(form_for(phone, pocha, 1, "correct/round"), {"bids-0": 1}).status == 303
    assert totals(phone, pocha) == "5,25,-10"
    page = phone.get(pocha)
    assert "Corrected. It was: Bids: Ana 0, Ben 1, Cy 1" in page.text
    assert page.html.select_one("#undo small").text == "Round 1: Correction"
    phone.undo(pocha)
    assert totals(phone, pocha) == "20,25,-10"


def test_a_correction_that_breaks_a_rule_is_refused(phone, pocha):
    answer = phone.post(form_for(phone, pocha, 1, "correct/round"), {"tricks-0": 1})
    assert (answer.status, answer.alerts) == (422, ["The tricks add up to 2, but must make 1."])


def test_removing_a_round_takes_its_bids_too(phone, pocha):
    assert phone.post(form_for(phone, pocha, 1, "remove")).status == 303
    assert totals(phone, pocha) == "10,10,-5"


@pytest.mark.both_databases
def test_a_forgotten_round_goes_in_whole(phone, pocha):
    page = phone.get(phone.get(f"{pocha}/entries/3").html.select_one(".row-link")["href"])
    values = per_seat("bids", [1, 1, 1]) | per_seat("tricks", [1, 0, 0]) | {"trump": "clubs"}
    assert phone.confirm(page.form(), values).location == pocha
    assert totals(phone, pocha) == "35,20,-15"
    assert "Inserted later." in phone.get(pocha).text
    phone.undo(pocha)
    assert totals(phone, pocha) == "20,25,-10"


def test_bids_and_tricks_are_edited_as_one_round_around_an_adjustment(phone):
    session = phone.start("pocha", "Ana", "Ben", "Cy")
    phone.record(session, "bids", {**per_seat("bids", [0, 1, 1]), "trump": "swords"})
    phone.record(session, "adjust", {"amounts-2": 100})
    phone.record(session, "tricks", per_seat("tricks", [0, 1, 0]))
    values = {"bids-0": 1, "dealer": 2} | per_seat("tricks", [1, 0, 0])
    assert phone.confirm(form_for(phone, session, 2, "correct/round"), values).status == 303
    assert totals(phone, session) == "15,-5,95"
    assert [entry["kind"] for entry in phone.stored(session)["entries"]] == [
        "bids",
        "adjust",
        "tricks",
    ]
    phone.undo(session)
    assert totals(phone, session) == "10,15,95"


def test_later_entries_that_no_longer_fit_are_kept_and_hold_up_new_rounds(phone, blitz):
    phone.confirm(form_for(phone, blitz, 0, "correct/showdown"), {"lowest": [2]})
    page = phone.get(blitz)
    assert "Cy is no longer playing." in page.text
    assert (len(page.html.select(".uncounted")), page.html.select("[data-entry]")) == (1, [])
    assert phone.stored(blitz)["uncounted"] == [{"kind": "showdown", "lowest": [2]}]
    phone.confirm(form_for(phone, blitz, 1, "correct/showdown"), {"lowest": [0]})
    assert "Ben wins!" in phone.get(blitz).text


@pytest.mark.both_databases
def test_house_rules_from_the_start_reopen_a_finished_session(phone, blitz):
    phone.confirm(phone.get(f"{blitz}/house").form(), {"lives": 2})
    assert totals(phone, blitz) == "2,1,1"
    assert phone.get(blitz).entry_form("showdown")


def test_house_rules_from_the_next_round_leave_the_past_alone(phone, pocha):
    phone.record(pocha, "options", {"exact_bonus": 50})
    play(phone, pocha, [0, 0, 0], [0, 0, 1])
    assert totals(phone, pocha) == "70,75,-15"
    assert phone.stored(pocha)["entries"][4] == {"kind": "options", "changes": {"exact_bonus": 50}}


def test_undo_can_be_undone_until_something_new_is_saved(phone, pocha):
    phone.undo(pocha)
    phone.post(phone.get(pocha).form("[data-action=redo]"))
    assert totals(phone, pocha) == "20,25,-10"
    phone.undo(pocha)
    phone.record(pocha, "tricks", per_seat("tricks", [1, 0, 0]))
    assert not phone.get(pocha).html.select("[data-action=redo]")


@pytest.mark.both_databases
def test_seats_can_be_reordered_only_before_the_first_entry(phone):
    session = phone.start("blitz", "Ana", "Ben", "Cy")
    form = phone.get(f"{session}/seats").form()
    assert phone.post(form, {"order": [0, 0, 1]}).alerts == ["Each player needs exactly one seat."]
    phone.post(form, {"order": [2, 0, 1]})
    stored = phone.stored(session)
    assert (stored["players"], stored["dealer"]) == (["Cy", "Ana", "Ben"], 1)
    phone.record(session, "blitz", {"seats": [0]})
    assert phone.get(f"{session}/seats").location == session


@pytest.mark.both_databases
def test_a_new_name_shows_in_every_session_and_changes_no_score(phone, pocha, blitz):
    form = phone.get(f"{pocha}/players").form()
    assert "another player called Ben" in phone.post(form, {"name": "BEN"}).alerts[0]
    phone.post(form, {"name": "Anna"})
    assert "Anna wins!" in phone.get(blitz).text
    assert totals(phone, pocha) == "20,25,-10"


def test_one_step_of_a_round_can_be_corrected_or_inserted_alone(phone, pocha):
    phone.confirm(
        phone.get(f"{pocha}/entries/1/correct/tricks").form(), per_seat("tricks", [1, 0, 0])
    )
    assert totals(phone, pocha) == "5,5,-10"
    bids = phone.get(f"{pocha}/entries/0/insert/bids").form()
    phone.confirm(bids, {**per_seat("bids", [1, 1, 1]), "trump": "clubs"})
    assert "4 entries no longer fit" in phone.get(pocha).text
    page = phone.get(phone.get(f"{pocha}/entries/1").html.select_one(".row-link")["href"])
    phone.confirm(page.form(), per_seat("tricks", [1, 0, 0]))
    assert totals(phone, pocha) == "20,0,-15"


def test_an_entry_can_be_corrected_to_another_kind(phone):
    session = phone.start("preference", "Ana", "Ben", "Cy")
    phone.record(session, "passed")
    page = phone.get(f"{session}/entries/0")
    assert page.alerts == []
    assert page.form(".panel[open] form").action.endswith("/correct/passed")
    hand = {"soloist": 1, "trump": "clubs", **per_seat("tricks", [2, 6, 2])}
    phone.confirm(page.form("[action$='correct/hand']"), hand)
    assert totals(phone, session) == "-8,6,2"


def test_the_review_shows_totals_that_change_although_no_line_does(phone):
    session = phone.start("blitz", "Ana", "Ben")
    review = phone.post(phone.get(f"{session}/house").form(), {"lives": 5})
    assert [total.text for total in review.html.select(".totals ins")] == ["5", "5"]


def test_rescoring_warns_of_later_changes_that_still_apply(phone, pocha):
    phone.record(pocha, "options", {"exact_bonus": 50})
    assert (
        "Points for an exact bid: 50."
        in phone.get(f"{pocha}/house").html.select_one(".panel .notice").text
    )


def test_entries_that_stop_fitting_are_placed_by_their_round(phone):
    session = phone.start("blitz", "Ana", "Ben", "Cy", lives=1, last_chance=None)
    for seat in (1, 2):
        phone.record(session, "showdown", {"lowest": [seat]})
    correction = phone.get(f"{session}/entries/0").form()
    assert "Counting would stop at round 2." in phone.post(correction.filled({"lowest": [2]})).text
    phone.confirm(correction, {"lowest": [2]})
    assert "Counting stops at round 2." in phone.get(session).text


def test_only_the_button_that_deletes_is_marked_as_dangerous(phone):
    session = phone.start("plain", "Ana", "Ben")
    phone.record(session, "round", per_seat("scores", [1, 2]))
    buttons = phone.get(f"{session}/entries/0").html.select(".danger")
    assert [button.text for button in buttons] == ["Delete"]


def review_of(phone, form):
    """The first cell of each row, and the notices."""
    review = phone.post(form, {"seen": None}).html.select_one(
        f'form[action="{form.action}"] .review'
    )
    notices = [" ".join(notice.text.split()) for notice in review.select("p.notice:not([role])")]
    return [cell.text for cell in review.select("tbody th")], notices


def test_a_deletion_is_reviewed_by_the_sheets_own_numbers_and_names_the_new_dealers(phone):
    session = phone.start("preference", "Ana", "Ben", "Cy")
    for _round in range(4):
        phone.record(session, "passed")
    assert review_of(phone, form_for(phone, session, 1, "remove")) == (
        ["2", "3", "4", "Total"],
        ["Later dealers would shift: Ben would deal what is now round 3, not Cy."],
    )
    assert review_of(phone, form_for(phone, session, 3, "remove")) == (
        ["4", "Total"],
        ["Ana would deal next, not Ben."],
    )
    inserting = phone.get(f"{session}/entries/3/insert/passed").form(".panel[open] form")
    assert review_of(phone, inserting) == (
        ["New", "4", "Total"],
        ["Later dealers would shift: Ben would deal what is now round 4, not Ana."],
    )


def test_a_deletion_names_the_round_that_stops_counting_by_its_present_number(phone):
    session = phone.start("skat", "Ana", "Ben", "Cy", "Dora")
    won = {"contract": "clubs", "matadors": 1, "result": "won"}
    for soloist in (1, 2, 3, 2):
        phone.record(session, "game", {"soloist": soloist, **won})
    rows, notices = review_of(phone, form_for(phone, session, 1, "remove"))
    assert rows == ["2", "3", "4", "Total"]
    assert "Counting would stop at round 4. Cy takes no part" in notices[-1]


def test_a_deletion_says_nothing_of_a_bank_that_stays_where_it_is(phone):
    session = phone.start("seventeen-four", "Ana", "Ben")
    for _round in range(2):
        phone.record(session, "round", {"bank": 5, "stakes-1": 1, "results-1": "won"})
    assert review_of(phone, form_for(phone, session, 0, "remove")) == (["1", "Total"], [])
