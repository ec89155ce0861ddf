import io
import socket
from contextlib import contextmanager
from http.client import HTTPResponse

import pytest
from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

from tests.support.files import file_of, plain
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


def answer_on(connection):
    with HTTPResponse(connection) as answer:
        answer.begin()
        return answer.status, answer.read().decode()


def assert_refused_by_name(connection):
    status, page = answer_on(connection)
    assert status == 413
    assert "The limit is 64 kB for a form and 20 MB for a file." in page


@pytest.mark.parametrize("length", [21 * MB, 10**12])
@pytest.mark.parametrize("content_type", [FORM, MULTIPART])
def test_a_body_over_every_limit_is_refused_before_it_is_sent(shared_server, length, content_type):
    with posting(shared_server, "/import", f"Content-Length: {length}", content_type) as connection:
        assert answer_on(connection)[0] == 413


@pytest.mark.parametrize(
    ("path", "content_type", "length"),
    [
        ("/new/plain", FORM, 64 * KB + 1),
        ("/new/plain", FORM, 5 * MB),
        ("/new/plain", MULTIPART, 64 * KB + 1),
        ("/import", FORM, 64 * KB + 1),
    ],
)
def test_only_a_file_to_import_may_be_over_64_kb(shared_server, path, content_type, length):
    with posting(shared_server, path, content_type, f"Content-Length: {length}") as connection:
        connection.sendall(b"x" * length)
        assert_refused_by_name(connection)


def test_a_form_of_unknown_length_has_the_same_limit(shared_server):
    with posting(shared_server, "/new/plain", FORM, "Transfer-Encoding: chunked") as connection:
        connection.sendall((b"400\r\n" + b"x" * KB + b"\r\n") * 65 + b"0\r\n\r\n")
        assert_refused_by_name(connection)


@pytest.mark.parametrize(("size", "status"), [(20 * MB, 200), (20 * MB + 1, 413)])
def test_a_file_of_20_mb_is_imported_and_a_larger_one_is_not(shared_server, size, status):
    phone = shared_server.member()
    form = phone.get("/data").form()
    file = FileStorage(io.BytesIO(file_of(plain()).ljust(size)), "sessions.json")
    boundary, body = encode_multipart({**form.fields.to_dict(), "file": file})
    headers = {"Content-Type": f"multipart/form-data; boundary={boundary}"}
    assert phone.request(form.action, body, headers).status == status


def test_a_form_just_within_the_limit_is_saved_and_one_beyond_it_is_not(shared_server):
    phone = shared_server.member()
    session = new_session(phone)
    form = round_form(phone, session, 7)
    assert phone.post(form, {"padding": "x" * 64 * KB}).status == 413
    assert numbers_saved(phone, session) == []
    assert phone.post(form, {"padding": "x" * 63 * KB}).status == 303
