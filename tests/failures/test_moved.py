"""The SQLite file is moved, deleted or replaced while serving."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import event

from scorekeeper.storage import Unavailable, groups
from tests.support.files import command, exported
from tests.support.history import edit_details
from tests.support.releases import FIXTURES
from tests.support.rounds import new_session, numbers_saved, round_form

pytestmark = pytest.mark.slow

SCHEMA_1 = FIXTURES / "schema-1/scorekeeper.db"


@pytest.fixture
def app(new_app, settings):
    """One of its own, since an app remembers which file it had open."""
    return new_app(settings)


@pytest.fixture
def live(database):
    return database.file


@pytest.fixture
def session(phone):
    """Its one round is in the log alone."""
    session = new_session(phone)
    assert phone.post(round_form(phone, session, 7)).status == 303
    return session


@pytest.fixture
def backup(session, phone, live, tmp_path):
    """It has the round of 7, and the live database one of 8 as well."""
    assert command(live.parent, "backup", tmp_path / "backup.db").exit_code == 0
    assert phone.post(round_form(phone, session, 8)).status == 303
    return tmp_path / "backup.db"


def after_a_crash(live):
    """The numbers that a start on a copy of the folder finds."""
    copy = shutil.copytree(live.parent, live.parent.with_name("crashed"))
    assert command(copy, "verify").exit_code == 0
    return [entry["scores"][0] for entry in exported(copy)["sessions"][0]["entries"]]


@pytest.mark.parametrize("what", ["folder", "file"])
def test_a_save_is_refused_until_the_database_is_moved_back(phone, session, live, tmp_path, what):
    form, moved = round_form(phone, session, 8), live if what == "file" else live.parent
    moved.rename(tmp_path / "away")
    refused = phone.post(form)
    assert (refused.status, phone.get("/healthz").status, moved.exists()) == (503, 503, False)
    assert refused.form().fields == form.fields
    (tmp_path / "away").rename(moved)
    assert (phone.get("/healthz").status, phone.post(form).status) == (200, 303)
    assert after_a_crash(live) == [7, 8]


@pytest.mark.parametrize("noticed", [True, False])
@pytest.mark.parametrize("what", ["folder", "file"])
def test_a_restore_takes_the_place_of_what_was_deleted(phone, session, live, backup, what, noticed):
    live.unlink() if what == "file" else shutil.rmtree(live.parent)
    if noticed:
        assert phone.get("/healthz").status == 503
    assert command(live.parent, "restore", backup).exit_code == 0
    assert phone.post(round_form(phone, session, 9)).status == 303
    assert after_a_crash(live) == [7, 9]


def test_what_a_deleted_file_held_is_rescued(phone, session, live, caplog):
    live.unlink()
    assert [phone.get("/healthz").status for _ in range(2)] == [503, 503]
    (rescued,) = live.parent.glob("*-rescued-*")
    assert str(rescued) in caplog.text
    assert command(live.parent, "restore", rescued).exit_code == 0
    assert numbers_saved(phone, session) == [7]


def test_a_file_moved_into_its_place_is_not_mixed_with_the_old_log(phone, session, live, backup):
    backup.replace(live)
    assert phone.post(round_form(phone, session, 9)).status == 303
    assert after_a_crash(live) == [7, 9]


def test_a_form_from_the_replaced_file_stays_out_of_date_after_a_new_title(
    phone, session, live, backup
):
    form = round_form(phone, session, 9)
    backup.replace(live)
    edit_details(phone, session, title="Final")
    assert phone.post(form).status == 409


def test_nor_if_the_server_stops_first(database, live, backup):
    backup.replace(live)
    database.close()
    assert after_a_crash(live) == [7]


def test_an_older_file_moved_into_its_place_is_migrated(phone, live, tmp_path):
    shutil.copy(SCHEMA_1, tmp_path / "old.db").replace(live)
    assert phone.get("/healthz").status == 200
    with closing(sqlite3.connect(live)) as connection:
        assert connection.execute("SELECT count(sheet_revision) FROM session").fetchone()[0] > 0


@pytest.mark.parametrize("content", [b"", b"junk" * 2000])
def test_what_is_no_database_is_not_taken_for_one(phone, session, live, tmp_path, content):
    live.rename(tmp_path / "away")
    live.write_bytes(content)
    assert [phone.get("/healthz").status for _ in range(2)] == [503, 503]
    assert live.read_bytes() == content
    (tmp_path / "away").replace(live)
    assert numbers_saved(phone, session) == [7]


@pytest.mark.parametrize("suffix", ["-wal", "-shm"])
def test_a_deleted_log_loses_nothing(phone, session, live, suffix):
    Path(f"{live}{suffix}").unlink()
    assert phone.post(round_form(phone, session, 8)).status == 303
    assert after_a_crash(live) == [7, 8]


@pytest.mark.parametrize(("moment", "groups_kept"), [("begin", 1), ("commit", 2)])
def test_a_move_in_the_middle_of_a_write_is_noticed(database, live, tmp_path, moment, groups_kept):
    event.listen(database.engine, moment, lambda _: live.rename(tmp_path / "away"), once=True)
    with pytest.raises(Unavailable, match="moved or deleted"), database.writing() as db:
        groups.add(db, "Club")
    (tmp_path / "away").rename(live)
    with database.reading() as db:
        assert len(groups.every(db)) == groups_kept


def test_a_start_leaves_a_log_without_its_database_alone(session, live, tmp_path):
    live.rename(tmp_path / "away")
    assert "is missing. Move it back" in command(live.parent, "groups", "list").stderr
    (tmp_path / "away").rename(live)
    assert after_a_crash(live) == [7]


def test_a_start_says_when_it_replaces_a_missing_database(database, live, caplog):
    database.close()
    live.unlink()
    assert command(live.parent, "groups", "list").exit_code == 0
    assert "a new, empty one was made" in caplog.text


def test_a_commit_waits_for_the_drive_on_macos_too(database):
    with database.writing() as db:
        ask = db.connection().exec_driver_sql
        assert [ask(f"PRAGMA {name}").scalar() for name in ("synchronous", "fullfsync")] == [2, 1]


def test_two_processes_follow_a_restore_of_their_deleted_database(new_server, tmp_path):
    folder, backup = tmp_path / "data", tmp_path / "backup.db"
    with new_server(folder) as one, new_server(folder) as other:
        phone = one.member()
        session = new_session(phone)
        assert command(folder, "backup", backup).exit_code == 0
        form = round_form(phone, session, 1)
        (folder / "scorekeeper.db").unlink()
        assert phone.post(form).status == 503
        assert command(folder, "restore", backup).exit_code == 0
        for number, server in enumerate((one, other, one), start=2):
            phone.origin = server.origin
            assert phone.post(round_form(phone, session, number)).status == 303
    with one:
        assert numbers_saved(phone, session) == [2, 3, 4]
