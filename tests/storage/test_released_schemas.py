"""What a release stored under schema 2 or later opens, whole. See fixtures/README.md."""

import json

import pytest

from tests.support.files import command, exported
from tests.support.phones import ClientPhone
from tests.support.releases import FIXTURES, install, kept_of, known, totals

pytestmark = pytest.mark.slow


@pytest.fixture
def phone(schema, new_app, settings):
    """It opens no link: it has only the cookie that it was given then."""
    install(schema, settings)
    (settings.data_dir / "secret").write_text(known(schema)["secret"])
    phone = ClientPhone(new_app(settings))
    phone.client.set_cookie(*known(schema)["cookie"])
    return phone


@pytest.mark.parametrize("schema", [f"schema-{number}" for number in range(2, 10)])
def test_every_session_has_its_totals_and_verifies(phone, schema, settings):
    expected = known(schema)["totals"]
    assert {session: totals(phone, session) for session in expected} == expected
    assert command(settings.data_dir, "verify").exit_code == 0


@pytest.mark.parametrize("schema", ["schema-2"])
def test_a_counter_reopens_with_its_taps(phone, schema):
    assert phone.get(f"{known(schema)['counted']}/entries/0").form().fields["high_cards-5"] == "4"


@pytest.mark.parametrize("schema", ["schema-2"])
def test_corrections_of_the_dealer_can_be_undone(phone, schema):
    session, found = known(schema)["dealers"], []
    for _ in range(3):
        found.append(phone.get(session).totals)
        phone.undo(session)
    assert found == [["−10", "0", "−20"], ["−10", "−10", "−10"], ["−10", "0", "−10"]]


@pytest.mark.parametrize("schema", ["schema-3"])
def test_own_games_money_and_past_results_are_kept(phone, schema, settings):
    assert "Ben,1,3.60,0.00,3.60" in phone.get("/stats/money.csv?variant=Thursday+rules").text
    assert "Ana,1,1,30,30,1" in phone.get("/stats/league.csv?game=cego&until=2021-12-31").text
    old = json.loads((FIXTURES / schema / "sessions.json").read_bytes())
    assert len({session["game"] for session in old["sessions"]}) == 12
    assert kept_of(old, exported(settings.data_dir)) == old


@pytest.mark.parametrize("schema", ["schema-6"])
def test_a_former_name_and_a_session_played_in_part_are_kept(phone, schema):
    assert phone.get("/new/plain?variant=Golf+of+old").html.h1.text == "Nine holes"
    assert "Cy,1,0,9,,3" in phone.get("/stats/league.csv?game=plain&variant=Nine+holes").text


@pytest.mark.parametrize("schema", ["schema-7"])
def test_a_kitty_and_a_change_of_parts_are_kept(phone, schema):
    assert "Eli,1,3.90" in phone.get("/stats/kitty.csv").text
    session = known(schema)["parts"]
    assert phone.stored(session)["entries"][0]["counts"][0] == [2, 0, 0, 0, 85, 0, 0]
    for _ in range(3):
        phone.undo(session)
    assert phone.stored(session)["entries"][0]["counts"][0] == [2, 0, 0, 0, 0, 85, 0]


@pytest.mark.parametrize("schema", ["schema-8"])
def test_a_tournament_keeps_its_ranking_and_its_guests(phone, schema):
    stored, guest = known(schema), ClientPhone(phone.client.application)
    assert phone.get(f"{stored['tournament']}/ranking.csv").text == stored["ranking"]
    guest.client.set_cookie(*stored["spectator"])
    assert "Winter cup" in guest.get(f"{stored['tournament']}/ranking").text
    table, link = stored["closed"]
    assert guest.opening(link).get(f"{table}/entries/0").status == 403


@pytest.mark.parametrize("schema", ["schema-9"])
def test_groups_of_one_name_stay_apart_and_a_deleted_number_stays_unused(phone, schema, settings):
    stored = known(schema)
    for link, session in stored["signed_up"].items():
        assert phone.get(session).status == 404
        assert "only key" in phone.opening(link).get("/group").text
        assert phone.get(session).status == 200
    command(settings.data_dir, "groups", "add", "Pub")
    newest = command(settings.data_dir, "groups", "list", "--by", "number").stdout.splitlines()[-1]
    assert int(newest.split()[0]) > stored["deleted"]


def test_the_export_of_schema_3_is_imported_whole(tmp_path):
    file = FIXTURES / "schema-3/sessions.json"
    assert command(tmp_path, "import", file).exit_code == 0
    old = json.loads(file.read_bytes())
    assert kept_of(old, exported(tmp_path)) == old
