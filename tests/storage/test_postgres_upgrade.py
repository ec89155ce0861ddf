"""An older fixture's rows, in a PostgreSQL database that is still at that schema."""

import pytest

from tests.support.files import command
from tests.support.phones import ClientPhone
from tests.support.releases import install, known, totals


@pytest.mark.parametrize("database_url", ["postgresql"], indirect=True)
@pytest.mark.parametrize(("number", "sessions"), [(1, 21), (2, 41), (3, 49), (4, 63)])
def test_it_is_migrated_whole(new_app, settings, database_url, number, sessions):
    install(f"schema-{number}", settings)
    phone = ClientPhone(new_app(settings)).opening(known("schema-1")["groups"]["Friends"])
    expected = known(f"schema-{number}")["totals"]
    assert {session: totals(phone, session) for session in expected} == expected
    assert "Corrected. It was:" in phone.get(known("schema-1")["mended"]).text
    verified = command(settings.data_dir, "verify", "--database-url", database_url)
    assert verified.output == f"{sessions} sessions checked, 0 off.\n"
