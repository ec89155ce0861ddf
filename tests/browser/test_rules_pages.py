"""The rules pages on a phone and on paper, and the way there from a refusal."""

import re

import pytest
from playwright.sync_api import expect

from scorekeeper.games import all_games
from tests.support.flaws import flaws, layout_flaws, unfold_everything
from tests.support.players import PHONE, SMALL_PHONE
from tests.support.rules_pages import address

ALL_PARTS = ("gin", "pocha")
"""Between them these use every macro, so the colours are scanned on them alone."""


@pytest.mark.parametrize("game", all_games().values(), ids=all_games())
def test_a_page_is_light_and_accessible_and_its_crib_fits(new_player, game, record_property):
    player = new_player(locale="de")  # the longest words
    page, requests = player.page, []
    page.on("requestfinished", lambda request: requests.append(request))
    page.goto(f"{player.origin}/rules/{game.key}", wait_until="networkidle")
    weight = sum(request.sizes()["responseBodySize"] for request in requests)
    record_property("bytes", weight)
    assert 10_000 < weight <= 60_000

    for phone in (PHONE, SMALL_PHONE):
        page.set_viewport_size(phone)
        crib = page.locator("#crib").bounding_box()
        assert crib["y"] + crib["height"] <= phone["height"]

    unfold_everything(player)
    assert flaws(player, colours=game.key in ALL_PARTS) == []

    page.locator("#crib ~ *").evaluate_all("rest => rest.forEach((part) => part.remove())")
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format="A4"))) == 1


def test_every_presets_crib_fits(new_player):
    player = new_player(viewport=SMALL_PHONE, locale="de")
    bottoms = {}
    for game in all_games().values():
        for preset in game.presets:
            player.open(address(game.key, preset))
            crib = player.page.locator("#crib").bounding_box()
            bottoms[game.key, preset] = crib["y"] + crib["height"]
    assert {key: low for key, low in bottoms.items() if low > SMALL_PHONE["height"]} == {}


def test_a_set_up_leads_to_its_rules_and_back_to_what_was_typed(player):
    page = player.page
    player.open("/new/pocha")
    for seat, name in enumerate(["Ana", "Ben", "Cy", "Dora"]):
        page.locator("[name=players]").nth(seat).fill(name)
    player.tap(page.locator("[name=preset][value=wizard]"))
    player.unfold("House rules")
    page.locator("[name=exact_bonus]").fill("25")
    player.tap(page.get_by_role("link", name="Rules", exact=True))
    for chosen in ("Wizards and jesters", "+25", "may bid any number", "15 rounds for 4 players"):
        expect(page.locator("#crib")).to_contain_text(chosen)
    player.tap(page.get_by_role("link", name="Deutsch"))
    expect(page.locator("#crib")).to_contain_text("Zauberer und Narren")
    player.tap(page.locator(".bar a").first)
    expect(page.locator("[name=players]").nth(3)).to_have_value("Dora")
    expect(page.locator("[name=exact_bonus]")).to_have_value("25")
    expect(page.locator("[name=deck]")).to_have_value("60")


def test_the_contents_stay_within_reach_and_lead_to_a_section(new_player):
    player = new_player(viewport=SMALL_PHONE, locale="de")
    page = player.page
    player.open("/rules/skat")
    page.locator("#house-rules").scroll_into_view_if_needed()
    contents = page.get_by_role("link", name="Inhalt", exact=True)
    expect(contents).to_be_in_viewport()
    player.tap(contents)
    expect(page.locator("#contents a").first).to_be_in_viewport()
    assert layout_flaws(player) + player.axe_findings(include="#contents") == []
    player.tap(page.locator("#contents [href='#example']"))
    expect(page.locator("#contents")).to_be_hidden()
    expect(page.locator("#example > h2")).to_be_in_viewport()


def test_a_refusal_leads_to_its_rule_and_back_to_what_was_typed(player):
    player.sit_down("plain", "Ana", "Ben", zero_sum="y")
    player.type_in("scores-0", 5)
    player.type_in("scores-1", 7)
    link = player.page.get_by_role("link", name="Read the rule", exact=True)
    expect(link).to_be_visible()  # in the preview
    player.press_save()
    player.page.locator(".error").wait_for()
    player.tap(link)
    expect(player.page.locator("#scoring:target h2")).to_be_in_viewport()
    player.tap(player.page.locator(".bar").get_by_role("link", name="Back"))
    expect(player.control("scores-0")).to_have_value("5")
    expect(player.control("scores-1")).to_have_value("7")
