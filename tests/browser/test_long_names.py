"""Long names on the smallest phone."""

import pytest
from playwright.sync_api import expect

from tests.support.phones import per_seat
from tests.support.players import SMALL_PHONE

NAMES = ("Maximilian", "Maximiliane", "Abuela Carmen", "Ben", "Cy")
CUT = """(parts) => parts.filter((part) => part.checkVisibility()).map(
  (part) => [part.textContent, part.scrollWidth > part.clientWidth])"""


@pytest.fixture
def player(new_player):
    return new_player(viewport=SMALL_PHONE)


def test_what_tells_names_apart_is_never_cut(player, friend):
    session = friend.start("plain", *NAMES)
    friend.record(session, "round", per_seat("scores", range(5)))
    player.open(session)
    for seat in range(5):
        player.type_in(f"scores-{seat}", 1)
    # The last preview, since an earlier one would be replaced while it is measured.
    expect(player.form.locator(".gains b")).to_have_text(["+1"] * 5)
    for place in (".standings", ".sheet thead", ".rows", ".gains"):
        parts = player.page.locator(place).locator(".start + *, .name:has(.wrap)")
        assert parts.evaluate_all(CUT) == [["an", False], ["ne", False], [NAMES[2], False]], place
