import random
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import pytest

from scorekeeper.settings import Settings
from scorekeeper.storage.startup import open_database
from tests.support.forks import run_forked
from tests.support.rounds import new_session, numbers_saved, round_form

PAGE = 4096


def junk(size):
    return random.Random(5).randbytes(size)


DAMAGE = {
    "junk": lambda sound, at: junk(len(sound)),
    "truncated": lambda sound, at: sound[: len(sound) // 2],
    "one byte left": lambda sound, at: sound[:1],
    "inner page": lambda sound, at: sound[:at] + junk(PAGE) + sound[at + PAGE :],
    "schema": lambda sound, at: sound.replace(b"CREATE TABLE edit", b"CREATE \xff\xfeBLE edit"),
    "emptied": lambda sound, at: b"",
}
# An empty file with no log is what a first start makes.
CASES = [(how, log) for how in DAMAGE for log in (False, True) if log or how != "emptied"]


def contents(folder):
    """Without SQLite's index of the log, and an empty log, which any reader may make."""
    found = {file.name: file.read_bytes() for file in folder.iterdir()}
    return {name: data for name, data in found.items() if data and not name.endswith("-shm")}


@pytest.mark.slow
@pytest.mark.parametrize(("how", "with_log"), CASES)
def test_a_damaged_database_stops_the_start_and_is_left_as_it_is(tmp_path, how, with_log):
    sound, damaged = tmp_path / "sound", tmp_path / "damaged"
    open_database(Settings(sound)).close()
    with closing(sqlite3.connect(sound / "scorekeeper.db", isolation_level=None)) as writer:
        (page,) = writer.execute("SELECT rootpage FROM sqlite_master WHERE name='edit'").fetchone()
        if with_log:
            writer.execute("UPDATE player_group SET name = 'Club'")
        shutil.copytree(sound, damaged)  # as a crash would leave it
    file = damaged / "scorekeeper.db"
    file.write_bytes(DAMAGE[how](file.read_bytes(), (page - 1) * PAGE))
    before = contents(damaged)
    assert ("scorekeeper.db-wal" in before) == with_log

    result = run_forked("--host", "127.0.0.1", "--port", 0, "--data-dir", damaged)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert result.stderr.startswith(f"Error: The database {file} is damaged")
    assert contents(damaged) == before


def test_a_first_start_that_was_killed_half_way_does_not_stop_the_next(new_server, tmp_path):
    (first := tmp_path / "first").mkdir()
    with closing(sqlite3.connect(first / "scorekeeper.db", isolation_level=None)) as writer:
        writer.execute("PRAGMA cache_size = 1")  # so that pages reach the file before the commit
        writer.execute("BEGIN")
        writer.execute("CREATE TABLE half AS SELECT zeroblob(200000)")
        shutil.copytree(first, tmp_path / "killed")
    assert set(contents(tmp_path / "killed")) == {"scorekeeper.db", "scorekeeper.db-journal"}
    with new_server(tmp_path / "killed") as server:
        assert server.member().get("/").status == 200


@pytest.fixture(params=["sqlite", "postgresql"])
def unmigrated_url(request):
    if request.param == "sqlite":
        yield None
    else:
        with request.getfixturevalue("postgres").new_database(options="") as url:
            yield url


def test_two_first_starts_at_once_share_one_group_and_one_secret(
    new_server, tmp_path, unmigrated_url
):
    servers = [new_server(tmp_path / "new", database_url=unmigrated_url) for _ in range(2)]
    with ExitStack() as running, ThreadPoolExecutor(2) as pool:
        one, other = pool.map(running.enter_context, servers)
        assert one.group_link == other.group_link
        phone = one.member()
        session = new_session(phone)
        form = round_form(phone, session, 7)
        phone.origin = other.origin
        assert phone.post(form).status == 303
        assert numbers_saved(one.member(), session) == [7]
