"""`scorekeeper.wsgi:app`, under Flask's command and under gunicorn."""

import os
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

from tests.support.copies import sessions_in_copy
from tests.support.files import command
from tests.support.phones import HttpPhone
from tests.support.rounds import Scorer, new_session, numbers_saved, round_form
from tests.support.servers import link_in, run, wait_until

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def _environment(monkeypatch, settings):
    monkeypatch.setenv("SCOREKEEPER_DATA_DIR", str(settings.data_dir))
    monkeypatch.setenv("SCOREKEEPER_DATABASE_URL", settings.database_url or "")


def after_import(expression, **variables):
    script = f"from scorekeeper.wsgi import app; print({expression})"
    return run("-c", script, command=[sys.executable], env=os.environ | variables)


@contextmanager
def gunicorn(*flags):
    """Yields its origin. Requests wait in the socket's backlog until a worker is up."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        origin = f"http://127.0.0.1:{listener.getsockname()[1]}"
        arguments = ["--workers", "2", "--threads", "16", "--no-control-socket", *flags]
        arguments += ["--bind", f"fd://{listener.fileno()}", "scorekeeper.wsgi:app"]
        process = subprocess.Popen(
            [sys.executable, "-m", "gunicorn", *arguments],
            pass_fds=[listener.fileno()],
            stderr=subprocess.PIPE,
            text=True,
        )
    try:
        yield origin
    finally:
        process.terminate()
        print(log := process.communicate(timeout=60)[1])
    assert process.returncode == 0
    assert "Traceback" not in log


@pytest.mark.parametrize(
    ("database_url", "flags"),
    [("sqlite", []), ("postgresql", ["--preload"])],
    ids=["plain", "preload"],
    indirect=["database_url"],
)
def test_two_gunicorn_workers_lose_no_round_and_double_none(settings, flags):
    with gunicorn(*flags) as origin:
        assert HttpPhone(origin).get("/").status == 403
        link = link_in(command(settings.data_dir, "groups", "list"))
        phone, *others = (HttpPhone(origin).opening(link) for _ in range(5))
        session = new_session(phone)
        scorers = [Scorer(other, session, 1000 * at) for at, other in enumerate(others)]
        with ThreadPoolExecutor(len(scorers)) as pool:
            list(pool.map(lambda scorer: [scorer.save() for _ in range(8)], scorers))
        assert phone.post(round_form(phone, session, 7), {"padding": "x" * 65536}).status == 413
        told = sorted(number for scorer in scorers for number in scorer.acknowledged)
        assert len(told) >= 8
        assert sorted(numbers_saved(phone, session)) == told
    assert command(settings.data_dir, "verify").exit_code == 0


def test_a_forked_worker_writes_its_saves_into_the_file(settings):
    with gunicorn("--preload") as origin:
        phone = HttpPhone(origin)
        assert phone.get("/").status == 403
        new_session(phone.opening(link_in(command(settings.data_dir, "groups", "list"))))
        wait_until(lambda: sessions_in_copy(settings.data_dir) == 1)


def test_the_import_leaves_no_connection_or_thread_for_a_forked_worker_to_inherit():
    pooled, threads = "app.extensions['database'].engine.pool", "__import__('threading')"
    assert after_import(f"{pooled}.checkedin(), {threads}.active_count()").stdout == "0 1\n"


def test_flask_lists_the_routes():
    result = run("--app", "scorekeeper.wsgi", "routes", command=[sys.executable, "-m", "flask"])
    assert result.returncode == 0, result.stderr
    assert "/s/<session_id>/live" in result.stdout


def test_the_variables_are_read_as_the_command_reads_them():
    result = after_import(
        "app.extensions['settings']",
        SCOREKEEPER_PUBLIC_URL="https://scores.example.org/club/",
        SCOREKEEPER_PORT="9000",
        SCOREKEEPER_TRUST_LOCALHOST="false",
    )
    read = "port=9000, public_url='https://scores.example.org/club', trust_localhost=False"
    assert read in result.stdout


def test_a_bad_variable_is_named_and_stops_the_import(settings):
    result = after_import("app", SCOREKEEPER_PUBLIC_URL="scores.example.org")
    assert result.returncode == 1
    assert "SCOREKEEPER_PUBLIC_URL" in result.stderr.splitlines()[-1]
    assert not settings.data_dir.exists()
