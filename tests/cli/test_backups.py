import sqlite3
import stat
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from tests.support.files import command, exported, file_of, importing, plain
from tests.support.forks import run_forked
from tests.support.rounds import new_session, numbers_saved, round_form
from tests.support.servers import link_in

pytestmark = pytest.mark.slow


def sql(file, script):
    with closing(sqlite3.connect(file)) as connection:
        connection.executescript(script)


def overwrite(file, at):
    with file.open("r+b") as stream:
        stream.seek(at)
        stream.write(b"junk" * 1024)


def ids(folder):
    return [session["id"] for session in exported(folder)["sessions"]]


def kept_copy(result):
    return Path(result.stdout.split("is kept as ")[1].split(".\n")[0])


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "data"


@pytest.fixture
def backup(folder, tmp_path):
    """It has the session "old", and the live database has "new" as well."""
    file = tmp_path / "backup.db"
    importing(folder, file_of(plain(id="old")))
    assert command(folder, "backup", file).exit_code == 0
    importing(folder, file_of(plain(id="new")))
    return file


def test_a_backup_taken_while_phones_save_is_restored_and_verified(server, tmp_path):
    file, phones = tmp_path / "backup.db", [server.member() for _ in range(3)]
    saved = {new_session(phone): [] for phone in phones}
    stop, under_way = threading.Event(), threading.Barrier(4, timeout=60)

    def keep_saving(phone, session):
        for number in range(2000):
            assert phone.post(round_form(phone, session, number)).status == 303
            saved[session].append(number)
            if number == 2:
                under_way.wait()
            if stop.is_set():
                return

    with ThreadPoolExecutor() as pool:
        results = pool.map(keep_saving, phones, saved)
        under_way.wait()
        before = {session: len(numbers) for session, numbers in saved.items()}
        backed_up = run_forked("backup", file, "--data-dir", server.data_dir)
        stop.set()
        list(results)
    assert backed_up.returncode == 0
    for phone, session in zip(phones, saved, strict=True):
        assert phone.post(round_form(phone, session, -1)).status == 303

    assert command(server.data_dir, "restore", file).exit_code == 0
    assert command(server.data_dir, "verify").stdout == "3 sessions checked, 0 off.\n"
    for session, numbers in saved.items():
        restored = numbers_saved(phones[0], session)
        assert before[session] <= len(restored)
        assert restored == numbers[: len(restored)]


def test_after_a_restore_old_forms_conflict_and_the_new_link_works(server, tmp_path):
    phone, file = server.member(), tmp_path / "backup.db"
    session = new_session(phone)
    forms = [round_form(phone, session, 1)]
    command(server.data_dir, "backup", file)
    assert phone.post(round_form(phone, session, 2)).status == 303
    forms.append(round_form(phone, session, 3))
    link = link_in(command(server.data_dir, "groups", "rotate", "Friends"))

    assert "shut out stay out" in command(server.data_dir, "restore", file).stdout
    assert [phone.get(path).status for path in (server.group_link, session)] == [404, 404]
    phone.opening(link)
    assert [phone.post(form).status for form in forms] == [409, 409]
    assert phone.post(round_form(phone, session, 4)).status == 303
    assert numbers_saved(phone, session) == [4]


def test_a_restore_can_be_taken_back_with_the_copy_that_it_keeps(folder, backup):
    kept = kept_copy(command(folder, "restore", backup))
    assert ids(folder) == ["old"]
    assert {stat.S_IMODE(file.stat().st_mode) for file in (backup, kept)} == {0o600}
    command(folder, "restore", kept)
    assert ids(folder) == ["old", "new"]


def test_a_backup_can_be_restored_into_a_new_folder(backup, tmp_path):
    assert command(tmp_path / "new" / "data", "restore", backup).exit_code == 0
    assert ids(tmp_path / "new" / "data") == ["old"]


