"""Passing the service worker's requests to the app."""

import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Protocol
from urllib.parse import unquote, urlsplit

from flask import Flask
from werkzeug.test import EnvironBuilder, run_wsgi_app

Headers = Sequence[tuple[str, str]]


class Body(Protocol):
    """A JavaScript buffer, as Pyodide passes it."""

    def to_bytes(self) -> bytes: ...


class Bridge:
    """A service worker can neither read nor set cookies, so the app's one cookie is a file."""

    def __init__(self, app: Flask, base_url: str) -> None:
        self._app, self._base_url = app, base_url
        self._data_dir: Path = app.extensions["settings"].data_dir
        self._cookie = self._data_dir / "cookie"

    def answer(
        self, method: str, address: str, headers: str, body: Body, read_only: bool
    ) -> tuple[int, Headers, Iterator[bytes]]:
        """`address` is the path and query that follow the base URL, and `headers` are JSON.

        The content comes in parts, and an import or an export works only while they are read.
        When the browser refuses to store, `read_only` makes the app say so as on a server.
        """
        request = method, address, json.loads(headers), body.to_bytes()
        if not read_only:
            return self._answer(*request)
        with self._read_only():
            status, sent, parts = self._answer(*request)
            return status, sent, iter(list(parts))

    def close_database(self) -> None:
        """Before its file is changed from outside. The next request opens it again."""
        self._app.extensions["database"].close()

    def _answer(
        self, method: str, address: str, headers: dict[str, str], body: bytes
    ) -> tuple[int, Headers, Iterator[bytes]]:
        path, _, query = address.partition("?")
        cookie = self._cookie.read_text() if self._cookie.exists() else ""
        request = EnvironBuilder(
            base_url=self._base_url,
            query_string=query,
            method=method,
            headers=[*headers.items(), ("Cookie", cookie)],
            data=body,
            environ_overrides={
                # Still quoted, so that the app writes its addresses as the browser does.
                "SCRIPT_NAME": urlsplit(self._base_url).path.rstrip("/"),
                "PATH_INFO": unquote(f"/{path}", "latin-1"),
            },
        )
        content, status, sent = run_wsgi_app(self._app, request.get_environ())
        if cookie := sent.pop("Set-Cookie", ""):
            with suppress(PermissionError):  # while read-only
                self._cookie.write_text(cookie.partition(";")[0])
        return int(status[:3]), list(sent), _closed_after(content)

    @contextmanager
    def _read_only(self) -> Iterator[None]:
        modes = {path: path.stat().st_mode for path in (self._data_dir, *self._data_dir.rglob("*"))}
        for path, mode in modes.items():
            path.chmod(mode & ~0o222)
        self.close_database()
        try:
            yield
        finally:
            for path, mode in modes.items():
                path.chmod(mode)
            self.close_database()


def _closed_after(content: Iterable[bytes]) -> Iterator[bytes]:
    yield from filter(None, content)
    if hasattr(content, "close"):
        content.close()
