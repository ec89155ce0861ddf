"""What the page does with input before it is saved."""

import pytest
from playwright.sync_api import expect

from tests.support.phones import per_seat


@pytest.fixture
def bidding(player):
    session = player.sit_down("pocha", "Ana", "Ben", "Cy")
    player.choose("bids-1", 1)
    player.choose("trump", "cups")
    return session


def reload(player):
    player.page.reload()


def turn_the_phone(player):
    player.page.set_viewport_size({"width": 844, "height": 390})


def read_the_rules(player):
    player.menu("Rules")
    player.page.get_by_role("link", name="Back to the sheet").first.click()


def leave_and_go_back(player):
    player.page.get_by_role("link", name="Home page").click()
    player.page.go_back()


@pytest.mark.parametrize("detour", [reload, turn_the_phone, read_the_rules, leave_and_go_back])
def test_half_entered_input_survives(player, bidding, detour):
    detour(player)
    expect(player.form.locator(":checked")).to_have_count(2)
    expect(player.control("bids-1", 1)).to_be_checked()


def test_names_at_set_up_survive_the_rules_but_not_the_start(player):
    page = player.page
    player.open("/new/blitz")
    for seat, name in enumerate(("Zoe", "Yan")):
        page.locator("[name=players]").nth(seat).fill(name)
    page.get_by_role("link", name="Rules").click()
    page.get_by_role("link", name="Start a session").click()
    expect(page.locator("[name=players]").nth(1)).to_have_value("Yan")
    page.get_by_role("button", name="Start").click()
    player.sees("Live")
    player.open("/new/blitz")
    expect(page.locator("[name=players]").first).to_have_value("")
    page.get_by_role("button", name="Yan").click()
    expect(page.locator("[name=players]").first).to_have_value("Yan")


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
    expect(player.form.locator(":checked")).to_have_count(1)
    player.choose("tricks-2", 0)
    expect(player.control("tricks-0", 1)).to_be_checked()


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
    player.choose("bids-0", 1)
    player.save()
    expect(player.page.locator("#forms")).to_be_focused()


def test_the_half_entered_round_outlasts_a_correction(player):
    player.sit_down("blitz", "Ana", "Ben", "Cy")
    player.choose("lowest", 1)
    player.save()
    player.choose("knocker", 2)
    player.page.get_by_role("link", name="Edit round 1").click()
    player.choose("lowest", 0)
    player.sees("What would change")
    player.save()
    expect(player.control("knocker", 2)).to_be_checked()


def test_while_one_part_of_a_round_is_changed_the_other_waits(player, server):
    phone = server.member()
    session = phone.start("pocha", "Ana", "Ben", "Cy")
    phone.record(session, "bids", {**per_seat("bids", [1, 1, 0]), "trump": "clubs"})
    phone.record(session, "tricks", per_seat("tricks", [1, 0, 0]))
    player.open(f"{session}/entries/0")
    player.sees("Correct one part of the round and save it.")
    waiting = player.page.locator(".panel[inert] > summary")
    expect(waiting).to_have_count(0)
    player.choose("trump", "cups")
    expect(waiting).to_have_text("Tricks")
    player.page.reload()
    expect(waiting).to_have_text("Tricks")
    player.choose("bids-0", 0)
    player.press_save()
    player.form.locator(".error").wait_for()
    expect(waiting).to_have_text("Tricks")
    player.choose("bids-0", 1)
    player.sees("What would change")
    player.save()
    player.sees_totals(30, -10, 20)


@pytest.mark.parametrize("detour", ["seats", "entries/0"])
def test_a_draft_that_a_detour_has_outdated_is_shown_as_a_conflict(player, friend, session, detour):
    if detour == "entries/0":
        friend.record(session, "showdown", {"lowest": [1]})
        player.sees("Round 2")
    player.choose("knocker", 2)
    if detour == "seats":
        player.menu("Reorder the seats")
        player.control("order").first.select_option("2")
    else:
        friend.record(session, "dealer", {"seat": 0})
        player.open(f"{session}/entries/0")
        player.choose("lowest", 0)
        player.sees("What would change")
    player.press_save()
    player.sees("This was saved first")
    expect(player.form.locator("[name=knocker]:checked + span")).to_have_text("Cy")
