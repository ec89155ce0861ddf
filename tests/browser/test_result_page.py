from playwright.sync_api import expect

from tests.support.flaws import LONG_NAMES, flaws_at, layout_flaws
from tests.support.phones import per_seat
from tests.support.players import SMALL_PHONE


def settled(player, *names):
    session = player.sit_down("plain", *names, zero_sum="y")
    scores = [*range(1, len(names)), -sum(range(len(names)))]
    player.server.member().record(session, "round", per_seat("scores", scores))
    player.open(f"{session}/result")
    player.page.get_by_label("Money value").fill("0,05")
    player.tap(player.page.get_by_role("button", name="Save"))
    expect(player.page.locator(".payments li")).to_have_count(len(names) - 1)
    return f"{session}/result"


def test_a_full_table_fits_a_small_phone(new_player):
    player = new_player(viewport=SMALL_PHONE)
    result = settled(player, *LONG_NAMES)
    assert flaws_at(player, result) + flaws_at(player, f"{result}?lang=de", look=layout_flaws) == []


def test_the_text_is_copied_on_plain_http(player):
    settled(player, "Ana", "Ben")
    page = player.page
    assert page.evaluate("[!!navigator.share, !!navigator.clipboard]") == [False, False]
    expect(page.get_by_role("button", name="Share")).to_be_hidden()
    page.get_by_role("button", name="Copy the text").click()
    player.sees("Copied.")
    page.get_by_label("Money value").clear()
    page.keyboard.press("ControlOrMeta+V")
    assert page.get_by_label("Money value").input_value().endswith("Ben pays Ana 0.05")


def test_the_text_is_shared_where_the_browser_can(player):
    player.page.add_init_script("navigator.share = async ({ text }) => { window.shared = text; }")
    settled(player, "Ana", "Ben")
    player.page.get_by_role("button", name="Share").click()
    assert player.page.evaluate("shared").endswith("2. Ben: −1\n\nBen pays Ana 0.05")


def test_paper_gets_the_chart_and_the_payments_and_no_controls(player):
    settled(player, "Ana", "Ben")
    player.page.emulate_media(media="print")
    expect(player.page.locator(".chart:visible, .payments:visible")).to_have_count(2)
    expect(player.page.locator("button:visible, input:visible, a:visible")).to_have_count(0)
