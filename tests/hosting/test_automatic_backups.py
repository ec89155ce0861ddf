"""What is kept with nobody thinking of it: saves in the file, daily backups, one for an upgrade."""

import datetime as dt
import errno
import os
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest

from scorekeeper.storage import backups, daily_backups, groups, schema, upkeep
from scorekeeper.storage.startup import open_database
from tests.support.copies import sessions_in_copy
from tests.support.files import command, exported, file_of, importing, plain
from tests.support.history import empty_the_bin, move_to_bin
from tests.support.releases import install
from tests.support.rounds import new_session, numbers_saved, round_form
from tests.support.servers import wait_until

pytestmark = pytest.mark.slow


@pytest.fixture
def app(new_app, settings):
    return new_app(settings)


@pytest.fixture
def live(database):
    return database.file


@pytest.fixture
def serving(database, monkeypatch):
    for name in ("CHECKPOINT_SECONDS", "CHECKPOINT_RETRY_SECONDS", "BACKUP_SECONDS"):
        monkeypatch.setattr(upkeep, name, 0.02)
    yield (running := upkeep.Upkeep(database))
    running.stop()


def day(number):
    return dt.date(2026, 3, number)


def days_kept(live):
    return sorted(int(file.stem[-2:]) for file in live.parent.glob("*-daily-*"))


def change_and_back_up(database, days):
    for number in days:
        with database.writing() as db:
            groups.add(db, f"Club {number}")
        daily_backups.make(database.file, day(number))


def no_room(*_arguments):
    raise OSError(errno.ENOSPC, "No space left on device")


def test_a_copy_of_the_file_soon_has_a_save_while_others_go_on(serving, phone, live):
    serving.start()
    session = new_session(phone)

    def save_and_look():
        assert phone.post(round_form(phone, session, 7)).status == 303
        return sessions_in_copy(live.parent) == 1

    wait_until(save_and_look)


def test_the_log_is_emptied_once_nobody_saves(database, phone, live):
    new_session(phone)
    os.utime(log := Path(f"{live}-wal"), (0, 0))
    assert database.checkpoint()
    assert (log.stat().st_size, sessions_in_copy(live.parent)) == (0, 1)


def test_a_reader_puts_a_checkpoint_off_and_holds_up_no_save(database, phone, live):
    with database.reading() as db:
        groups.every(db)
        new_session(phone)
        assert not database.checkpoint()
        new_session(phone)
    assert database.checkpoint()
    assert sessions_in_copy(live.parent) == 2


def test_a_command_leaves_what_it_saved_in_the_file(live, phone):
    importing(live.parent, file_of(plain()))
    assert sessions_in_copy(live.parent) == 1


def test_serve_makes_a_daily_backup_that_can_be_restored(new_server, tmp_path):
    importing(folder := tmp_path / "data", file_of(plain(id="kept")))
    with new_server(folder):
        wait_until(lambda: list(folder.glob("*-daily-*")))
        importing(folder, file_of(plain(id="later")))
        assert command(folder, "restore", *folder.glob("*-daily-*")).exit_code == 0
    assert [session["id"] for session in exported(folder)["sessions"]] == ["kept"]


def test_the_days_backup_is_not_renewed_at_the_cost_of_a_session(phone, live):
    new_session(phone)
    assert daily_backups.make(live, day(1))
    session = new_session(phone)
    assert daily_backups.make(live, day(1))
    move_to_bin(phone, session)
    empty_the_bin(phone)
    assert not daily_backups.make(live, day(1))
    assert daily_backups.make(live, day(2))
    assert command(live.parent, "restore", *live.parent.glob("*-daily-*-01.db")).exit_code == 0
    assert len(exported(live.parent)["sessions"]) == 2


def test_the_last_seven_days_are_kept(database, phone, live):
    new_session(phone)
    change_and_back_up(database, range(1, 10))
    assert days_kept(live) == [3, 4, 5, 6, 7, 8, 9]


