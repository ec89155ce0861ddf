import gc
import shutil
import sqlite3
from contextlib import closing
from functools import cache

import pytest
from hypothesis import HealthCheck
from hypothesis import settings as hypothesis_settings
from playwright.sync_api import expect, sync_playwright
from sqlalchemy import event

from scorekeeper.settings import Settings
from scorekeeper.storage import groups, quota, schema
from scorekeeper.storage.database import Database
from tests.support.apps import CACHE_VARIABLE, compile_templates, create_test_app, first_groups_link
from tests.support.forks import ForkedServer
from tests.support.phones import ClientPhone
from tests.support.postgres import Postgres
from tests.support.servers import Server

hypothesis_settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=HealthCheck
)
hypothesis_settings.load_profile("seeded")


def pytest_generate_tests(metafunc):
    if metafunc.definition.get_closest_marker("both_databases"):
        metafunc.parametrize("database_url", ["sqlite", "postgresql"], indirect=True)


@pytest.hookimpl(tryfirst=True)  # before -m selects
def pytest_collection_modifyitems(items):
    for item in items:
        if _needs_a_process(item):
            item.add_marker("slow")
    # The longest first, so that the workers finish together and one of them builds the pocket site.
    items.sort(
        key=lambda item: ("site" not in item.fixturenames, "browser" not in item.fixturenames)
    )


def pytest_collection_finish():
    """Spares the garbage collector its walks through all the imported code."""
    gc.freeze()
    gc.set_threshold(20_000)


def _needs_a_process(item):
    """A browser, a server or PostgreSQL: as a fixture, or as a `Server` that its file imports."""
    parameters = item.callspec.params if hasattr(item, "callspec") else {}
    return (
        not {"playwright", "site", "new_server", "postgres"}.isdisjoint(item.fixturenames)
        or parameters.get("database_url") == "postgresql"
        or Server in vars(item.module).values()
    )


@pytest.fixture(scope="session")
def playwright():
    expect.set_options(timeout=15_000)
    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as cluster:
        yield cluster


@pytest.fixture
def database_url(request):
    """`None` for SQLite in the data folder, or that of a PostgreSQL database without rows."""
    if getattr(request, "param", None) != "postgresql":
        yield None
        return
    with request.getfixturevalue("postgres").new_database() as url:
        yield url


@pytest.fixture
def settings(request, tmp_path_factory, database_url):
    """The shared app's, if the test uses it. Otherwise the data folder is not there yet."""
    if "shared_app" in request.fixturenames:
        return Settings(tmp_path_factory.getbasetemp() / "shared" / "data", database_url)
    return Settings(request.getfixturevalue("tmp_path") / "data", database_url)


@pytest.fixture(scope="session")
def empty_sqlite_file(tmp_path_factory):
    """Migrated once, and copied for each test."""
    database = Database(Settings(tmp_path_factory.mktemp("empty")).url_of_database)
    schema.migrate(database)
    database.close()
    return database.file


@pytest.fixture
def new_app(_template_cache, empty_sqlite_file):
    """For a test that needs other settings, or changes the app itself."""
    apps = []

    def make(settings):
        if not settings.database_url and not settings.data_dir.exists():
            settings.data_dir.mkdir()
            shutil.copy(empty_sqlite_file, settings.data_dir)
        apps.append(create_test_app(settings))
        return apps[-1]

    yield make
    for app in apps:
        app.extensions["database"].close()


@pytest.fixture(scope="session")
def shared_app(_template_cache, tmp_path_factory):
    """One for each database. Compiling its routes and queries takes longer than most tests."""
    tmp_path_factory.mktemp("shared", numbered=False)
    return cache(create_test_app)


@pytest.fixture
def app(shared_app, settings, empty_sqlite_file):
    """Its database has the first group and nothing else."""
    app = shared_app(settings)
    database = app.extensions["database"]
    if database.file:
        with (
            closing(sqlite3.connect(empty_sqlite_file)) as empty,
            closing(sqlite3.connect(database.file)) as live,
        ):
            empty.backup(live)
    else:
        database.close()  # its connections are to the last test's database
    groups.ensure_first(database)
    quota.recent_size.cache_clear()  # the groups' numbers start again
    return app


@pytest.fixture
def database(app):
    return app.extensions["database"]


@pytest.fixture
def queries_of(database):
    """Takes an action and its arguments, and gives the SQL statements that it sends."""

    def watch(action, *arguments, status=200, **options):
        sent = []

        def note(_connection, _cursor, statement, *_more):
            sent.append(statement)

        event.listen(database.engine, "before_cursor_execute", note)
        try:
            assert action(*arguments, **options).status == status
        finally:
            event.remove(database.engine, "before_cursor_execute", note)
        assert sent
        return sent

    return watch


@pytest.fixture
def group_link(app):
    return first_groups_link(app)


@pytest.fixture
def new_phone(app):
    """Makes a phone that has opened no link yet."""
    return lambda: ClientPhone(app)


@pytest.fixture
def phone(new_phone, group_link):
    """A member of the first group."""
    return new_phone().opening(group_link)


@pytest.fixture(scope="session")
def new_server(_template_cache, tmp_path_factory):
    compile_templates(Settings(tmp_path_factory.mktemp("data")))
    return ForkedServer


@pytest.fixture
def server(new_server, tmp_path, database_url):
    with new_server(tmp_path / "served", database_url=database_url) as running:
        yield running


@pytest.fixture(scope="session")
def shared_server(new_server, tmp_path_factory):
    """For tests that leave it running."""
    with new_server(tmp_path_factory.mktemp("served")) as running:
        yield running
        assert "Traceback" not in running.output


@pytest.fixture(scope="session")
def _template_cache(tmp_path_factory, worker_id):
    """One for all of a run's workers."""
    run = tmp_path_factory.getbasetemp()
    folder = (run if worker_id == "master" else run.parent) / "templates"
    folder.mkdir(exist_ok=True)
    with pytest.MonkeyPatch.context() as environment:
        environment.setenv(CACHE_VARIABLE, str(folder))
        yield
