"""How many actions things take. A tap is one, and typing a field is one more."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.support.evenings import sheet_of, store

FOUR = ("Ana", "Ben", "Cy", "Dora")


@contextmanager
def taking(player, actions):
    """Exactly, so that the figures in docs/performance.md stay true."""
    before = player.actions
    yield
    assert player.actions - before == actions


def tap_all(player, key, values):
    for seat, value in values.items():
        player.choose(f"{key}-{seat}", value)


def one_card_round(player):
    player.choose("trump", "swords")
    tap_all(player, "bids", {1: 0, 2: 1, 3: 1, 0: 0})
    player.save()
    player.choose("tricks-2", 1)
    player.save()
    player.sees_totals(10, 10, 15, -5)


@pytest.fixture
def ten_cards(player, database):
    """Pocha at its largest hand."""
    entries = []
    for cards in (1, 1, 1, 1, 2, 3, 4, 5, 6, 7, 8, 9):
        entries.append({"kind": "bids", "bids": [1, 0, 1, cards], "trump": "clubs"})
        entries.append({"kind": "tricks", "tricks": [0, 0, 0, cards]})
    player.open(store(database, sheet_of("pocha", FOUR, *entries, miss_penalty=0)))
    player.sees_totals(0, 120, 0, 360)


def test_a_pocha_round_of_one_card(player):
    player.sit_down("pocha", *FOUR)
    with taking(player, 7 + 1):
        one_card_round(player)


@pytest.mark.parametrize(
    ("tapped", "tricks", "actions"),
    [
        ([1], [5, 0, 2, 3], 8),
        ([2], [5, 1, 1, 3], 8),
        ([3], [5, 1, 2, 2], 8),
        ([0], [4, 1, 2, 3], 8),
        ([1, 2], [5, 2, 0, 3], 9),
        ([1, 2, 3], [5, 3, 1, 1], 10),
        ([1, 2, 3], [0, 2, 4, 4], 10),
        ([0, 3, 2], [0, 2, 4, 4], 10),
    ],
)
def test_a_pocha_round_of_ten_cards(player, friend, tapped, tricks, actions):
    """Each seat misses alone, then two, three and all four do."""
    session = player.sit_down("pocha", *FOUR, schedule="down")
    with taking(player, actions):
        player.choose("trump", "swords")
        tap_all(player, "bids", {1: 1, 2: 2, 3: 3, 0: 5})
        player.save()
        tap_all(player, "tricks", {seat: tricks[seat] for seat in tapped})
        player.save()
    assert friend.stored(session)["entries"][-1]["tricks"] == tricks


def test_changing_one_number_in_an_old_round(player, ten_cards):
    with taking(player, 3):
        player.tap(player.page.get_by_role("link", name="Edit round 2", exact=True))
        player.choose("bids-0", 0)
        player.sees("What would change")
        player.save()
    player.sees_totals(10, 120, 0, 360)


def test_a_blitz_showdown(player):
    player.sit_down("blitz", *FOUR)
    with taking(player, 3):
        player.choose("knocker", 0)
        player.choose("lowest", 3)
        player.save()
    player.sees("Dora loses a life.")


@pytest.mark.parametrize(
    ("tricks", "actions", "totals"),
    [({1: 6, 2: 2}, 5, (-8, 6, 2)), ({1: 7, 2: 3, 0: ""}, 6, (-10, 7, 3))],
)
def test_a_preference_hand(player, tricks, actions, totals):
    player.sit_down("preference", *FOUR[:3])
    with taking(player, actions):
        player.choose("soloist", 1)
        player.choose("trump", "clubs")
        tap_all(player, "tricks", tricks)
        player.save()
    player.sees_totals(*totals)


def test_from_the_home_page_to_the_first_scored_round(player):
    player.open("/")
    page = player.page
    with taking(player, 18):
        player.tap(page.locator(".tiles").get_by_role("link", name="Pocha"))
        for seat, name in enumerate(("Wim", "Xia", "Yan", "Zoe")):
            player.type_in(page.locator("[name=players]").nth(seat), name)
        player.tap(page.get_by_role("button", name="Start"))
        one_card_round(player)


def test_a_rematch(player, server):
    session = player.sit_down("blitz", *FOUR)
    server.member().record(session, "finish")
    with taking(player, 1):
        player.tap(player.page.get_by_role("button", name="Rematch"))
    expect(player.page.locator(".prompt")).to_contain_text("Ben deals.")
