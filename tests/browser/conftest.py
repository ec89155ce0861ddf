from contextlib import closing

import pytest

from scorekeeper.settings import Settings
from scorekeeper.storage.database import Database
from tests.support.chromium import launch_options
from tests.support.players import Player
from tests.support.stored import Stored


@pytest.fixture(scope="session")
def browser(playwright):
    """Optimising axe on every page costs more than it saves."""
    return playwright.chromium.launch(**launch_options("--js-flags=--no-opt --no-maglev"))


@pytest.fixture(scope="session")
def browsers_server(new_server, tmp_path_factory):
    with (
        new_server(tmp_path_factory.mktemp("served")) as running,
        Stored(running.data_dir / "scorekeeper.db") as empty,
    ):
        yield running, empty
        assert "Traceback" not in running.output


@pytest.fixture
def server(browsers_server):
    """One for all tests, and emptied for each. A test that stops it starts its own."""
    running, empty = browsers_server
    empty.back_to_mark()
    return running


@pytest.fixture
def database(server):
    """The server's, for a test that fills it without going through the forms."""
    with closing(Database(Settings(server.data_dir).url_of_database)) as opened:
        yield opened


@pytest.fixture
def new_player(browser, server):
    """Makes a phone's browser: a member's on no page yet, or one that has opened the given link."""
    players = []

    def make(link=None, server=server, **context_options):
        players.append(player := Player(browser, server, **context_options))
        if link:
            player.open(link)
        else:
            player.take_over(server.member())
        return player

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
