"""What a release has stored opens, whole, in every later one. See fixtures/README.md."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from scorekeeper.games import all_games
from scorekeeper.storage import access
from tests.support.files import command, exported
from tests.support.history import rename_from_a_page_left_open
from tests.support.phones import ClientPhone, per_seat
from tests.support.releases import FIXTURES, install, kept_of, known, totals
from tests.support.servers import run

pytestmark = pytest.mark.slow

DATABASE = FIXTURES / "schema-1/scorekeeper.db"
KNOWN = known("schema-1")
FILE = FIXTURES / "format-1/sessions.json"


def assert_exports_the_file(data_dir, *flags):
    old, new = json.loads(FILE.read_bytes()), exported(data_dir, *flags)
    del old["format"]
    assert kept_of(old, new) == old


@pytest.fixture
def app(new_app, settings):
    install("schema-1", settings)
    return new_app(settings)


@pytest.fixture
def phone(app):
    return ClientPhone(app).opening(KNOWN["groups"]["Friends"])


def test_every_game_is_there_finished_and_under_way():
    games = [session["game"] for session in json.loads(FILE.read_bytes())["sessions"]]
    standings = map(json.loads, FILE.with_name("standings.jsonl").read_text().splitlines())
    found = {(game, line["finished"]) for game, line in zip(games, standings, strict=True)}
    assert len(found) == 2 * 8
    assert set(games) <= set(all_games())


def test_schema_1_shows_every_session_with_its_totals(phone):
    assert {session: totals(phone, session) for session in KNOWN["totals"]} == KNOWN["totals"]
    for path in (*KNOWN["totals"], "/", "/history", "/stats"):
        assert phone.get(path).status == 200


def test_schema_1_verifies_and_exports_what_it_did(app, settings):
    assert command(settings.data_dir, "verify").output == "21 sessions checked, 0 off.\n"
    assert_exports_the_file(settings.data_dir)


def test_schema_1_keeps_its_corrections_and_its_redo_and_takes_more_rounds(phone):
    session = KNOWN["mended"]
    page = phone.get(session)
    assert "Corrected. It was:" in page.text
    assert "Inserted later." in page.text
    phone.post(page.form("[data-action=redo]"))
    phone.record(session, "round", per_seat("scores", [1, None, 2, 3]))
    assert totals(phone, session) == "total,118,10,235,309,"


def test_a_damaged_correction_does_not_stop_the_upgrade(settings):
    install("schema-1", settings)
    with closing(sqlite3.connect(settings.data_dir / "scorekeeper.db")) as db, db:
        db.execute("UPDATE edit SET data = '{' WHERE action = 'insert'")
    assert "21 sessions checked, 1 off" in command(settings.data_dir, "verify").output


def test_schema_1_keeps_its_links_and_its_groups_apart(new_phone):
    shared = KNOWN["shared"]
    scorer, watcher = (new_phone().opening(shared[link]) for link in ("score", "watch"))
    club = new_phone().opening(KNOWN["groups"]["Club"])
    share_page = f"{shared['rematch']}/share"
    assert [phone.get(share_page).status for phone in (scorer, watcher, club)] == [200, 403, 404]
    assert totals(club, KNOWN["club_session"]) == "total,3,4,"


def test_schema_1_knows_the_series_of_a_rematch(phone):
    assert phone.get(f"{KNOWN['shared']['rematch']}/result").html.select("#series")


def test_schema_1_still_admits_the_phones_that_it_knew(database):
    rematch = KNOWN["shared"]["rematch"].removeprefix("/s/")
    with database.reading() as db:
        for role, phone_id in KNOWN["phones"].items():
            _row, found = access.session_for(db, access.Visitor(phone_id), rematch)
            assert found is access.Role[role]


def test_schema_1_uses_no_players_id_again(phone):
    answer = rename_from_a_page_left_open(phone)
    assert (answer.status, "merged or deleted" in answer.alerts[0]) == (404, True)
    assert "Mistaken" not in phone.get("/players").text


def test_schema_1_replaces_a_link_in_the_whole_chain(phone, new_phone):
    shared = KNOWN["shared"]
    scorer = new_phone().opening(shared["score"])
    phone.post(phone.get(f"{shared['rematch']}/share").form("[action$=score]"))
    assert {scorer.get(shared[key]).status for key in ("session", "rematch", "score")} == {404}


def test_schema_1_can_be_restored_as_a_backup(tmp_path):
    backup = shutil.copy(DATABASE, tmp_path / "backup.db")
    assert command(tmp_path / "data", "restore", backup).exit_code == 0
    assert_exports_the_file(tmp_path / "data")


def test_format_1_scores_as_it_did():
    expected = FILE.with_name("standings.jsonl").read_text()
    old, new = (
        list(map(json.loads, text.splitlines())) for text in (expected, run("score", FILE).stdout)
    )
    assert kept_of(old, new) == old


@pytest.mark.both_databases
def test_format_1_is_imported_whole(tmp_path, database_url):
    flags = ("--database-url", database_url or "")
    assert command(tmp_path / "data", "import", FILE, *flags).exit_code == 0
    assert_exports_the_file(tmp_path / "data", *flags)
