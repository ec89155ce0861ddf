import os
import stat
import sys
from contextlib import ExitStack, closing
from http.client import HTTPConnection

from tests.support.forks import run_forked
from tests.support.servers import Server


def test_a_session_and_an_open_form_survive_a_restart(server):
    phone = server.member()
    session = phone.start("blitz", "Ana", "Ben")
    phone.record(session, "blitz", {"seats": [0]})
    form = phone.get(session).entry_form("showdown")
    server.kill()
    server.start()
    assert phone.post(form, {"lowest": [1]}).status == 303
    assert phone.entry_count(session) == 2


def test_the_data_is_for_its_owner_alone(server):
    modes = {file.name: stat.S_IMODE(file.stat().st_mode) for file in server.data_dir.iterdir()}
    assert "secret" in modes
    assert set(modes.values()) == {0o600}


def test_groups_list_prints_the_link_that_the_server_did(server):
    listed = run_forked("groups", "list", "--data-dir", server.data_dir).stdout
    assert listed.count("\n") == 1
    assert listed.endswith(server.group_link + "\n")


def test_a_port_in_use_gets_one_line(server, tmp_path):
    result = run_forked(
        "--host", "127.0.0.1", "--port", server.port, "--data-dir", tmp_path / "other"
    )
    assert result.returncode == 1
    assert result.stderr == f"Error: Port {server.port} is in use. Choose another with --port.\n"


def test_a_folder_that_cannot_be_made_gets_one_line(tmp_path):
    (tmp_path / "file").touch()
    result = run_forked(
        "--host", "127.0.0.1", "--port", 0, "--data-dir", tmp_path / "file" / "data"
    )
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert "Not a directory" in result.stderr


def test_it_starts_in_a_terminal_without_block_characters(tmp_path):
    with Server(tmp_path, env={**os.environ, "PYTHONIOENCODING": "cp1252"}) as server:
        assert server.stranger().get("/healthz").status == 200


def test_a_forwarding_header_is_seen_through_the_real_server(new_server, tmp_path, monkeypatch):
    monkeypatch.setenv("SCOREKEEPER_TRUST_LOCALHOST", "1")
    with new_server(tmp_path) as server:
        assert server.stranger().get("/").status == 200
        assert server.stranger().get("/", X_Forwarded_For="127.0.0.1").status == 403


def with_open_files(soft, hard):
    limit = f"import resource; resource.setrlimit(resource.RLIMIT_NOFILE, ({soft}, {hard}))"
    return (sys.executable, "-c", f"{limit}; from scorekeeper import cli; cli.main()")


def test_more_phones_than_open_files_wait_their_turn(tmp_path):
    with Server(tmp_path, command=with_open_files(64, 128)) as server, ExitStack() as stack:
        phones = [HTTPConnection("127.0.0.1", server.port, timeout=30) for _ in range(150)]
        for phone in phones:
            stack.enter_context(closing(phone)).request("GET", "/healthz")
        for phone in phones:
            assert phone.getresponse().status == 200
            phone.close()
        assert "Only 128 files may be open (ulimit -n), so 32 connections." in server.output
        assert "Too many open files" not in server.output
