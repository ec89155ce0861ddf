import shutil
from functools import cache

import pytest

from pocket.bridge.app import create_pocket_app
from scorekeeper.storage import groups
from tests.support.apps import with_compiled_templates
from tests.support.files import command
from tests.support.sync import SERVER, Pocket, Side


@pytest.fixture(scope="session")
def pocket_apps(_template_cache, tmp_path_factory):
    """By number. Making one takes longer than most tests."""
    return cache(
        lambda _n: with_compiled_templates(create_pocket_app(tmp_path_factory.mktemp("p")))
    )


@pytest.fixture
def new_pocket(pocket_apps, app, group_link, empty_sqlite_file):
    made = []

    def make(link=SERVER + group_link, server=app):
        made.append(own := pocket_apps(len(made)))
        own.extensions["database"].close()
        folder = own.extensions["settings"].data_dir
        (folder / "sync.json").unlink(missing_ok=True)
        shutil.copy(empty_sqlite_file, folder)
        groups.ensure_first(own.extensions["database"])
        pocket = Pocket(own, server)
        if link:
            assert pocket.link(link).status == 303
        return pocket

    return make


@pytest.fixture
def pocket(new_pocket):
    return new_pocket()


@pytest.fixture
def club(app, group_link):
    return Side(app).opening(group_link)


@pytest.fixture
def friday(pocket, club):
    """A session that both sides have."""
    pocket.begin("Friday", 1, 2)
    pocket.sync()


@pytest.fixture(params=["pocket", "club"])
def sides(request, pocket, club):
    """For what must hold whichever of the two acts first."""
    return (pocket, club) if request.param == "pocket" else (club, pocket)


@pytest.fixture
def back_up(settings, tmp_path):
    """Returns the function that restores the server's backup."""

    def run(*arguments):
        assert command(settings.data_dir, *arguments).exit_code == 0

    def make():
        run("backup", file := tmp_path / f"{len([*tmp_path.iterdir()])}.db")
        return lambda: run("restore", file)

    return make
