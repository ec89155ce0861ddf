"""Opening a link in this machine's browser, without showing it to the machine's other users."""

import html
import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from threading import Thread

from scorekeeper.storage.files import atomic_write

_PAGE = """<!doctype html>
<meta charset="utf-8">
<meta http-equiv="refresh" content="0; url={link}">
<title>Scorekeeper</title>
<a href="{link}">Scorekeeper</a>
"""


def open_link(link: str, page: Path) -> None:
    """Through a private `page` that redirects, since every user can read a command line."""
    with suppress(OSError):  # the link has been printed too
        page.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with atomic_write(page) as draft:
            draft.write_text(_PAGE.format(link=html.escape(link)), "utf-8")
        # Without TERM, webbrowser picks no text browser. In a session of its own, one that
        # BROWSER names can't take over the terminal, and Ctrl+C closes no browser.
        process = subprocess.Popen(
            [sys.executable, "-I", "-m", "webbrowser", "-t", page.resolve().as_uri()],
            env={name: value for name, value in os.environ.items() if name != "TERM"},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        Thread(target=process.wait, daemon=True).start()
