"""The home page's first screen, and what the set-up page does with presets."""

import pytest
from playwright.sync_api import expect

from tests.support.phones import per_seat
from tests.support.players import PHONE, SMALL_PHONE


def test_the_games_and_the_latest_scores_are_on_the_first_screen(player, friend):
    for _ in range(13):
        session = friend.start("plain", "Abuela Carmen", "Maximilian", "Cy", "Dora")
        friend.record(session, "round", per_seat("scores", [12, 30, -5, 0]))
    for viewport, cards in ((PHONE, 3), (SMALL_PHONE, 2)):
        player.page.set_viewport_size(viewport)
        player.open("/")
        scores = player.page.locator(".scores").all()[:cards]
        assert len(scores) == cards
        for target in (*player.page.locator(".tile:not(#presets *)").all(), *scores):
            expect(target).to_be_in_viewport(ratio=0.99)


@pytest.mark.parametrize("language", ["de", "es", "it"])
def test_every_game_is_on_a_small_first_screen_in_translation(new_player, language):
    player = new_player(viewport=SMALL_PHONE, locale=language)
    player.open("/")
    expect(player.page.locator("html")).to_have_attribute("lang", language)
    expect(player.page.locator(".tiles").first).to_be_in_viewport(ratio=0.99)


def test_the_selected_preset_is_the_one_in_force(player, friend):
    page = player.page
    friend.start("blitz", "Ana", "Ben", lives=5)
    player.open("/new/blitz")
    selected, lives = page.locator("[name=preset]:checked"), page.locator("[name=lives]")
    expect(selected).to_have_value("last")
    player.sees("The rules that you last played by are selected.")
    player.unfold("House rules")
    lives.fill("4")
    expect(selected).to_have_count(0)
    lives.fill("3")
    expect(selected).to_have_value("default")
    page.reload()
    page.get_by_role("button", name="Ana").click()
    expect(selected).to_have_value("default")


def test_a_preset_says_why_it_does_not_fit(player):
    player.open("/new/cego")
    boxes = player.page.locator("[name=players]")
    for seat, name in enumerate(("Ana", "Ben", "Cy")):
        boxes.nth(seat).fill(name)
    player.sees("“Championship” doesn’t fit 3 players.")
    boxes.nth(3).fill("Dora")
    expect(player.page.locator(".preset-notes p:visible")).to_have_count(0)
