"""Saves that get no answer, or get it late."""

import pytest
from playwright.sync_api import expect

from tests.support.flaws import flaws
from tests.support.phones import per_seat


def deliver(route):
    url = route.request.url.replace("table.test", "127.0.0.1")
    route.fetch(url=url, headers=route.request.all_headers())


def cut_off(route):
    route.abort()


def close_tab(page):
    """A closing page loses its routes before its scripts stop, so a retry could get through."""
    page.goto("about:blank")
    page.close()


def save_without_an_answer(player, field, value):
    if field == "lowest":
        player.choose("knocker", "")
    player.choose(field, value)
    player.press_save()
    player.sees("Not saved yet.")


def start_round_two_and_edit_round_one(player):
    player.choose("knocker", "")
    player.choose("lowest", 1)
    player.save()
    player.choose("knocker", "")
    player.choose("lowest", 2)
    player.tap(player.page.get_by_role("link", name="Edit round 1"))


def test_a_save_without_an_answer_is_kept_across_a_reload(player, friend, session):
    player.page.route("**/record/showdown", cut_off)
    save_without_an_answer(player, "lowest", 1)
    player.sees("No connection")
    player.page.reload()
    player.sees("Not saved yet.")
    assert friend.entry_count(session) == 0
    player.page.unroute("**/record/showdown")
    player.sees("Round 2")
    expect(player.page.locator("#outbox")).to_be_hidden()
    assert friend.entry_count(session) == 1


def test_an_answer_lost_after_the_commit_counts_once(player, friend, session):
    def deliver_but_lose_the_answer(route):
        deliver(route)
        lost.append(friend.entry_count(session))
        route.abort()

    lost = []
    player.page.route("**/record/showdown", deliver_but_lose_the_answer, times=2)
    player.choose("knocker", "")
    player.choose("lowest", 1)
    player.save()
    assert (lost, friend.entry_count(session)) == ([1, 1], 1)


@pytest.mark.parametrize("status", [200, 404])
def test_a_hotspots_page_is_not_taken_for_an_answer(player, friend, session, status):
    page = {"status": status, "body": "<p>Log in"}
    player.page.route("**/record/showdown", lambda route: route.fulfill(**page), times=1)
    player.choose("knocker", "")
    player.choose("lowest", 1)
    player.save()
    assert friend.entry_count(session) == 1


def test_a_double_tap_on_undo_takes_back_one_entry(player, friend, session):
    for _ in range(2):
        player.choose("knocker", "")
        player.choose("lowest", 1)
        player.save()
    player.page.locator("#undo").dblclick(delay=150)
    expect(player.page.locator("#redo")).to_be_visible()
    expect(player.page.locator("#forms[inert]")).to_have_count(0)
    assert friend.entry_count(session) == 1


def test_an_unsent_round_from_a_closed_tab_is_kept_through_its_conflict(player, friend, session):
    player.page.route("**/record/showdown", cut_off)
    save_without_an_answer(player, "lowest", 2)
    closing, player.page = player.page, player.page.context.new_page()
    close_tab(closing)
    friend.record(session, "blitz", {"seats": [0]})
    player.open(f"{session}/board")
    player.sees("This was saved first")
    player.page.reload()
    expect(player.control("lowest", 2)).to_be_checked()
    assert friend.entry_count(session) == 1


def test_no_other_button_can_take_a_waiting_saves_place(player, friend):
    session = friend.start("seventeen-four", "Ana", "Ben")
    friend.record(session, "round", {"bank": 5, "stakes-1": 2, "results-1": "won"})
    player.open(session)
    player.page.route("**/record/round", cut_off)
    save_without_an_answer(player, "results-1", "lost")
    player.page.locator("#pass-bank").evaluate("button => button.form.requestSubmit()")
    player.page.unroute("**/record/round")
    player.sees("Round 3")
    assert [entry["kind"] for entry in friend.stored(session)["entries"]] == ["round", "round"]


def test_other_pages_say_that_a_save_is_waiting(player, friend, session):
    player.page.route("**/record/showdown", cut_off)
    player.choose("knocker", "")
    player.choose("lowest", 2)
    player.press_save()
    player.menu("Chart and result")
    player.sees("An entry waits on this phone")
    assert flaws(player) == []
    player.page.unroute("**/record/showdown")
    player.tap(player.page.get_by_role("link", name="Open the sheet"))
    player.sees("Round 2")
    player.open("/")
    expect(player.page.locator("#unsent")).to_be_hidden()


def test_the_unsent_saves_of_two_closed_tabs_both_come_up(player, friend, session):
    context, tabs = player.page.context, [player.page, player.page.context.new_page()]
    tabs[1].goto(player.origin + session)
    context.route("**/record/showdown", cut_off)
    for seat, tab in enumerate(tabs):
        player.page = tab
        save_without_an_answer(player, "lowest", seat)
    player.page = context.new_page()
    for tab in tabs:
        close_tab(tab)
    context.unroute("**/record/showdown")
    player.open(session)
    player.sees("This was saved first")
    expect(player.control("lowest", 0)).to_be_checked()
    assert friend.stored(session)["entries"] == [{"kind": "showdown", "lowest": [1]}]


