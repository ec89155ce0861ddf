"""What the page does with input before it is saved."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.support.phones import per_seat


@pytest.fixture
def bidding(player):
    session = player.sit_down("pocha", "Ana", "Ben", "Cy")
    player.choose("bids-1", 1)
    player.choose("trump", "cups")
    return session


@contextmanager
def scripts_delayed(page):
    """A page opened in the block is shown, but its scripts come only after the block."""
    requests = []
    page.route("**/js/*", lambda route: requests.append(route))
    yield
    page.unroute("**/js/*")  # which lets the waiting requests go on
    page.wait_for_load_state()


def name_boxes(player):
    return player.page.locator("[name=players]")


def type_names(player, *names):
    for seat, name in enumerate(names):
        name_boxes(player).nth(seat).fill(name)


def reload(player):
    player.page.reload()


def turn_the_phone(player):
    player.page.set_viewport_size({"width": 844, "height": 390})


def read_the_rules(player):
    player.menu("Rules")
    player.tap(player.page.get_by_role("link", name="Back to the sheet").first)


def leave_and_go_back(player):
    player.tap(player.page.locator(".bar a").first)
    player.page.go_back()


@pytest.mark.parametrize("action", [reload, turn_the_phone, read_the_rules, leave_and_go_back])
def test_half_entered_input_survives(player, bidding, action):
    action(player)
    expect(player.form.locator(":checked")).to_have_count(2)
    expect(player.control("bids-1", 1)).to_be_checked()


def test_names_at_set_up_survive_the_rules_but_not_the_start(player):
    page = player.page
    player.open("/new/blitz")
    type_names(player, "Zoe", "Yan")
    player.tap(page.get_by_role("link", name="Rules"))
    player.tap(page.get_by_role("link", name="Start a session"))
    expect(name_boxes(player).nth(1)).to_have_value("Yan")
    player.tap(page.get_by_role("button", name="Start"))
    expect(page.locator("#contact")).to_be_visible()
    page.go_back()
    expect(name_boxes(player).first).to_have_value("")
    player.tap(page.get_by_role("button", name="Yan"))
    expect(name_boxes(player).first).to_have_value("Yan")


def test_names_are_dropped_though_the_started_session_is_left_at_once(player):
    player.open("/new/blitz")
    type_names(player, "Zoe", "Yan")
    with scripts_delayed(player.page):
        player.page.get_by_role("button", name="Start").click()
        player.page.get_by_role("link", name="Home page").click()
    player.open("/new/blitz")
    expect(name_boxes(player).first).to_have_value("")


def test_names_survive_a_start_that_gets_no_answer(player):
    player.open("/new/blitz")
    type_names(player, "Zoe", "Yan")
    player.page.route("**/new/blitz", lambda route: route.fulfill(body="Log in"), times=1)
    player.tap(player.page.get_by_role("button", name="Start"))
    player.sees("Log in")
    player.page.go_back()
    expect(name_boxes(player).first).to_have_value("Zoe")


def test_names_survive_a_refused_start_and_the_rules(player):
    player.open("/new/blitz")
    type_names(player, "Zoe", "Zoe")
    player.tap(player.page.get_by_role("button", name="Start"))
    player.tap(player.page.get_by_role("link", name="Rules"))
    player.tap(player.page.get_by_role("link", name="Start a session"))
    expect(name_boxes(player).nth(1)).to_have_value("Zoe")


@pytest.mark.parametrize("action", [reload, leave_and_go_back])
def test_a_refused_form_is_not_sent_again(player, action):
    player.open("/new/blitz")
    type_names(player, "Zoe", "Zoe")
    player.tap(player.page.get_by_role("button", name="Start"))
    expect(player.page.locator(".error")).to_be_visible()
    with player.page.expect_request("**/new/blitz") as again:
        action(player)
    assert again.value.method == "GET"
    expect(name_boxes(player).nth(1)).to_have_value("Zoe")


@pytest.mark.parametrize("action", [reload, leave_and_go_back])
def test_a_past_result_survives_until_it_is_saved(player, action):
    page, typed = player.page, {"date": "2025-03-03", "players-0": "Uma", "totals-0": "120"}
    player.open("/past/gin")
    for name, text in (typed | {"players-1": "Vic"}).items():
        page.locator(f"[name={name}]").fill(text)
    player.tap(page.get_by_role("button", name="Save"))
    player.sees("Enter a total for Vic")
    page.locator("[name=totals-1]").fill("40")
    action(player)
    for name, text in (typed | {"totals-1": "40"}).items():
        expect(page.locator(f"[name={name}]")).to_have_value(text)
    player.tap(page.get_by_role("button", name="Save"))
    player.sees("Uma won")
    action(player)
    expect(page.locator("[name=totals-0]")).to_have_value("")


def test_a_name_typed_before_the_scripts_have_come_joins_the_draft(player):
    player.open("/new/blitz")
    type_names(player, "Zoe")
    with scripts_delayed(player.page):
        player.page.reload(wait_until="commit")
        name_boxes(player).nth(1).fill("Yan")
    player.page.reload()
    expect(name_boxes(player).nth(0)).to_have_value("Zoe")
    expect(name_boxes(player).nth(1)).to_have_value("Yan")


def test_a_tap_before_the_scripts_have_come_is_previewed_and_kept(player, session):
    with scripts_delayed(player.page):
        player.page.reload(wait_until="commit")
        player.control("knocker", "").click()
        player.control("lowest", 1).click()
    player.sees("Ben loses a life.")
    player.page.reload()
    expect(player.control("lowest", 1)).to_be_checked()


def test_the_barred_bid_is_struck_out_and_no_bid_is_filled_in(player, bidding):
    expect(player.form.locator("[data-barred]")).to_have_count(0)
    player.choose("bids-2", 0)
    expect(player.control("bids-0", 0)).to_have_attribute("data-barred", "")
    expect(player.form.locator("[name=bids-0]:checked")).to_have_count(0)


def test_what_was_filled_in_follows_a_change_of_mind(player, bidding):
    player.choose("bids-2", 0)
    player.choose("bids-0", 1)
    player.save()
    player.choose("tricks-1", 1)
    expect(player.form.locator(".gains b")).to_have_text(["−10", "+30", "+20"])
    player.choose("tricks-1", 0)
    expect(player.form.locator(".gains b")).to_have_text(["+30", "−10", "+20"])
    player.choose("tricks-2", 1)
    expect(player.control("tricks-0", 0)).to_be_checked()


def test_back_shows_the_current_sheet(player, server):
    session = player.sit_down("blitz", "Ana", "Ben")
    player.menu("Rules")
    server.member().record(session, "blitz", {"seats": [0]})
    player.page.route("**/live?*", lambda route: route.abort())
    player.page.go_back()
    player.sees("Round 2")


def test_focus_goes_to_the_error_and_then_to_the_next_form(player, bidding):
    player.press_save()
    expect(player.page.locator(".error")).to_be_focused()
    player.choose("bids-2", 0)
    expect(player.form.locator(".error, [aria-describedby]")).to_have_count(0)
    player.choose("bids-0", 1)
    player.save()
    expect(player.page.locator("#forms")).to_be_focused()


def test_the_half_entered_round_outlasts_a_correction(player):
    player.sit_down("blitz", "Ana", "Ben", "Cy")
    player.choose("knocker", "")
    player.choose("lowest", 1)
    player.save()
    player.choose("knocker", 2)
    player.tap(player.page.get_by_role("link", name="Edit round 1"))
    player.choose("lowest", 0)
    player.sees("What would change")
    player.save()
    expect(player.control("knocker", 2)).to_be_checked()


def test_the_half_entered_round_outlasts_an_inserted_one(player, friend):
    session = friend.start("pocha", "Ana", "Ben", "Cy")
    friend.record(session, "bids", {**per_seat("bids", [1, 1, 0]), "trump": "clubs"})
    friend.record(session, "tricks", per_seat("tricks", [1, 0, 0]))
    player.open(session)
    player.choose("trump", "cups")
    player.open(f"{session}/entries/0/insert/round")
    for name, value in {**per_seat("bids", [0, 0, 0]), "trump": "swords", "tricks-0": 1}.items():
        player.choose(name, value)
    player.sees("What would change")
    player.save()
    player.sees("Round 3")
    expect(player.control("trump", "cups")).to_be_checked()


def test_undone_figures_give_way_to_another_phones_save_unless_edited(player, friend):
    session = player.sit_down("plain", "Ana", "Ben")
    box = player.control("scores-0")
    player.type_in(box, 11)
    player.save()
    player.undo()
    friend.record(session, "round", per_seat("scores", [7, 0]))
    expect(box).to_have_value("")
    player.undo()
    player.type_in(box, 8)
    friend.record(session, "round", per_seat("scores", [9, 0]))
    player.sees("this form is out of date")
    expect(box).to_have_value("8")


def test_undo_brings_back_the_figures_and_sets_the_next_round_aside(player):
    player.sit_down("plain", "Ana", "Ben")
    box = player.control("scores-0")
    player.type_in(box, 11)
    player.save()
    player.type_in(box, 22)
    place = player.page.locator("#undo").bounding_box()
    player.undo()
    player.page.reload()
    expect(box).to_have_value("11")
    redo = player.page.locator("#redo").bounding_box()
    assert redo["x"] >= place["x"] + place["width"]
    player.save(player.page.locator("#redo"))
    expect(box).to_have_value("22")
    player.undo()
    player.type_in(box, 12)
    player.save()
    expect(box).to_have_value("22")
    player.save()
    expect(box).to_have_value("")
    player.sees_totals(34, 0)


def test_passing_the_bank_and_correcting_a_past_banker_keep_the_input(player, friend):
    session = friend.start("seventeen-four", "Ana", "Ben", "Cy")
    results = per_seat("results", [None, "won", "won"])
    friend.record(session, "round", {"bank": 9, **per_seat("stakes", [None, 1, 2]), **results})
    player.open(session)
    player.type_in("stakes-2", 7)
    player.save(player.page.locator("#pass-bank"))
    expect(player.control("stakes-2")).to_have_value("7")
    expect(player.control("stakes-0")).to_have_value("1")

    player.open(f"{session}/entries/0")
    player.type_in("stakes-2", 4)
    player.unfold("bank?")
    player.choose("dealer", 1)
    expect(player.control("stakes-1")).to_be_hidden()
    expect(player.control("dealer", 1)).to_be_focused()
    player.type_in("stakes-0", 3)
    player.choose("results-0", "lost")
    player.page.reload()
    expect(player.control("stakes-0")).to_have_value("3")
    player.sees("What would change")
    player.save()
    player.sees_totals(-3, -1, 4)
    expect(player.control("stakes-2")).to_have_value("7")


def test_a_showdown_is_not_saved_until_the_knocker_is_chosen(player, friend, session):
    player.choose("lowest", 1)
    player.press_save()
    expect(player.control("knocker").first).to_be_focused()
    player.choose("knocker", 2)
    player.save()
    assert friend.stored(session)["entries"] == [{"kind": "showdown", "knocker": 2, "lowest": [1]}]


def test_the_first_deal_stays_with_its_player_when_another_is_unseated(player, session):
    page = player.page
    player.open("/new/blitz")
    dealer = page.locator("[name=dealer]:checked + span")
    type_names(player, "Ana", "Zoe", "Ben", "Yan", "Xia")
    page.locator('[name=dealer][value="2"]').click()
    player.tap(page.get_by_role("button", name="Ana"))
    expect(dealer).to_have_text("Ben")
    name_boxes(player).first.fill("")
    expect(dealer).to_have_text("Ben")
    player.tap(page.get_by_role("button", name="Ben"))
    player.tap(page.get_by_role("button", name="Start"))
    expect(page.locator("[name=dealer]").first).to_be_focused()
    expect(dealer).to_have_count(0)


@pytest.mark.parametrize("path", ["seats", "entries/0"])
def test_a_draft_outdated_by_a_correction_is_shown_as_a_conflict(player, friend, session, path):
    if path == "entries/0":
        friend.record(session, "showdown", {"lowest": [1]})
        player.sees("Round 2")
    player.choose("knocker", 2)
    if path == "seats":
        player.menu("Reorder the seats")
        player.page.wait_for_load_state()
        player.control("order").first.select_option("2")
    else:
        friend.record(session, "dealer", {"seat": 0})
        player.open(f"{session}/entries/0")
        player.choose("lowest", 0)
        player.sees("What would change")
    player.press_save()
    player.sees("This was saved first")
    expect(player.form.locator("[name=knocker]:checked + span")).to_have_text("Cy")


def test_a_half_entered_showdown_outlasts_a_steal_and_its_undo(player, friend):
    session = friend.start("blitz", "Ana", "Ben", "Cy", lives=1)
    friend.record(session, "showdown", {"lowest": [1]})
    player.open(session)
    player.choose("knocker", 2)
    player.unfold("A ghost steals a life")
    player.choose("ghost", 1)
    player.page.reload()
    player.choose("victim", 0)
    for step in (player.save, player.undo):
        step()
        expect(player.control("knocker", 2)).to_be_checked()
    player.choose("lowest", 0)
    player.save()
    expect(player.page.locator("#forms :checked")).to_have_count(0)


def test_an_edit_outlasts_the_rules_but_starts_afresh_after_back(player, friend, session):
    page = player.page
    friend.record(session, "showdown", {"lowest": [1]})
    player.tap(page.get_by_role("link", name="Edit round 1"))
    player.choose("lowest", 0)
    player.menu("Rules")
    player.tap(page.get_by_role("link", name="Back").first)
    expect(player.control("lowest", 0)).to_be_checked()
    page.evaluate("history.go(-3)")
    friend.record(session, "showdown", {"lowest": [2]})
    player.sees("Round 3")
    player.tap(page.get_by_role("link", name="Edit round 1"))
    expect(page.locator("#contact")).to_be_visible()
    player.choose("lowest", 2)
    player.sees("What would change")
    player.save()
    assert friend.stored(session)["entries"][0]["lowest"] == [1, 2]
