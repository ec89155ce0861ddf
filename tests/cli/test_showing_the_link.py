"""The group's link reaches whoever starts the server, and no other user of the machine."""

import json
import os
import pty
import stat
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from scorekeeper import server
from scorekeeper.storage import startup
from tests.support.files import command
from tests.support.phones import HttpPhone
from tests.support.servers import COMMAND, wait_until

pytestmark = pytest.mark.slow

BROWSER_THAT_STAYS = f"""#!{sys.executable}
import json, os, pathlib, sys, time
seen = {{"arguments": sys.argv[1:], "terminal": os.isatty(1), "session": os.getsid(0)}}
(note := pathlib.Path(sys.argv[0] + ".json")).write_text(json.dumps(seen))
for _ in range(600):
    if note.exists():
        time.sleep(0.05)
"""


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


@contextmanager
def at_a_terminal(*arguments, **options):
    ours, theirs = pty.openpty()
    with subprocess.Popen([*COMMAND, *arguments], stdout=theirs, **options) as process:
        try:
            yield process
        finally:
            process.terminate()
    os.close(ours)
    os.close(theirs)


def test_at_a_terminal_the_browser_gets_a_private_page_that_leads_to_the_link(tmp_path):
    (browser := tmp_path / "browser").write_text(BROWSER_THAT_STAYS)
    browser.chmod(0o700)
    note, flags = tmp_path / "browser.json", ["--host", "127.0.0.1", "--port", "0"]
    environment = os.environ | {"BROWSER": str(browser)}
    with at_a_terminal(*flags, "--data-dir", tmp_path / "data", env=environment) as process:
        wait_until(lambda: note.exists() and note.read_text())
        seen = json.loads(note.read_text())
        (address,) = seen["arguments"]
        page = Path(urlsplit(address).path)
        link = urlsplit(page.read_text().split("url=")[1].split('"')[0])
        assert HttpPhone(f"http://{link.netloc}").opening(link.path).get("/").status == 200
        assert (mode(page), seen["terminal"]) == (0o600, False)
        assert seen["session"] != os.getsid(process.pid)
    note.unlink()
    assert (process.returncode, page.exists()) == (0, False)


@pytest.fixture
def serve(monkeypatch, tmp_path):
    """Runs `serve` until it is ready, and gives its result and the links that it opened."""
    opened = []
    monkeypatch.setattr("scorekeeper.cli.browser.open_link", lambda link, _: opened.append(link))

    def until_ready(*flags, terminal=False, journal=False):
        def run(_app, listener, when_ready):
            listener.close()
            with tmp_path.joinpath("output").open("w") as output:
                found = os.fstat(output.fileno())
                inode = found.st_ino if journal else 0
                monkeypatch.setenv("JOURNAL_STREAM", f"{found.st_dev}:{inode}")
                sys.stdout.isatty, sys.stdout.fileno = lambda: terminal, output.fileno
                when_ready()

        monkeypatch.setattr(server, "run", run)
        address = ("--host", "127.0.0.1", "--port", 0)
        return command(tmp_path / "data", "serve", *address, *flags), opened

    return until_ready


@pytest.mark.parametrize(("flags", "terminal"), [(["--no-browser"], True), ([], False)])
def test_with_the_flag_or_no_terminal_the_link_is_only_printed(serve, flags, terminal):
    result, opened = serve(*flags, terminal=terminal)
    assert ("/join/" in result.stdout, opened) == (True, [])


def test_systemds_journal_gets_no_link(serve):
    result, _opened = serve(journal=True)
    assert result.stdout == "Scorekeeper is ready. For its link, run: scorekeeper groups list\n"


def test_the_page_that_asks_for_a_link_says_where_it_is(new_phone):
    page = new_phone().get("/").text
    assert all(place in page for place in ("terminal", "scorekeeper groups list", "group page"))


@pytest.mark.parametrize(("is_default", "folder_mode"), [(True, 0o700), (False, 0o755)])
def test_a_start_takes_the_data_away_from_other_users(
    tmp_path, monkeypatch, is_default, folder_mode
):
    command(folder := tmp_path / "instance", "groups", "list")
    command(folder, "backup", folder / "scorekeeper-daily-2026-03-01.db")
    for path in (folder, *folder.iterdir()):
        path.chmod(0o755 if path.is_dir() else 0o644)
    if is_default:
        monkeypatch.setattr(startup, "default_data_dir", lambda: folder)
    command(folder, "groups", "list")
    assert (mode(folder), {mode(file) for file in folder.iterdir()}) == (folder_mode, {0o600})
