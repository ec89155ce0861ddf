import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.players import HOST, Player
from tests.support.servers import require

NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
"""The first is the same engine without the browser's own windows, and much quicker."""

expect.set_options(timeout=15_000)


@pytest.fixture(scope="session")
def browser():
    found = next(filter(None, map(shutil.which, (os.environ.get("CHROMIUM", ""), *NAMES))), None)
    require(found, "Chromium is missing: apt-get install chromium-headless-shell, or set CHROMIUM.")
    with sync_playwright() as playwright:
        # Under a name that is not localhost, a page gets no more than a phone's would.
        rules = f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        flags = [rules, "--no-proxy-server", "--disable-gpu"]  # an emulated GPU is slower than none
        yield playwright.chromium.launch(executable_path=found, args=flags)


@pytest.fixture(scope="module")
def server(new_server, tmp_path_factory):
    """Shared by a module's tests. One that stops it, or needs it empty, starts its own."""
    with new_server(tmp_path_factory.mktemp("served")) as running:
        yield running


@pytest.fixture
def new_player(browser, server):
    """Makes a phone's browser that has opened a link: the group's, unless another is given."""
    players = []

    def make(link=None, server=server, **context_options):
        players.append(Player(browser, server, **context_options))
        players[-1].open(link or server.group_link)
        return players[-1]

    yield make
    for player in players:
        player.page.context.close()
    assert [error for player in players for error in player.script_errors] == []


@pytest.fixture
def player(new_player):
    return new_player()


@pytest.fixture
def session(player):
    return player.sit_down("blitz", "Ana", "Ben", "Cy")


@pytest.fixture
def friend(server):
    """Another member, whose phone has no JavaScript."""
    return server.member()
