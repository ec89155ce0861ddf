import pytest

from scorekeeper.settings import Settings
from tests.support.apps import create_test_app, first_groups_link
from tests.support.phones import ClientPhone
from tests.support.stored import Stored


class InProcess:
    """What the guards need of a server, on Flask's test client. Sign-up only adds routes."""

    def __init__(self, data_dir):
        self.data_dir, self.app = data_dir, create_test_app(Settings(data_dir, open_sign_up=True))
        self.group_link = first_groups_link(self.app)

    def stranger(self):
        return ClientPhone(self.app)

    def member(self):
        return self.stranger().opening(self.group_link)


@pytest.fixture(scope="module")
def server(_template_cache, tmp_path_factory):
    """One for a whole file, whose tests share its groups and phones."""
    site = InProcess(tmp_path_factory.mktemp("guarded"))
    yield site
    site.app.extensions["database"].close()


@pytest.fixture(scope="module")
def member(server):
    return server.member()


@pytest.fixture
def stored(server):
    with Stored(server.data_dir / "scorekeeper.db") as watched:
        yield watched
