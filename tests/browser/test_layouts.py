"""The session page when scrolled, on its side, on a tablet, in print and without motion."""

import pytest
from playwright.sync_api import expect

from tests.support.evenings import sheet_of, store
from tests.support.tables import NAMES


@pytest.fixture
def long_sheet(database):
    rounds = [{"kind": "round", "scores": list(range(len(NAMES)))}] * 20
    return store(database, sheet_of("plain", NAMES, *rounds))


@pytest.fixture
def page(player, long_sheet):
    player.open(long_sheet)
    return player.page


def test_undo_and_the_sheets_header_stay_in_view(page):
    page.get_by_role("link", name="Edit round 1", exact=True).scroll_into_view_if_needed()
    expect(page.get_by_role("link", name="Edit round 20")).not_to_be_in_viewport()
    expect(page.locator("#undo")).to_be_in_viewport()
    box, header = (page.locator(part).first.bounding_box() for part in (".sheet", ".sheet th"))
    assert header["y"] == pytest.approx(box["y"], abs=2)


@pytest.mark.parametrize("size", [(844, 390), (820, 1180)], ids=["landscape", "tablet"])
def test_with_room_to_spare_the_sheet_stands_beside_the_form(player, page, size):
    page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
    form, sheet = (page.locator(part).bounding_box() for part in ("#forms", "#sheet"))
    assert form["x"] + form["width"] <= sheet["x"]
    assert player.sideways_overflow() == 0


def test_print_has_every_round_and_column_and_no_controls(player, page, long_sheet):
    player.open(f"{long_sheet}/sheet")
    page.set_viewport_size({"width": 718, "height": 1047})  # A4, within its margins
    page.emulate_media(media="print")
    hidden = "box => [box.scrollWidth - box.clientWidth, box.scrollHeight - box.clientHeight]"
    assert page.locator(".sheet").evaluate(hidden) == [0, 0]
    expect(page.locator(".sheet tbody")).to_have_count(20)
    expect(page.locator("button:visible, input:visible")).to_have_count(0)


def test_nothing_moves_for_someone_who_asks_for_less_motion(page):
    moving = """() => [...document.querySelectorAll("*")].map((part) => getComputedStyle(part))
      .some((style) => style.transitionDuration !== "0s" || style.animationName !== "none")"""
    assert page.evaluate(moving)
    page.emulate_media(reduced_motion="reduce")
    assert not page.evaluate(moving)
