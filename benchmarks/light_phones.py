"""Phones on one asyncio loop, which leave most of two cores to the server."""

import asyncio
import gzip
import re
import secrets
import time
from urllib.parse import urlencode

from benchmarks.games import Game

TIMEOUT_SECONDS = 30


class LightPhone:
    """Like a browser, it keeps connections alive, and opens another while one is in use."""

    def __init__(self, port: int) -> None:
        self.port, self.cookie, self.touched_at = port, "", 0.0
        self._idle: list[tuple[asyncio.StreamReader, asyncio.StreamWriter]] = []

    async def ask(self, path: str, body: str = "", *, htmx: bool = False) -> tuple[int, bytes]:
        """The status, and the content as it came."""
        lines = [f"{'POST' if body else 'GET'} {path} HTTP/1.1", f"Host: 127.0.0.1:{self.port}"]
        lines += ["Accept-Encoding: gzip", "Accept-Language: en", f"Cookie: {self.cookie}"]
        lines += ["HX-Request: true"] if htmx else []
        if body:
            lines.append("Content-Type: application/x-www-form-urlencoded")
            lines.append(f"Content-Length: {len(body)}")
        async with asyncio.timeout(TIMEOUT_SECONDS):
            reader, writer = await self._connection()
            writer.write("\r\n".join([*lines, "", body]).encode())
            head = (await reader.readuntil(b"\r\n\r\n")).decode()
            length = re.search(r"(?i)Content-Length: (\d+)", head)
            content = await reader.readexactly(int(length[1])) if length else b""
        if cookie := re.search(r"(?i)Set-Cookie: ([^;]+)", head):
            self.cookie = cookie[1]
        if "connection: close" in head.lower():
            writer.close()
        else:
            self._idle.append((reader, writer))
        return int(head.split(" ", 2)[1]), content

    async def _connection(self) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
        while self._idle:
            reader, writer = self._idle.pop()
            if not reader.at_eof():
                return reader, writer
            writer.close()
        return await asyncio.open_connection("127.0.0.1", self.port)

    def hang_up(self) -> None:
        while self._idle:
            self._idle.pop()[1].close()


class Spectator(LightPhone):
    """It follows a large tournament's ranking."""

    async def open(self, link: str, page: str) -> None:
        await self.ask(link)
        self._read(*await self.ask(page))
        self.hang_up()

    async def poll(self) -> bool:
        """Whether there was news."""
        status, content = await self.ask(self._poll)
        if status != 204:
            self._read(status, content)
        return status != 204

    def _read(self, status: int, content: bytes) -> None:
        assert status == 200, status
        found = re.search(
            rb'data-poll="([^"]+)" data-poll-seconds="(\d+)"', gzip.decompress(content)
        )
        self._poll, self.poll_seconds = found[1].decode(), int(found[2])


class Player(LightPhone):
    """It has a session's page open, with the forms."""

    revision = 0

    async def open(self, link: str, page: str) -> None:
        self.session = page
        await self.ask(link)
        self._read(*await self.ask(page))
        self.hang_up()

    async def poll(self) -> bool:
        status, content = await self.ask(f"{self.session}/live?v={self.revision}", htmx=True)
        if status != 204:
            self._read(status, content)
        return status != 204

    async def save(self, game: Game, index: int) -> float:
        """The seconds until the new sheet has come."""
        hidden = {"csrf_token": self.token, "revision": self.revision, "key": secrets.token_hex(11)}
        body, began = urlencode(hidden | game.fields(index)), time.monotonic()
        self.touched_at = began
        self._read(*await self.ask(f"{self.session}/record/{game.kind}", body, htmx=True))
        return time.monotonic() - began

    def _read(self, status: int, content: bytes) -> None:
        assert status == 200, status
        page = gzip.decompress(content)
        self.revision = max(self.revision, int(re.search(rb'data-revision="(\d+)"', page)[1]))
        self.token = re.search(rb'name="csrf_token" value="([^"]+)"', page)[1].decode()
