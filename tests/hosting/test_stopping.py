"""SIGTERM and Ctrl+C."""

import os
import signal
import socket
import sqlite3
import subprocess
import sys
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from urllib.parse import urlencode

import pytest

from scorekeeper.storage.database import MAX_WRITERS
from tests.support.forks import ForkedServer
from tests.support.rounds import new_session, numbers_saved, round_form
from tests.support.servers import Server, wait_until

ANSWERS_WHEN_TOLD = """
import os
from scorekeeper import server
from scorekeeper.settings import Settings

server.SECONDS_TO_FINISH = int(os.environ["SECONDS_TO_FINISH"])

def app(environ, start_response):
    print("started", flush=True)
    start_response("200 OK", [])
    yield os.read(0, 100)

listener = server.listen(Settings(None, host="127.0.0.1", port=0))
server.run(app, listener, lambda: print(f":{listener.getsockname()[1]}/join/none", flush=True))
"""


def refuses_connections(server):
    try:
        socket.create_connection(("127.0.0.1", server.port)).close()
    except ConnectionError:
        return True
    return False


def connect(server):
    return closing(HTTPConnection("127.0.0.1", server.port, timeout=60))


@pytest.fixture
def server(new_server, tmp_path, request):
    """A fork skips the interpreter's own shutdown, so one test asks for the real command."""
    with getattr(request, "param", new_server)(tmp_path / "served") as running:
        yield running


@pytest.mark.parametrize(
    ("server", "stop"),
    [(Server, signal.SIGTERM), (ForkedServer, signal.SIGINT)],
    ids=["SIGTERM", "SIGINT"],
    indirect=["server"],
)
def test_saves_under_way_are_finished_and_answered(server, stop):
    phone = server.member()
    sessions = [new_session(phone) for _ in range(MAX_WRITERS)]
    forms = [round_form(phone, session, 7) for session in sessions]
    headers = {
        "Cookie": "; ".join(f"{cookie.name}={cookie.value}" for cookie in phone.cookies),
        "Content-Type": "application/x-www-form-urlencoded",
    }
    with ExitStack() as stack:
        saves = [stack.enter_context(connect(server)) for _ in forms]
        with closing(sqlite3.connect(server.data_dir / "scorekeeper.db")) as holding_them_up:
            holding_them_up.execute("BEGIN IMMEDIATE")
            for save, form in zip(saves, forms, strict=True):
                save.request("POST", form.action, urlencode(form.fields).encode(), headers)
            assert phone.get("/healthz").status == 200  # so the earlier requests have been read
            os.kill(server.process.pid, stop)
            wait_until(lambda: refuses_connections(server))
        assert server.process.wait(60) == 0
        assert [save.getresponse().status for save in saves] == [303] * len(forms)
    assert "Traceback" not in server.output
    (backup,) = server.data_dir.glob("*-daily-*")
    left = {file.name for file in server.data_dir.iterdir()}
    assert left == {"scorekeeper.db", "secret", backup.name}
    server.start()
    assert [numbers_saved(phone, session) for session in sessions] == [[7]] * len(forms)


def test_neither_an_idle_phone_nor_half_a_request_keeps_it_running(server):
    with connect(server) as idle, connect(server) as slow:
        idle.connect()
        slow.request("POST", "/new/plain", headers={"Content-Length": "2"})
        assert server.stranger().get("/healthz").status == 200
        server.process.terminate()
        assert server.process.wait(60) == 0
        assert (idle.sock.recv(1), slow.sock.recv(1)) == (b"", b"")


@pytest.fixture
def stopping(tmp_path, request, monkeypatch):
    """A server that has had SIGTERM during a request, and that request's connection."""
    monkeypatch.setenv("SECONDS_TO_FINISH", getattr(request, "param", "600"))
    command = (sys.executable, "-c", ANSWERS_WHEN_TOLD)
    with (
        Server(tmp_path, command=command, stdin=subprocess.PIPE) as server,
        connect(server) as connection,
    ):
        connection.request("GET", "/")
        wait_until(lambda: "started" in server.output)
        server.process.terminate()
        wait_until(lambda: refuses_connections(server))
        yield server, connection


def test_a_request_that_outlasts_the_idle_ones_is_answered_in_full(stopping):
    server, connection = stopping
    with pytest.raises(subprocess.TimeoutExpired):
        server.process.wait(3)
    server.process.communicate(b"imported", timeout=60)
    assert (server.process.returncode, connection.getresponse().read()) == (0, b"imported")


def test_a_second_signal_stops_it_without_waiting(stopping):
    server, _connection = stopping
    server.process.terminate()
    assert server.process.wait(60) == 0
    assert "Traceback" not in server.output


@pytest.mark.parametrize("stopping", ["1"], indirect=True)
def test_a_request_that_never_ends_is_given_up(stopping):
    server, _connection = stopping
    assert server.process.wait(60) == 0
    assert "still running" in server.output
    assert "Traceback" not in server.output
