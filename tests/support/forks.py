"""The command in a process of its own, forked from one that has imported the app already.

It starts in a fraction of the time. `Server` and `run` start the real command.
"""

import gc
import multiprocessing
import os
import pkgutil
import subprocess
import tempfile
from pathlib import Path

from scorekeeper.cli import main, serve
from scorekeeper.games import all_games, package_of
from scorekeeper.web import views
from tests.support.apps import create_test_app
from tests.support.servers import Server

_context = multiprocessing.get_context("forkserver")
_context.set_forkserver_preload(
    [
        *("__main__", __name__, "alembic.command", "flask_compress", "scorekeeper.cli.serve"),
        *("scorekeeper.storage.postgres", "sqlalchemy.dialects.sqlite"),
        *(f"scorekeeper.web.views.{view.name}" for view in pkgutil.iter_modules(views.__path__)),
        *(f"{package_of(game)}.forms" for game in all_games().values()),
    ]
)


def _command(arguments, environment, stdout, stderr):
    gc.freeze()  # or the collector would copy every page of the parent's memory
    os.environ.clear()
    os.environ.update(environment)
    for descriptor, path in enumerate((stdout, stderr), start=1):
        os.dup2(os.open(path, os.O_WRONLY | os.O_APPEND), descriptor)
    serve.create_app = create_test_app
    main(arguments, prog_name="scorekeeper")


class _Fork:
    """As much of `subprocess.Popen` as the tests need."""

    def __init__(self, arguments, stdout, stderr):
        given = [*map(str, arguments)], dict(os.environ), stdout.name, stderr.name
        self._process = _context.Process(target=_command, args=given, daemon=True)
        self._process.start()
        self.pid = self._process.pid
        self.kill, self.terminate = self._process.kill, self._process.terminate

    def poll(self):
        return self._process.exitcode

    def wait(self, timeout=None):
        self._process.join(timeout)
        return self.poll()


class ForkedServer(Server):
    def _launch(self, arguments):
        return _Fork(arguments, self._log, self._log)


def run_forked(*arguments):
    """Like `servers.run`."""
    with tempfile.NamedTemporaryFile() as stdout, tempfile.NamedTemporaryFile() as stderr:
        fork = _Fork(arguments, stdout, stderr)
        status = fork.wait(120)
        fork.kill()
        written = (Path(file.name).read_text("utf-8") for file in (stdout, stderr))
        return subprocess.CompletedProcess(arguments, status, *written)
