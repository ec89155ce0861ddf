"""The real server, as its own process on loopback."""

import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pytest

from tests.support.phones import HttpPhone

COMMAND = (sys.executable, "-m", "scorekeeper")


def run(*arguments, command=COMMAND, **options):
    """Run a command of `scorekeeper` to its end."""
    arguments = [*command, *map(str, arguments)]
    return subprocess.run(arguments, capture_output=True, encoding="utf-8", timeout=120, **options)


def require(found, how_to_get_it):
    """CI must have everything. Elsewhere a test that lacks a program is skipped."""
    if not found:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(how_to_get_it)
    return found


def link_in(result):
    """The path of the first link that a command printed."""
    return re.search(r"/join/\S+", result.stdout)[0]


def wait_until(condition):
    for _ in range(3000):
        if condition():
            return
        time.sleep(0.01)
    pytest.fail("It did not happen in 30 s.")


class Server:
    def __init__(self, data_dir, *flags, database_url=None, command=COMMAND, **process_options):
        self.data_dir, self.port = Path(data_dir), 0
        self.data_flags = ["--data-dir", data_dir, "--database-url", database_url or ""]
        self._arguments = ["serve", "--host", "127.0.0.1", *self.data_flags, *flags]
        self._command, self._process_options = command, process_options

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.kill()

    def start(self):
        """On a free port the first time, and on the same one after that."""
        self._log = tempfile.NamedTemporaryFile()  # noqa: SIM115
        self.process = self._launch([*self._arguments, "--port", self.port])
        deadline = time.monotonic() + 60
        while not (found := re.search(r"(?::(\d+))?(/join/\S+)\n", self.output)):
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.kill()
                pytest.fail(f"The server did not start:\n{self.output}")
            time.sleep(0.02)
        self.port, self.group_link = self.port or int(found[1]), found[2]
        return self

    def _launch(self, arguments):
        return subprocess.Popen(
            [*map(str, (*self._command, *arguments))],
            stdout=self._log,
            stderr=subprocess.STDOUT,
            **self._process_options,
        )

    def kill(self):
        self.process.kill()
        self.process.wait()

    @property
    def output(self):
        return os.pread(self._log.fileno(), 1 << 22, 0).decode(errors="replace")

    @property
    def origin(self):
        return f"http://127.0.0.1:{self.port}"

    def stranger(self):
        return HttpPhone(self.origin)

    def member(self):
        return self.stranger().opening(self.group_link)
