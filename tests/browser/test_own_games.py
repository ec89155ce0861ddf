"""A group's own games, and past results, on a small phone."""

from playwright.sync_api import expect

from tests.support.flaws import flaws, flaws_at, layout_flaws
from tests.support.players import SMALL_PHONE

LONG_NAME = "Donnerstagabendstammtischregelnmitalleme"


def test_an_own_game_from_its_set_up_to_a_past_result(new_player, friend):
    friend.start("pocha", "Ana", "Ben", "Cy", variant=LONG_NAME)
    player = new_player(viewport=SMALL_PHONE)
    page = player.page
    player.open("/new/plain")
    player.unfold("House rules")
    page.locator("[name=target]").fill("5000")
    player.unfold("Save as your own game")
    page.get_by_label("Name of the game").fill("Canasta")
    assert flaws(player) == []
    player.tap(page.get_by_role("button", name="Save for later"))
    player.sees("Canasta is saved")
    assert flaws(player) == []
    player.tap(page.get_by_role("link", name=LONG_NAME))
    player.sees("New sessions start with these")
    assert flaws(player) == []

    player.open("/new/plain")
    page.locator("[name=players]").first.fill("A draft of the plain sheet")
    player.open("/")
    expect(page.get_by_role("link", name="Canasta", exact=True)).to_be_in_viewport(ratio=0.99)
    player.tap(page.get_by_role("link", name="Canasta", exact=True))
    expect(page.locator("[name=dealer][value=draw]")).to_be_hidden()  # the script has run
    expect(page.locator("[name=target]")).to_have_value("5000")
    expect(page.locator("[name=players]").first).to_have_value("")

    player.tap(page.get_by_role("link", name="Add a past result"))
    for row, (name, total) in enumerate((("Ana", "5120"), ("Ben", "-40"))):
        page.locator(f"[name=players-{row}]").fill(name)
        page.locator(f"[name=totals-{row}]").fill(total)
    page.keyboard.press("Enter")
    player.sees("Ana won")
    assert flaws(player) == []
    assert flaws_at(player, "/past") == []
    assert flaws_at(player, "/", f"/new/pocha?variant={LONG_NAME}", look=layout_flaws) == []
