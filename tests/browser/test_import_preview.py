import pytest
from playwright.sync_api import expect

from tests.support.flaws import flaws
from tests.support.players import SMALL_PHONE
from tests.support.spreadsheets import SAMPLES


@pytest.mark.parametrize("scripts", [True, False])
def test_a_spreadsheet_is_previewed_changed_and_imported(new_player, scripts):
    player = new_player(viewport=SMALL_PHONE, java_script_enabled=scripts)
    page, content = player.page, (SAMPLES / "german-excel.csv").read_bytes()
    content = content.replace(b"Sepp", f"Sepp {scripts} ".encode().ljust(40, b"m"))
    player.open("/data")
    file = {"name": "cego.csv", "mimeType": "text/csv", "buffer": content}
    page.get_by_label("Spreadsheet or session file").set_input_files(file)
    page.get_by_role("button", name="Import the file").click()
    expect(page.get_by_role("group", name="What is in a row?")).to_be_visible()
    expect(page.get_by_role("alert")).to_have_count(0)
    expect(page.get_by_role("checkbox", name="Jürgen")).to_be_checked()
    found = flaws(player) if scripts else []

    page.get_by_role("radio", name="The result of a whole session").check()
    page.get_by_role("button", name="Update the preview").click()
    expect(page.locator("#understood li").first).to_contain_text("Jürgen 1,250, Bärbel −400")
    found += flaws(player) if scripts else []

    page.get_by_label("Which total wins?").select_option("lowest")
    page.get_by_role("button", name="Import these sessions").click()
    expect(page.locator("#understood li").first).to_contain_text("lowest wins")
    page.get_by_role("button", name="Import these sessions").click()
    expect(page.get_by_role("status")).to_have_text("2 sessions imported.")
    assert found == []