def test_a_draft_takes_no_fresh_revision_from_a_resent_correction(player, friend, session):
    def lose_the_answer_while_a_friend_saves_round_two(route):
        deliver(route)
        friend.record(session, "showdown", {"lowest": [2]})
        route.abort()

    start_round_two_and_edit_round_one(player)
    player.choose("lowest", 0)
    player.sees("What would change")
    player.page.route(
        "**/correct/showdown", lose_the_answer_while_a_friend_saves_round_two, times=1
    )
    player.press_save()
    player.sees("This was saved first")
    expect(player.control("lowest", 2)).to_be_checked()
    player.press_save()
    expect(player.control("lowest", 2)).not_to_be_checked()
    assert friend.entry_count(session) == 2


def test_ones_own_resent_correction_is_no_conflict(player, session):
    def deliver_but_lose_the_answer(route):
        deliver(route)
        route.abort()

    start_round_two_and_edit_round_one(player)
    player.choose("lowest", 0)
    player.sees("What would change")
    player.page.route("**/correct/showdown", deliver_but_lose_the_answer, times=1)
    player.save()
    expect(player.control("lowest", 2)).to_be_checked()
    player.save()
    player.sees_totals("2 lives", "2 lives", "2 lives")


def test_a_correction_that_comes_back_for_review_outlasts_a_reload(player, session):
    start_round_two_and_edit_round_one(player)
    player.page.route("**/correct/showdown*", cut_off)
    save_without_an_answer(player, "lowest", 0)
    player.page.go_back()
    player.page.unroute("**/correct/showdown*")
    player.sees("then confirm")
    player.page.reload()
    player.sees("What would change")
    player.save()
    expect(player.control("lowest", 2)).to_be_checked()


def test_a_correction_that_comes_back_during_a_slow_reload_is_not_lost(player, session):
    page, reloads = player.page, []
    start_round_two_and_edit_round_one(player)
    page.route("**/correct/showdown*", cut_off)
    save_without_an_answer(player, "lowest", 0)
    page.go_back()
    other_tab = page.context.new_page()
    other_tab.goto(player.origin)
    expect(other_tab.locator("#unsent")).to_be_visible()

    def answer_once_reloading(route):
        route.continue_() if reloads else route.abort()

    page.route(player.origin + session, lambda route: reloads.append(route))
    page.route("**/correct/showdown*", answer_once_reloading)
    page.context.new_cdp_session(page).send("Page.reload")
    expect(other_tab.locator("#unsent")).to_be_hidden()  # the old page has had the answer
    with page.expect_event("load"):
        reloads[0].continue_()
    player.sees("What would change")
    player.save()
    player.sees_totals("2 lives", "2 lives", "3 lives")
    expect(player.control("lowest", 2)).to_be_checked()


def test_an_answer_is_dealt_with_before_the_next_tap_can_land(player, session):
    """Or the tap's draft would be dropped with the saved one's, and its Save ignored."""
    player.page.clock.install(time=0)
    player.page.clock.pause_at(3600)
    player.page.reload()
    player.choose("knocker", "")
    player.choose("lowest", 1)
    player.save()
    assert player.page.evaluate("localStorage.length + sessionStorage.length") == 0


def test_a_save_before_the_scripts_have_come_is_a_plain_post(player, friend, session):
    page, scripts = player.page, []
    page.route("**/js/outbox.js", lambda route: scripts.append(route), times=1)
    with page.expect_event("requestfinished", lambda request: "htmx" in request.url):
        page.reload(wait_until="commit")
    player.control("knocker", "").click()
    player.control("lowest", 1).click()
    with page.expect_request("**/record/showdown") as save:
        player.press_save()
    assert save.value.is_navigation_request()
    player.sees("Round 2")
    assert friend.entry_count(session) == 1


def test_an_outdated_draft_comes_up_though_the_first_try_gets_no_answer(player, friend, session):
    player.choose("knocker", "")
    player.choose("lowest", 2)
    player.menu("Rules")
    friend.record(session, "dealer", {"seat": 2})
    player.page.route("**/record/showdown", cut_off, times=1)
    player.page.go_back()
    player.sees("This was saved first")
    expect(player.control("lowest", 2)).to_be_checked()


def test_dropping_ones_input_is_never_called_an_unsent_save(player, friend, session):
    player.choose("knocker", "")
    player.choose("lowest", 2)
    friend.record(session, "showdown", {"lowest": [1]})
    player.press_save()
    player.sees("This was saved first")
    player.page.route("**/record/showdown", cut_off)
    with player.page.expect_event("requestfailed"):
        player.press_save()
    player.sees("No connection")
    expect(player.page.locator("#outbox")).to_be_hidden()
    assert player.page.evaluate("localStorage.length + sessionStorage.length") == 0


def test_a_double_tap_on_save_enters_nothing_in_the_next_form(player, friend):
    session = friend.start("pocha", "Ana", "Ben", "Cy", "Dora")
    friend.record(session, "bids", per_seat("bids", [0] * 4) | {"trump": "cups"})
    player.open(session)
    player.choose("tricks-0", 1)
    player.save()
    chip = player.control("trump", "swords").bounding_box()
    player.page.mouse.move(chip["x"] + 20, chip["y"] + 20)
    player.page.mouse.down(click_count=2)
    player.page.mouse.up(click_count=2)
    expect(player.form.locator(":checked")).to_have_count(0)
