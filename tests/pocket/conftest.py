from contextlib import closing

import pytest

from pocket.build import site as site_builder
from tests.support.chromium import launch_options
from tests.support.pocket import RUNTIME, FileHost, PocketPhone
from tests.support.servers import require


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    require((RUNTIME / "built").exists(), "Python for the browser is missing: run make pocket.")
    folder = tmp_path_factory.mktemp("site")
    site_builder.build(RUNTIME, folder)
    return folder


@pytest.fixture
def host(site):
    """No test may send it more than requests for the build's files, even while it is down."""
    with closing(FileHost(site)) as host:
        yield host
    assert host.leaks == []


@pytest.fixture
def new_pocket(playwright, host, tmp_path):
    """Makes a phone that has not opened the app yet."""
    phones = []

    def launch(profile, **options):
        unoptimised = launch_options("--js-flags=--liftoff-only")  # less work at each start
        return playwright.chromium.launch_persistent_context(profile, **unoptimised, **options)

    def make():
        phones.append(PocketPhone(launch, tmp_path / f"profile-{len(phones)}", host))
        return phones[-1]

    yield make
    for phone in phones:
        phone.close()
    assert [error for phone in phones for error in phone.script_errors] == []


@pytest.fixture
def pocket(new_pocket):
    return new_pocket()


@pytest.fixture
def installed(pocket, host):
    """From here on, the host answers nothing."""
    with host.serving():
        pocket.open_app()
    return pocket
