"""The built-in server, with an app that shows what it is given and does as it is told."""

import json
import socket
import struct
import subprocess
import sys
from contextlib import ExitStack, closing, suppress
from http.client import HTTPConnection

import pytest

from scorekeeper.server import POLL_THREADS, THREADS
from scorekeeper.server.bridge import MAX_BODY_BYTES
from tests.support.servers import Server, wait_until

APP = """
import json, os, sys
from scorekeeper import server
from scorekeeper.server import connections
from scorekeeper.settings import Settings

connections.IDLE_SECONDS, server.MAX_CONNECTIONS = map(int, sys.argv[1:3])

def endless():
    try:
        while True:
            yield b"x" * 65536
    finally:
        print("closed", flush=True)

def app(environ, start_response):
    path, body = environ["PATH_INFO"], environ["wsgi.input"].read()
    start_response("200 OK", [])
    if path.startswith("/wait"):
        os.write(1, b"waiting\\n")
        os.read(0, 1)
    if path == "/endless":
        return endless()
    shown = {name: value for name, value in environ.items() if name.isupper()}
    return [json.dumps({**shown, "body": len(body)}).encode()]

listener = server.listen(Settings(None, host="127.0.0.1", port=0))
server.run(app, listener, lambda: print(f":{listener.getsockname()[1]}/join/none", flush=True))
"""


def serving(folder, idle_seconds=600, connections=1000):
    command = (sys.executable, "-c", APP, idle_seconds, connections)
    return Server(folder, command=command, stdin=subprocess.PIPE)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("data")) as running:
        yield running
        assert "Traceback" not in running.output


def connect(server):
    return closing(HTTPConnection("127.0.0.1", server.port, timeout=60))


def sending(server, content):
    connection = socket.create_connection(("127.0.0.1", server.port), timeout=60)
    connection.sendall(content)
    return connection


def wait_for_it_to_read(server):
    """It refuses this without a thread."""
    with sending(server, b"nonsense\r\n\r\n") as last:
        assert last.recv(12) == b"HTTP/1.1 400"


def ask(connection, method="GET", path="/", body=None, headers=None):
    connection.request(method, path, body, headers or {})
    return json.loads(connection.getresponse().read())


def test_the_app_gets_the_request_as_wsgi_has_it(server):
    headers = {"X-Real-IP": "real", "X_Real_IP": "fake", "Content-Type": "text/plain"}
    with connect(server) as phone:
        got = ask(phone, "POST", "http://a//caf%C3%A9?a=%20", iter([b"ab", b"c"]), headers)
    assert (got["PATH_INFO"], got["QUERY_STRING"]) == ("/caf\xc3\xa9", "a=%20")
    assert (got["HTTP_X_REAL_IP"], got["REMOTE_ADDR"]) == ("real", "127.0.0.1")
    assert (got["CONTENT_TYPE"], got["CONTENT_LENGTH"], got["body"]) == ("text/plain", "3", 3)


def test_a_save_waits_for_no_poll(tmp_path):
    with serving(tmp_path) as server, ExitStack() as stack:
        for _ in range(3 * THREADS):
            stack.enter_context(sending(server, b"GET /wait/live HTTP/1.1\r\nHost: a\r\n\r\n"))
        wait_until(lambda: server.output.count("waiting") == POLL_THREADS)
        assert ask(stack.enter_context(connect(server)), "POST", "/save", b"round")["body"] == 5


def test_slow_uploads_hold_no_thread(server):
    with ExitStack() as stack:
        for _ in range(2 * THREADS):
            half = b"POST / HTTP/1.1\r\nHost: a\r\nContent-Length: 2\r\n\r\nx"
            slow = stack.enter_context(sending(server, half))
        assert ask(stack.enter_context(connect(server)))["body"] == 0
        slow.sendall(b"y")
        assert slow.recv(12) == b"HTTP/1.1 200"


def test_one_connection_takes_many_large_requests(server):
    with connect(server) as phone:
        for _ in range(40):
            assert ask(phone, headers={"Cookie": "x" * 50_000})["body"] == 0
        for _ in range(2):
            assert ask(phone, "POST", body=b"x" * MAX_BODY_BYTES)["body"] == MAX_BODY_BYTES


