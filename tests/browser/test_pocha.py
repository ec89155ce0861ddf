"""Pocha's bids, and the tricks that start from them."""

import pytest
from playwright.sync_api import expect

from tests.support.flaws import flaws
from tests.support.phones import per_seat
from tests.support.players import PHONE, SMALL_PHONE
from tests.support.tables import NAMES


@pytest.fixture
def bid(player, friend):
    """Ana deals ten cards. In turn, the bids are 1, 2, 3 and her 5: one over."""
    session = friend.start("pocha", *NAMES[:4], schedule="down")
    friend.record(session, "bids", per_seat("bids", [5, 1, 2, 3]) | {"trump": "clubs"})
    player.open(session)
    return session


def sees_tricks(player, chosen, filled):
    expect(player.form.locator(":checked + span")).to_have_text(chosen.split())
    expect(player.form.locator("[data-filled] + span")).to_have_text(filled.split())


def test_the_bids_show_their_running_sum(player):
    player.sit_down("pocha", *NAMES[:4], schedule="down")
    player.sees("0 of 10 in all")
    player.choose("bids-1", 4)
    player.choose("bids-2", 3)
    player.sees("7 of 10 in all")


def test_nobody_takes_the_difference_before_a_tap(player, bid):
    sees_tricks(player, "1 2 3 5", filled="1 2 3 5")
    expect(player.page.locator("#forms[data-dirty]")).to_have_count(0)
    player.press_save()
    expect(player.form.locator(".error")).to_contain_text("add up to 11")


def test_the_last_player_not_tapped_takes_the_difference_also_after_a_reload(player, bid):
    player.choose("tricks-1", 3)
    sees_tricks(player, "3 2 3 2", filled="2 3 2")
    player.page.reload()
    sees_tricks(player, "3 2 3 2", filled="2 3 2")
    player.choose("tricks-0", 5)
    sees_tricks(player, "3 2 0 5", filled="2 0")


def test_a_difference_that_the_last_player_cannot_take_goes_to_nobody(player, bid):
    player.choose("tricks-1", 7)
    sees_tricks(player, "7 2 3 5", filled="2 3 5")
    player.sees("The tricks add up to 17")
    player.choose("tricks-2", 3)
    sees_tricks(player, "7 3 0 0", filled="0 0")


def test_undo_brings_back_the_tricks_as_saved(player, bid):
    player.choose("tricks-1", 3)
    player.save()
    player.undo()
    sees_tricks(player, "3 2 3 2", filled="")


@pytest.mark.parametrize("language", ["en", "de"])
def test_five_players_with_eight_cards_fit_the_phone(new_player, language):
    player = new_player(locale=language)

    def check_fit():
        last = player.form.locator(".seat-row").last.bounding_box()
        commit = player.form.locator(".commit").bounding_box()
        assert player.page.evaluate("scrollY") == 0
        assert last["y"] + last["height"] <= commit["y"]
        assert commit["y"] + commit["height"] <= PHONE["height"]

    player.sit_down("pocha", *NAMES[:5], schedule="down")
    check_fit()
    player.choose("trump", "swords")
    for seat in range(5):
        player.choose(f"bids-{seat}", 2)
    expect(player.form.locator(".gains:not(.outdated)")).to_contain_text("Ana 2")
    check_fit()
    tiles = player.page.locator(".standings").bounding_box()
    player.save()
    assert player.page.locator(".standings").bounding_box() == tiles
    player.choose("tricks-1", 0)
    expect(player.form.locator(".gains:not(.outdated) b")).to_have_count(5)
    check_fit()


def test_a_hand_of_twenty_cards_on_the_smallest_phone(new_player):
    player = new_player(viewport=SMALL_PHONE, color_scheme="dark")
    player.sit_down("pocha", *NAMES[:3], deck=60, schedule="down", cups_factor=1, coins_factor=1)
    for seat, count in enumerate((20, 1, 0)):
        player.choose(f"bids-{seat}", count)
    player.save()
    assert flaws(player) == []
    player.choose("tricks-0", 19)
    player.save()
    player.sees_totals(-5, 15, 10)
