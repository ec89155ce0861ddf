"""A real PostgreSQL in a temporary folder, reached through a socket in that folder alone."""

import os
import shutil
import subprocess
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

import psycopg

from scorekeeper.storage import schema
from scorekeeper.storage.database import Database
from tests.support.servers import require

USER = "nobody" if os.geteuid() == 0 else None
"""PostgreSQL refuses to run as root."""


def _programs():
    debians = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    found = debians[-1] if debians else shutil.which("initdb")
    return Path(require(found, "PostgreSQL is missing: apt-get install postgresql.")).parent


class Postgres:
    def __init__(self, fsync="off"):
        """The tests crash its processes, never the machine. A benchmark must wait for the disk."""
        self._fsync = fsync

    def __enter__(self):
        self._programs = _programs()
        self._folder = Path(tempfile.mkdtemp(prefix="postgres-"))  # pytest's is closed to `USER`
        if USER:
            shutil.chown(self._folder, USER)
        self._run("initdb", "--username=test", "--encoding=UTF8", "--no-locale", "--no-sync")
        with (self._folder / "data/postgresql.conf").open("a") as settings:
            settings.write(f"listen_addresses = ''\nunix_socket_directories = '{self._folder}'\n")
            settings.write("timezone = 'Pacific/Chatham'\n")  # nothing may lean on its zone
            settings.write(f"fsync = {self._fsync}\n")
        self.start()
        self._execute("CREATE DATABASE migrated")
        with closing(Database(self._url("migrated"))) as template:
            schema.migrate(template)
        return self

    def __exit__(self, *error):
        self.crash()
        shutil.rmtree(self._folder)

    def start(self):
        self._run("pg_ctl", "start", "--wait", "--log=log")

    def crash(self):
        self._run("pg_ctl", "stop", "--wait", "--mode=immediate")

    @contextmanager
    def new_database(self, options="TEMPLATE migrated"):
        """A test has one at a time, and always under this name, so that tests can share an app."""
        self._execute(f"CREATE DATABASE scores {options}")
        try:
            yield self._url("scores")
        finally:
            self._execute("DROP DATABASE scores WITH (FORCE)")

    def _url(self, name):
        return f"postgresql://test@/{name}?host={self._folder}"

    def _execute(self, statement):
        with psycopg.connect(self._url("postgres"), autocommit=True) as connection:
            connection.execute(statement)

    def _run(self, program, *arguments):
        command = [self._programs / program, "--pgdata=data", *arguments]
        done = subprocess.run(command, cwd=self._folder, user=USER, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