@pytest.mark.parametrize(
    ("start", "more"),
    [
        (b"GET / HTTP/1.1\r\nHost: ", b"x" * 65536),
        (
            b"POST /wait HTTP/1.1\r\nHost: a\r\nTransfer-Encoding: chunked\r\n\r\n",
            b"10000\r\n" + b"x" * 65536 + b"\r\n",
        ),
    ],
    ids=["headers", "body"],
)
def test_an_endless_request_is_cut_off(server, start, more):
    with sending(server, start) as phone, pytest.raises(ConnectionError):  # noqa: PT012
        for _ in range(1000):
            phone.sendall(more)
    assert "waiting" not in server.output


def test_an_answer_is_closed_when_its_phone_leaves(server):
    with sending(server, b"GET /endless HTTP/1.1\r\nHost: a\r\n\r\n") as phone:
        assert phone.recv(12) == b"HTTP/1.1 200"
    wait_until(lambda: "closed" in server.output)


def test_silent_phones_are_dropped_but_not_one_that_waits_for_the_app(tmp_path):
    with serving(tmp_path, idle_seconds=1) as server, ExitStack() as stack:
        patient = stack.enter_context(connect(server))
        patient.request("GET", "/wait")
        wait_until(lambda: "waiting" in server.output)
        stack.enter_context(sending(server, b"GET /endless HTTP/1.1\r\nHost: a\r\n\r\n"))
        halves = b"", b"GET / HT", b"POST / HTTP/1.1\r\nHost: a\r\nContent-Length: 2\r\n\r\n"
        for silent in [stack.enter_context(sending(server, half)) for half in halves]:
            with suppress(ConnectionResetError):
                assert silent.recv(1) == b""
        wait_until(lambda: "closed" in server.output)
        server.process.stdin.write(b"x")
        server.process.stdin.flush()
        assert patient.getresponse().status == 200


def test_phones_that_keep_their_connections_leave_room_for_others(tmp_path):
    with serving(tmp_path, connections=THREADS) as server, ExitStack() as stack:
        for _ in range(2 * THREADS):
            assert ask(stack.enter_context(connect(server)))["body"] == 0


def test_a_client_that_closes_its_side_gets_its_answer(server):
    for _ in range(10):
        with sending(server, b"GET / HTTP/1.1\r\nHost: a\r\n\r\n") as script:
            script.shutdown(socket.SHUT_WR)
            assert script.makefile("rb").read().startswith(b"HTTP/1.1 200")


def test_a_save_runs_though_its_phone_has_left_and_nothing_else_does(tmp_path):
    with serving(tmp_path) as server, ExitStack() as stack:
        for path, count in ((b"/wait", THREADS), (b"/wait/live", POLL_THREADS)):
            for _ in range(count):
                stack.enter_context(sending(server, b"GET %s HTTP/1.0\r\n\r\n" % path))
        wait_until(lambda: server.output.count("waiting") == THREADS + POLL_THREADS)
        sending(server, b"GET /wait/live HTTP/1.0\r\n\r\n").close()
        leaving = [sending(server, b"%s /wait HTTP/1.0\r\n\r\n" % m) for m in (b"GET", b"POST")]
        wait_for_it_to_read(server)
        for phone in leaving:
            phone.setsockopt(
                socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0)
            )  # a reset
            phone.close()
        wait_for_it_to_read(server)
        server.process.stdin.write(b"x" * 100)
        server.process.stdin.flush()
        wait_until(lambda: server.output.count("waiting") > THREADS + POLL_THREADS)
        server.process.terminate()
        assert server.process.wait(60) == 0
        assert server.output.splitlines()[1:] == ["waiting"] * (THREADS + POLL_THREADS + 1)


def test_an_old_proxy_gets_no_chunks_and_an_upgrade_loses_no_body(server):
    with sending(server, b"GET / HTTP/1.0\r\n\r\n") as proxy:
        assert json.loads(proxy.makefile("rb").read().partition(b"\r\n\r\n")[2])["body"] == 0
    upgrade = {"Connection": "Upgrade", "Upgrade": "h2c"}
    with connect(server) as phone:
        assert ask(phone, "POST", body=b"round", headers=upgrade)["body"] == 5