def test_a_backup_with_another_page_size_is_restored(folder, backup):
    sql(backup, "PRAGMA page_size = 8192; VACUUM")
    command(folder, "restore", backup)
    assert ids(folder) == ["old"]


def first_page_of_sessions(file):
    with closing(sqlite3.connect(file)) as connection:
        root = connection.execute("SELECT rootpage FROM sqlite_master WHERE name = 'session'")
        return 4096 * (root.fetchone()[0] - 1)


SPOILED = {
    "empty": lambda file: file.write_bytes(b""),
    "text": lambda file: file.write_bytes(file_of(plain())),
    "foreign": lambda file: (file.unlink(), sql(file, "CREATE TABLE recipe (name)")),
    "cut short": lambda file: file.write_bytes(file.read_bytes()[:30_000]),
    "bad header": lambda file: overwrite(file, 0),
    "bad page": lambda file: overwrite(file, first_page_of_sessions(file)),
}
UNFIT = {
    "newer": lambda file: sql(file, "UPDATE alembic_version SET version_num = '99'"),
    "table missing": lambda file: sql(file, "DROP TABLE feat"),
    "rows missing": lambda file: sql(file, "DELETE FROM player"),
}


@pytest.mark.parametrize("how", SPOILED | UNFIT)
def test_what_is_no_sound_backup_changes_nothing(folder, backup, how):
    (SPOILED | UNFIT)[how](backup)
    result = command(folder, "restore", backup)
    assert result.exit_code == 1
    assert result.stderr.startswith(f"Error: Nothing was restored from {backup}: ")
    assert result.stderr.count("\n") == 1
    assert ids(folder) == ["old", "new"]
    assert not list(folder.glob("*replaced*"))


@pytest.mark.parametrize("how", ["text", "cut short", "bad header", "bad page"])
def test_a_damaged_database_is_not_backed_up_but_is_kept_by_a_restore(backup, tmp_path, how):
    (folder := tmp_path / "damaged").mkdir()
    (live := folder / "scorekeeper.db").write_bytes(sound := backup.read_bytes())
    sql(live, "PRAGMA journal_mode = WAL")
    SPOILED[how](live)
    damaged = live.read_bytes()
    assert command(folder, "backup", backup).exit_code == 1
    assert backup.read_bytes() == sound
    assert kept_copy(command(folder, "restore", backup)).read_bytes() == damaged
    assert ids(folder) == ["old"]


def test_a_locked_database_is_left_as_it_is(folder, backup, monkeypatch):
    monkeypatch.setattr("scorekeeper.storage.backups.LOCK_TIMEOUT_SECONDS", 0)
    with closing(sqlite3.connect(folder / "scorekeeper.db")) as other:
        other.execute("BEGIN IMMEDIATE")
        assert "is locked" in command(folder, "restore", backup).stderr
    assert ids(folder) == ["old", "new"]


@pytest.mark.parametrize("name", ["backup", "export", "restore"])
def test_the_live_database_is_no_file_to_name(folder, backup, tmp_path, name):
    (link := tmp_path / "link").symlink_to(folder / "scorekeeper.db")
    for file in (folder / "scorekeeper.db", link):
        assert "part of the live database" in command(folder, name, file).stderr
    assert ids(folder) == ["old", "new"]


@pytest.mark.parametrize("words", ["backup out", "export out", "groups rotate Friends"])
def test_a_mistyped_folder_is_not_made(tmp_path, monkeypatch, words):
    monkeypatch.chdir(tmp_path)
    assert "There is no database" in command(tmp_path / "typo", *words.split()).stderr
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("name", ["backup", "restore"])
def test_postgresql_gets_one_line(folder, tmp_path, name):
    url = f"postgresql:///scores?host={tmp_path}"
    result = command(folder, name, tmp_path / "file", "--database-url", url)
    assert result.exit_code == 1
    assert result.stderr.startswith("Error: This command is for SQLite. With PostgreSQL, use pg_")
