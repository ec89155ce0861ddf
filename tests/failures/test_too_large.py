import socket
from contextlib import contextmanager
from http.client import HTTPResponse

import pytest

from tests.support.rounds import new_session, numbers_saved, round_form

KB, MB = 1024, 1024 * 1024
FORM = "Content-Type: application/x-www-form-urlencoded"
MULTIPART = "Content-Type: multipart/form-data; boundary=b"


@contextmanager
def posting(server, path, *headers):
    """A connection on which the headers are sent, and none of the body."""
    with socket.create_connection(("127.0.0.1", server.port), timeout=30) as connection:
        lines = [f"POST {path} HTTP/1.1", "Host: localhost", *headers, "", ""]
        connection.sendall("\r\n".join(lines).encode())
        yield connection


def assert_refused_by_name(connection):
    with HTTPResponse(connection) as answer:
        answer.begin()
        assert (answer.status, answer.headers["Connection"]) == (413, "close")
        assert "The limit is 64 kB for a form and 20 MB for a file." in answer.read().decode()


@pytest.mark.parametrize("length", [64 * KB + 1, 5 * MB, 10**12])
@pytest.mark.parametrize("headers", [[FORM], [MULTIPART], [FORM, "Expect: 100-continue"]])
def test_the_refusal_does_not_wait_for_the_body(shared_server, length, headers):
    with posting(shared_server, "/new/plain", f"Content-Length: {length}", *headers) as connection:
        assert_refused_by_name(connection)


def test_a_body_of_unknown_length_is_refused_when_it_passes_the_limit(shared_server):
    with posting(shared_server, "/new/plain", FORM, "Transfer-Encoding: chunked") as connection:
        connection.sendall((b"400\r\n" + b"x" * KB + b"\r\n") * 65)
        assert_refused_by_name(connection)


def test_a_browser_that_sends_everything_before_it_reads_sees_the_refusal(shared_server):
    with posting(shared_server, "/new/plain", FORM, f"Content-Length: {30 * MB}") as connection:
        connection.sendall(b"x" * 30 * MB)
        assert_refused_by_name(connection)
        assert connection.recv(1) == b""


@pytest.mark.parametrize(
    ("content_type", "length", "wanted"),
    [(MULTIPART, 20 * MB + KB, True), (MULTIPART, 21 * MB, False), (FORM, MB, False)],
)
def test_only_a_file_to_import_may_be_larger(shared_server, content_type, length, wanted):
    headers = content_type, f"Content-Length: {length}", "Expect: 100-continue"
    with posting(shared_server, "/import", *headers) as connection:
        assert connection.recv(KB).startswith(b"HTTP/1.1 100" if wanted else b"HTTP/1.1 4")


def test_a_form_just_within_the_limit_is_saved_and_one_beyond_it_is_not(shared_server):
    phone = shared_server.member()
    session = new_session(phone)
    form = round_form(phone, session, 7)
    assert phone.post(form, {"padding": "x" * 64 * KB}).status == 413
    assert numbers_saved(phone, session) == []
    assert phone.post(form, {"padding": "x" * 63 * KB}).status == 303
