"""Every screen of every game: accessible, easy to tap, and never wider than the phone."""

from random import Random

import pytest

from scorekeeper.engine.setup import Setup
from scorekeeper.games import all_games
from tests.support.evenings import store
from tests.support.flaws import (
    LONG_NAMES,
    flaws,
    flaws_at,
    layout_flaws,
    unfold_everything,
)
from tests.support.history import move_to_bin, player_page
from tests.support.players import SMALL_PHONE
from tests.support.random_play import random_sheet
from tests.support.tables import NAMES

every_game = pytest.mark.parametrize("game", all_games().values(), ids=all_games())


@pytest.fixture
def player(new_player):
    """On the smallest phone, with the longest words."""
    return new_player(viewport=SMALL_PHONE, locale="de")


@pytest.fixture
def english(new_player):
    """The markup is the same, so only the layout needs another look."""
    return new_player(viewport=SMALL_PHONE, locale="en")


def session_under_way(database, game, names, entries=2):
    setup = Setup.checked(game, names, {})
    sheet = random_sheet(game, Random(1), entries, setup, interruptions=0)
    while sheet.table.finished:
        sheet = sheet.before(len(sheet.entries) - 1)
    return store(database, sheet)


@every_game
def test_the_screens_of_a_full_table_with_long_names(player, friend, database, game):
    """The game's forms get one scan, as they come back refused. The rest is shared markup."""
    session = session_under_way(database, game, LONG_NAMES[: game.players[-1]])
    found = flaws_at(player, f"/new/{game.key}", f"{session}/entries/0", look=layout_flaws)
    player.open(session)
    for chip in player.form.locator("[required]").all():  # or the browser would send nothing
        chip.check()
    player.press_save()
    player.page.locator(".error").first.wait_for()
    save = player.form.locator("button.primary").element_handle()
    unfold_everything(player)
    found += flaws(player)
    friend.record(session, "finish")
    save.click()
    player.page.locator("[data-conflict]").wait_for()
    assert found + layout_flaws(player) == []


def test_the_screens_that_all_games_share(player, english, friend, database):
    fresh = friend.start("plain", *LONG_NAMES, title="W" * 80)
    ended = session_under_way(database, all_games()["plain"], LONG_NAMES)
    friend.record(ended, "finish")
    rounds = session_under_way(database, all_games()["pocha"], LONG_NAMES[:4])
    tasks = ("dealer", "adjust", "options", "leave")
    paths = [
        *("/rules", "/group", "/s/none", "/join/?link=x", "/new/pocha", "/past/skat"),
        *(f"{fresh}/{page}" for page in ("share", "seats", "players")),
        *(f"{fresh}/record/{kind}" for kind in tasks),
        f"{friend.start('plain', 'Ana', 'Ben')}/record/join",
        *(ended, f"{ended}/board", f"{ended}/sheet", f"{rounds}/entries/0"),
        f"{fresh}/rules",
    ]
    assert flaws_at(player, *paths) + flaws_at(english, "/", *paths, look=layout_flaws) == []


def test_the_groups_own_screens(player, english, friend, database):
    """Each is scanned with axe in the tests of its own feature."""
    kept = session_under_way(database, all_games()["cego"], LONG_NAMES[:4])
    friend.record(kept, "finish")
    move_to_bin(friend, friend.start("plain", *LONG_NAMES[:2]))
    career = friend.get("/stats").html.select_one("#league tbody a")["href"]
    paths = ("/history", "/history/bin", "/players", player_page(friend, LONG_NAMES[0]), "/data")
    paths += ("/stats?game=cego", career, f"{kept}/result", f"{kept}/details")
    found = flaws_at(player, *paths, look=layout_flaws)
    assert found + flaws_at(english, *paths, look=layout_flaws) == []


def test_the_states_of_things_gone_wrong(player, server):
    page, phone = player.page, server.member()
    player.open("/new/blitz")
    page.locator("button.primary").click()
    page.locator(".error").wait_for()
    found = flaws(player)

    session = player.sit_down("plain", *LONG_NAMES[:2])
    player.type_in("scores-0", 1)
    phone.record(session, "round", {"scores-0": 2})
    player.press_save()
    page.locator("[data-conflict]").wait_for()
    found += flaws(player)

    session = phone.start("blitz", *LONG_NAMES[:3], lives=1, last_chance=None)
    for seat in (1, 2):
        phone.record(session, "showdown", {"lowest": [seat]})
    phone.confirm(phone.get(f"{session}/entries/0").form(), {"lowest": [2]})
    found += flaws_at(player, session)

    page.route("**/undo", lambda route: route.abort())
    page.locator("#undo").click()
    page.locator("#outbox").wait_for()
    page.locator("[popovertarget]").click()
    page.locator("#menu summary").click()
    found += flaws(player)

    page.context.clear_cookies()
    assert found + flaws_at(player, "/") == []


def weight_of(player, session):
    requests = []
    player.page.on("requestfinished", lambda request: requests.append(request))
    player.page.goto(player.origin + session, wait_until="networkidle")
    return sum(request.sizes()["responseBodySize"] for request in requests)


def test_a_page_that_counts_parts_is_at_most_40_kb(new_player, database, record_property):
    game = all_games()["plain"]
    settings = game.game_presets["Canasta"].settings(str) | {"target": 0}
    sheet = random_sheet(game, Random(1), 40, Setup.checked(game, NAMES[:4], settings), 0)
    record_property("bytes", weight := weight_of(new_player(), store(database, sheet)))
    assert 20_000 < weight <= 40_000


@every_game
def test_the_page_is_at_most_40_kb_and_needs_no_scrolling(
    new_player, database, game, record_property
):
    player, names = new_player(), NAMES[: min(4, game.players[-1])]
    page, weight = player.page, weight_of(player, session_under_way(database, game, names, 40))
    record_property("bytes", weight)
    assert 20_000 < weight <= 40_000

    for entries in (0, 24, 25):  # at 24, a game whose hands grow has its largest
        player.open(session_under_way(database, game, names, entries))
        commit = player.form.locator(".commit")
        commit.evaluate("bar => bar.style.position = 'static'")
        save = commit.locator(".primary").bounding_box()
        assert save["y"] + save["height"] <= page.viewport_size["height"]