def test_the_days_backup_has_the_evening_once_the_server_stops(serving, phone, live):
    new_session(phone)
    serving.start()
    wait_until(lambda: days_kept(live))
    new_session(phone)
    serving.stop()
    with closing(sqlite3.connect(max(live.parent.glob("*-daily-*")))) as backup:
        assert backup.execute("SELECT count(*) FROM session").fetchone() == (2,)


def test_a_copy_that_someone_has_put_by_is_never_deleted(database, phone, live):
    new_session(phone)
    change_and_back_up(database, [1])
    (first,) = live.parent.glob("*-daily-*")
    put_by = shutil.copy(first, first.with_stem(f"{first.stem} copy"))
    change_and_back_up(database, range(2, 10))
    assert (first.exists(), put_by.exists()) == (False, True)


def test_an_idle_day_adds_no_backup(database, phone, live, settings):
    new_session(phone)
    change_and_back_up(database, [1])
    database.close()
    open_database(settings).close()
    daily_backups.make(live, day(2))
    assert days_kept(live) == [1]


def test_a_database_started_afresh_pushes_out_none_of_the_lost_ones(
    database, phone, live, settings
):
    new_session(phone)
    change_and_back_up(database, [1, 2])
    database.close()
    live.unlink()
    with closing(open_database(settings)) as fresh:
        change_and_back_up(fresh, [3])
        importing(live.parent, file_of(plain()))
        assert not daily_backups.make(live, day(2))
        change_and_back_up(fresh, range(11, 19))
    assert days_kept(live) == [1, 2, *range(12, 19)]


def test_a_backup_that_is_not_sound_pushes_out_none(database, phone, live):
    new_session(phone)
    change_and_back_up(database, range(1, 8))
    with closing(sqlite3.connect(live)) as connection, connection:
        connection.execute("DELETE FROM player")
    with pytest.raises(backups.InvalidBackup):
        daily_backups.make(live, day(8))
    assert days_kept(live) == [1, 2, 3, 4, 5, 6, 7]


def test_a_nearly_full_disk_is_left_to_the_saves(serving, phone, live, monkeypatch, caplog):
    monkeypatch.setattr(daily_backups, "disk_usage", lambda _: SimpleNamespace(free=100_000))
    session = new_session(phone)
    serving.start()
    wait_until(lambda: "too little room for saves" in caplog.text)
    assert phone.post(round_form(phone, session, 7)).status == 303
    assert (numbers_saved(phone, session), days_kept(live)) == ([7], [])


def test_several_at_once_make_one_sound_backup(phone, live):
    new_session(phone)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(daily_backups.make, [live] * 4, [day(1)] * 4))
    (made,) = {*live.parent.glob("*-daily-*"), *live.parent.glob(".draft-*")}
    backups.check_backup(made)


def test_an_upgrade_keeps_the_older_database_and_a_first_start_nothing(settings, tmp_path):
    install("schema-4", settings)
    for folder in (settings.data_dir, settings.data_dir, tmp_path / "new"):
        assert command(folder, "groups", "list").exit_code == 0
    (kept,) = tmp_path.glob("*/scorekeeper-*")
    with backups.connect(kept) as connection:
        assert backups.schema_of(connection) == "4"
    assert command(tmp_path / "new", "restore", kept).exit_code == 0
    assert exported(tmp_path / "new") == exported(settings.data_dir)


@pytest.mark.parametrize(("module", "step"), [(backups, "copy_database"), (schema, "_upgrade")])
def test_an_upgrade_and_its_backup_are_both_made_or_neither(settings, monkeypatch, module, step):
    install("schema-4", settings)
    monkeypatch.setattr(module, step, no_room)
    assert "No space left" in command(settings.data_dir, "groups", "list").stderr
    with backups.connect(settings.data_dir / "scorekeeper.db") as connection:
        assert backups.schema_of(connection) == "4"
    assert not list(settings.data_dir.glob("scorekeeper-*"))


def test_the_pocket_edition_keeps_no_backup_of_an_upgrade(settings):
    install("schema-4", settings)
    open_database(replace(settings, pocket=True)).close()
    assert not list(settings.data_dir.glob("scorekeeper-*"))
