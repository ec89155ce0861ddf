"""Phones that time their requests."""

import gzip
import re
import secrets
import time
from collections.abc import Callable
from http.client import HTTPConnection
from urllib.parse import urlencode

from benchmarks.games import PREFERENCE, Game
from tests.support.files import file_of
from tests.support.servers import Server, run


def restart(server: Server) -> float:
    """Returns the seconds until the link is printed."""
    server.kill()
    began = time.perf_counter()
    server.start()
    return time.perf_counter() - began


def import_session(server: Server, game: Game, entries: int) -> str:
    """Much quicker than saving each entry. Returns the new session's path."""
    phone = server.member()

    def listed() -> set[str]:
        return set(re.findall(r'href="(/s/[\w-]+)"', phone.get("/").text))

    before = listed()
    imported = run("import", "-", *server.data_flags, input=file_of(game.session(entries)).decode())
    assert imported.returncode == 0, imported.stderr
    (session,) = listed() - before
    return session


class Client:
    """One kept-alive connection, as a browser has. Only the exchange itself is timed."""

    def __init__(self, server: Server) -> None:
        self.connection = HTTPConnection("127.0.0.1", server.port, timeout=30)
        self.headers = {"Accept-Encoding": "gzip"}
        self.seconds = 0.0

    def ask(self, path: str, body: str | None = None, *, htmx: bool = False) -> tuple[int, str]:
        headers = self.headers | ({"HX-Request": "true"} if htmx else {})
        if body is not None:
            headers["Content-Type"] = "application/x-www-form-urlencoded"
        sent = body and body.encode()
        start = time.perf_counter()
        self.connection.request("GET" if body is None else "POST", path, sent, headers)
        answer = self.connection.getresponse()
        content = answer.read()
        self.seconds = time.perf_counter() - start
        if cookie := answer.getheader("Set-Cookie"):
            self.headers["Cookie"] = cookie.partition(";")[0]
        if answer.getheader("Content-Encoding") == "gzip":
            content = gzip.decompress(content)
        return answer.status, content.decode()

    def timed(
        self, path: str, body: str | None = None, expect: int = 200, *, htmx: bool = False
    ) -> float:
        status, _page = self.ask(path, body, htmx=htmx)
        assert status == expect, (path, status)
        return self.seconds


class Seat(Client):
    """A phone at one session. Each method returns the seconds that its request took."""

    def __init__(self, server: Server, session: str, game: Game = PREFERENCE) -> None:
        super().__init__(server)
        self.server, self.session, self.game, self.rounds = server, session, game, 0
        self.ask(server.group_link)

    @classmethod
    def at_new_table(cls, server: Server, rounds: int = 0, game: Game = PREFERENCE) -> "Seat":
        seat = cls(server, server.member().start(game.key, *game.players, **game.options), game)
        seat.open()
        for _ in range(rounds):
            seat.save()
        return seat

    @classmethod
    def imported(cls, server: Server, game: Game, rounds: int) -> "Seat":
        seat = cls(server, import_session(server, game, rounds), game)
        seat.rounds = rounds
        seat.open()
        return seat

    def cold(self, request: Callable[[], float]) -> float:
        """As the first request after a restart."""
        restart(self.server)
        self.connection.close()
        return request()

    def open(self) -> float:
        return self._read(*self.ask(self.session))

    def poll(self) -> float:
        status, page = self.ask(f"{self.session}/live?v={self.revision}", htmx=True)
        return self.seconds if status == 204 else self._read(status, page)

    def save(self) -> float:
        fields = self.game.fields(self.rounds)
        self.rounds += 1
        return self._post(f"record/{self.game.kind}", fields)

    def undo(self) -> float:
        self.rounds -= 1
        return self._post("undo", {})

    def redo(self) -> float:
        self.rounds += 1
        return self._post("redo", {})

    def _post(self, action: str, fields: dict[str, object]) -> float:
        hidden = {"csrf_token": self.token, "revision": self.revision, "key": secrets.token_hex(11)}
        body = urlencode(hidden | fields, doseq=True)
        return self._read(*self.ask(f"{self.session}/{action}", body, htmx=True))

    def _read(self, status: int, page: str) -> float:
        assert status == 200, status
        self.revision = re.findall(r'data-revision="(\d+)"', page)[0]
        self.token = re.findall(r'name="csrf_token" value="([^"]+)"', page)[0]
        return self.seconds
