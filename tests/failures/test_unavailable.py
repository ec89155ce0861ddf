"""SQLite's own errors, provoked from outside the server."""

import os
import resource
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import closing, contextmanager
from itertools import islice

import pytest

from scorekeeper.server import THREADS
from scorekeeper.storage.database import MAX_WRITERS
from tests.support.phones import Form
from tests.support.rounds import new_session, numbers_saved, round_form
from tests.support.servers import COMMAND, Server, require

NOT_SAVED = "This was not saved: the database is busy, full or read-only. Try again."


@contextmanager
def locked(server):
    with closing(sqlite3.connect(server.data_dir / "scorekeeper.db")) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        yield


@contextmanager
def disk_full(server, room):
    """The server can write to no file beyond its first `room` bytes."""
    require(hasattr(resource, "prlimit"), "Filling the disk of one process needs Linux.")
    before = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (room, before[1]))
    yield
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, before)


@pytest.fixture
def _log_only_grows(server):
    """While someone reads, no checkpoint lets SQLite use the log's room again."""
    with closing(sqlite3.connect(server.data_dir / "scorekeeper.db")) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM session")
        yield


def bound_by_file_modes():
    if os.geteuid() != 0:
        return COMMAND
    setpriv = require(shutil.which("setpriv"), "As root, this needs setpriv, from util-linux.")
    return (setpriv, "--bounding-set=-dac_override", "--inh-caps=-dac_override", *COMMAND)


def set_modes(server, mode):
    for file in server.data_dir.glob("scorekeeper.db*"):
        file.chmod(mode)


def kept_by(answer, form):
    """The form on a 503, which must be the one that was sent."""
    assert (answer.status, answer.alerts) == (503, [NOT_SAVED])
    kept = answer.form()
    for name in ("scores-0", "scores-1", "key", "revision"):
        assert kept.fields[name] == form.fields[name]
    return Form(kept.action or form.action, kept.fields)


def test_saves_that_wait_for_a_locked_database_hold_up_no_page_and_can_be_sent_again(server):
    phone = server.member()
    sessions = [new_session(phone) for _ in range(THREADS + 4)]
    forms = [round_form(phone, session, 7) for session in sessions]
    session, form = sessions[0], forms[0]
    with ThreadPoolExecutor(len(forms)) as pool, locked(server):
        saves = [pool.submit(phone.post, form) for form in forms]
        turned_away = list(islice(as_completed(saves), len(saves) - MAX_WRITERS))
        assert phone.get(f"{session}/live?v={form.fields['revision']}").status == 204
        assert phone.get(session).status == 200
        assert phone.post(Form(f"{form.action}?preview", form.fields)).status == 200
        assert {save for save in saves if save.done()} == set(turned_away)
        answers = [save.result() for save in saves]
    assert server.output.count("database is locked") == MAX_WRITERS
    for session, form, answer in zip(sessions, forms, answers, strict=True):
        assert numbers_saved(phone, session) == []
        assert phone.post(kept_by(answer, form)).status == 303
        assert numbers_saved(phone, session) == [7]


def test_a_burst_of_saves_is_not_turned_away_once_the_database_is_free_again(server):
    phone = server.member()
    forms = [round_form(phone, new_session(phone), 7) for _ in range(2 * THREADS)]
    with ThreadPoolExecutor(len(forms)) as pool:
        with locked(server):
            saves = [pool.submit(phone.post, form) for form in forms[: MAX_WRITERS + 1]]
            assert next(as_completed(saves)).result().status == 503
        assert [save.result().status for save in saves].count(303) == MAX_WRITERS
        assert {answer.status for answer in pool.map(phone.post, forms)} == {303}


def test_a_read_only_database_refuses_a_save_until_it_can_be_written(tmp_path):
    with Server(tmp_path, command=bound_by_file_modes()) as server:
        phone = server.member()
        session = new_session(phone)
        form = round_form(phone, session, 7)
        server.kill()  # modes bind only a process that has yet to open the file
        set_modes(server, 0o400)
        server.start()
        kept = kept_by(phone.post(form), form)
        assert "readonly database" in server.output
        assert numbers_saved(phone, session) == []
        set_modes(server, 0o600)
        assert phone.post(kept).status == 303
        assert numbers_saved(phone, session) == [7]


@pytest.mark.usefixtures("_log_only_grows")
def test_a_full_disk_refuses_a_save_until_there_is_room(server):
    phone = server.member()
    session = new_session(phone)
    form = round_form(phone, session, 7)
    setup = phone.get("/new/plain").form().filled({"players": ["Cy", "Di"]})
    within_the_next_page = (server.data_dir / "scorekeeper.db-wal").stat().st_size + 2000
    with disk_full(server, room=within_the_next_page):
        kept = kept_by(phone.post(form), form)
        kept = kept_by(phone.post(kept), form)
        not_started = phone.post(setup)
        assert (not_started.status, not_started.alerts) == (503, [NOT_SAVED])
        assert numbers_saved(phone, session) == []
    assert "disk I/O error" in server.output
    assert phone.post(kept).status == 303
    started = phone.post(Form(setup.action, not_started.form().fields))
    assert phone.stored(started.location)["players"] == ["Cy", "Di"]
    server.kill()
    server.start()
    assert numbers_saved(phone, session) == [7]


def test_the_sheet_can_be_read_on_a_disk_without_one_free_byte(server):
    phone = server.member()
    session = new_session(phone)
    form = round_form(phone, session, 7)
    with disk_full(server, room=0):
        kept_by(phone.post(form), form)
        assert phone.get(session).status == 200
