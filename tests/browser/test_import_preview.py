import pytest
from playwright.sync_api import expect

from tests.support.flaws import flaws
from tests.support.players import SMALL_PHONE
from tests.support.spreadsheets import SAMPLES


@pytest.mark.parametrize("scripts", [True, False])
def test_a_spreadsheet_is_asked_about_changed_imported_and_undone(new_player, scripts):
    player = new_player(viewport=SMALL_PHONE, java_script_enabled=scripts)
    page, content = player.page, (SAMPLES / "value-column.csv").read_bytes()
    player.open("/data")
    file = {"name": "doko.csv", "mimeType": "text/csv", "buffer": content.replace(b"Cy", b"m" * 40)}
    page.get_by_label("Spreadsheets or session files").set_input_files(file)
    player.tap(page.get_by_role("button", name="Import the file"))
    expect(page.locator(".asked")).to_have_text("V")
    found = flaws(player) if scripts else []
    if scripts:
        expect(page.locator(".asked")).to_be_in_viewport()

    player.tap(page.get_by_role("button", name="Leave it out"))
    player.tap(page.get_by_role("button", name="The running totals after a round"))
    page.get_by_label("Date", exact=True).fill("2025-03-07")
    player.tap(page.get_by_role("button", name="Go on"))
    expect(page.locator(".found li")).to_contain_text("Ana 5, Ben 1")
    page.get_by_role("combobox", name="Column E (V)").select_option(label="Player")
    if not scripts:
        page.get_by_role("button", name="Update the preview").click()
    expect(page.locator(".found li")).to_contain_text("V 4")
    found += flaws(player) if scripts else []

    player.tap(page.get_by_role("button", name="Import these sessions"))
    expect(page.get_by_role("status")).to_have_text("1 session imported.")
    player.tap(page.get_by_role("button", name="Undo"))
    expect(page.get_by_text("The import is undone.")).to_be_visible()
    assert found == []
