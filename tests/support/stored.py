"""The app's database, seen from outside."""

import sqlite3


class Stored:
    def __init__(self, file):
        self._live = sqlite3.connect(file, timeout=30)
        self._marked = sqlite3.connect(":memory:")

    def __enter__(self):
        self.mark()
        return self

    def __exit__(self, *error):
        self._live.close()
        self._marked.close()

    def mark(self):
        self._live.backup(self._marked)
        self._version = self._data_version()

    @property
    def changed(self):
        """Whether anything at all has been written since the mark."""
        return self._data_version() != self._version

    def back_to_mark(self):
        self._marked.backup(self._live)
        self._version = self._data_version()

    def _data_version(self):
        return self._live.execute("PRAGMA data_version").fetchall()
