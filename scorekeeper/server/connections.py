"""The limits that uvicorn leaves to a proxy, which a laptop at the table doesn't have."""

import asyncio
import socket
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import cast

IDLE_SECONDS = 130
"""Longer than a proxy keeps an idle connection, so that it is the proxy that closes it."""

MAX_UNREAD_BYTES = 1024 * 1024
"""What a client may have sent ahead of what the app has read, as in a pipeline."""


class Connections:
    """The open ones, by the addresses of their two ends."""

    def __init__(self, limit: int) -> None:
        self.open: dict[object, Connection] = {}
        self._limit = limit
        self.idle_seconds: float = IDLE_SECONDS

    async def accept(self, listener: socket.socket, http: Callable[[], asyncio.Protocol]) -> None:
        """Past the limit, phones wait in the listener's backlog."""
        loop = asyncio.get_running_loop()
        listener.setblocking(False)
        while True:
            while len(self.open) >= self._limit:
                await asyncio.sleep(0.01)
            try:
                accepted, _address = await loop.sock_accept(listener)
                await loop.connect_accepted_socket(lambda: Connection(self, http()), accepted)
            except OSError:  # such as a phone that hung up while it waited
                await asyncio.sleep(0.01)

    @property
    def are_scarce(self) -> bool:
        """Then none is kept alive, or the phones that have one would keep the others out."""
        return len(self.open) > 0.9 * self._limit

    async def close_idle_ones(self) -> None:
        """Whether a phone is silent between requests, in the middle of one, or in a download."""
        while True:
            await asyncio.sleep(0.5)
            since = time.monotonic() - self.idle_seconds
            for connection in [each for each in self.open.values() if each.active_at < since]:
                connection.transport.abort()


class Connection(asyncio.Protocol):
    """It passes everything on to uvicorn's protocol."""

    def __init__(self, connections: Connections, http: asyncio.Protocol) -> None:
        self._connections, self._http = connections, http
        self.active_at, self._unread = time.monotonic(), 0
        self.has_ended = self._owes_an_answer = False

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)
        ends = (transport.get_extra_info(end) or () for end in ("peername", "sockname"))
        self._ends = tuple(address[:2] for address in ends)
        self._connections.open[self._ends] = self
        with suppress(OSError):  # or the body would wait for the phone to acknowledge the headers
            transport.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._http.connection_made(transport)

    def connection_lost(self, error: Exception | None) -> None:
        if self._connections.open.get(self._ends) is self:
            del self._connections.open[self._ends]
        self._http.connection_lost(error)

    def data_received(self, data: bytes) -> None:
        self.active_at = max(self.active_at, time.monotonic())
        self._unread += len(data)
        if self._unread > MAX_UNREAD_BYTES:
            self.transport.abort()
        else:
            self._http.data_received(data)

    def eof_received(self) -> bool:
        """A script may close its side once it has sent a request, and still wait for the answer."""
        self.has_ended = True
        return self._owes_an_answer

    def pause_writing(self) -> None:
        self._http.pause_writing()

    def resume_writing(self) -> None:
        self._http.resume_writing()

    def has_read(self, size: int) -> None:
        """It counts double, for the framing around it."""
        self._unread = max(0, self._unread - 2 * size)

    @contextmanager
    def answering(self) -> Iterator[None]:
        self._owes_an_answer = True
        try:
            yield
        finally:
            self._owes_an_answer = False
            if self.has_ended:
                self.transport.close()

    @contextmanager
    def waiting_for_the_app(self) -> Iterator[None]:
        self.active_at = float("inf")
        try:
            yield
        finally:
            self.active_at = time.monotonic()
