"""Whole sessions on a phone, from the group's link to the download."""

from pathlib import Path

from playwright.sync_api import expect


def set_up(player, game, *names, preset=None):
    page = player.page
    player.open(player.server.group_link)
    player.tap(page.locator(".tiles").get_by_role("link", name=game))
    for box, name in zip(page.locator("[name=players]").all(), names, strict=False):
        player.type_in(box, name)
    if preset:
        player.tap(page.get_by_label(preset))
    player.tap(page.get_by_role("button", name="Start"))


def wind_down(player, winners, totals):
    """Undo the end, redo it, reload, read the rules, and download the sheet."""
    page = player.page
    player.sees(winners)
    player.undo()
    expect(page.get_by_text(winners)).to_have_count(0)
    player.save(page.locator("#redo"))
    page.reload()
    player.sees(winners)
    player.menu("Rules")
    player.sees("A worked example")
    player.tap(page.get_by_role("link", name="Back to the sheet").first)
    player.unfold("Downloads")
    with page.expect_download() as download:
        page.get_by_role("link", name="Sheet as CSV with commas").click()
    assert Path(download.value.path()).read_text("utf-8-sig").splitlines()[-1] == f"total,{totals},"


def test_an_evening_of_pocha(player):
    set_up(player, "Pocha", "Ana", "Ben", "Cy", preset="Quick game")
    for cards in (1, 2, 3, 4, 3, 2, 1):
        for seat, bid in enumerate((cards, 1, 0)):
            player.choose(f"bids-{seat}", bid)
        player.choose("trump", "swords")
        player.save()
        player.choose("tricks-0", cards)
        player.save()
    player.sees_totals(150, -35, 70)
    wind_down(player, "Ana wins!", "150,-35,70")


def test_an_evening_of_blitz(player):
    set_up(player, "Blitz", "Ana", "Ben")
    player.choose("knocker", 1)
    player.choose("lowest", 1)
    player.save()
    player.unfold("31 shown")
    player.choose("seats", 0)
    player.save()
    player.unfold("A ghost steals")
    player.choose("ghost", 1)
    player.choose("victim", 0)
    player.save()
    player.choose("knocker", 1)
    player.choose("lowest", 1)
    player.save()
    wind_down(player, "Ana wins!", "2,0")


def test_an_evening_of_preference(player):
    set_up(player, "Preference", "Ana", "Ben", "Cy")
    for name, value in (("soloist", 1), ("trump", "hearts"), ("tricks-0", ""), ("tricks-2", "")):
        player.choose(name, value)
    player.save()
    player.unfold("All passed")
    player.save()
    player.sees("Pot 20")
    player.unfold("Finish the session")
    player.save()
    wind_down(player, "Ben wins!", "-11,13,-2")


def test_a_round_without_javascript(new_player):
    player = new_player(java_script_enabled=False)
    set_up(player, "Blitz", "Ana", "Ben")
    player.choose("knocker", "")
    player.choose("lowest", 1)
    player.tap(player.form.get_by_role("button", name="Preview"))
    expect(player.form.locator(".gains b")).to_have_text(["0", "−1"])
    player.save()
    player.sees("Ben loses a life.")
