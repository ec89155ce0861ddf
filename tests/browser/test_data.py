import json

import pytest
from playwright.sync_api import expect

from scorekeeper.exchange.importer import LONG_IMPORT
from tests.support.files import file_of, plain
from tests.support.flaws import flaws, flaws_at
from tests.support.players import SMALL_PHONE


def send(player, content):
    player.open("/data")
    file = {"name": "sessions.json", "mimeType": "application/json", "buffer": content}
    player.page.get_by_label("Spreadsheets or session files").set_input_files(file)
    player.tap(player.page.get_by_role("button", name="Import the file"))


@pytest.mark.parametrize("scripts", [True, False])
def test_a_long_file_goes_in_and_comes_out(new_player, scripts):
    player, title = new_player(java_script_enabled=scripts), f"Scripts: {scripts}"
    send(player, file_of(*[plain(title=title)] * LONG_IMPORT))
    expect(player.page.get_by_role("status")).to_have_text("200 sessions imported.")
    expect(player.page.get_by_role("progressbar")).to_have_attribute("value", "200")
    with player.page.expect_download() as download:
        player.page.get_by_role("link", name="Session file").click()
    sessions = json.loads(download.value.path().read_bytes())["sessions"]
    assert [session["title"] for session in sessions].count(title) == LONG_IMPORT


def test_the_page_has_no_flaws(new_player):
    player = new_player(viewport=SMALL_PHONE)
    found = flaws_at(player, "/data")
    send(player, file_of(plain(title="m" * 81)))
    expect(player.page.get_by_role("alert")).to_contain_text("Nothing was imported.")
    found += flaws(player)
    send(player, file_of(*[plain()] * LONG_IMPORT))
    expect(player.page.get_by_role("status")).to_be_visible()
    assert found + flaws(player) == []


def test_the_offers_survive_back_and_show_the_phones_time(new_player):
    player, names = new_player(viewport=SMALL_PHONE, timezone_id="Asia/Tokyo"), ["Ana", "m" * 40]
    page, (first, other) = player.page, ({"kind": "round", "scores": [n, 1]} for n in (3, 4))
    send(player, file_of(*(plain(id=each, players=names, entries=[first]) for each in "xy")))
    expect(page.get_by_role("status")).to_be_visible()
    continued = plain(id="x", players=names, entries=[first, other], saved_at="2026-03-06T20:00Z")
    send(player, file_of(continued, plain(id="y", players=names, entries=[other])))
    expect(page.locator("time").nth(1)).to_contain_text("Mar 7, 2026, 5:00")
    found = flaws(player)
    player.tap(page.get_by_role("link", name="Here").first)
    expect(page.locator("[data-total]").first).to_have_text("3")
    page.go_back()
    page.reload()
    page.get_by_role("radio", name="Keep both").check()
    page.get_by_role("button", name="Import these sessions").click()
    expect(page.get_by_role("status")).to_contain_text("Brought up to the file’s version: 1.")
    assert found == []


def test_the_latest_step_of_an_import_shows_while_its_page_is_still_coming(player):
    player.open("/data")
    styles = player.page.locator("link[href$='data.css']").get_attribute("href")
    player.page.evaluate(
        """(styles) => document.write(`<link rel="stylesheet" href="${styles}">
          <div class="import-steps"><label>first</label><label>latest</label>`)""",
        styles,
    )
    expect(player.page.get_by_text("first")).to_be_hidden()
    expect(player.page.get_by_text("latest")).to_be_visible()
