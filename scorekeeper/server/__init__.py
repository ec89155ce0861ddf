"""Serving the app with uvicorn."""

import asyncio
import gc
import logging
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from types import FrameType
from wsgiref.types import WSGIApplication

import uvicorn
from uvicorn.protocols.http.h11_impl import H11Protocol

from scorekeeper.addresses import is_everywhere
from scorekeeper.server.bridge import Bridge
from scorekeeper.server.connections import IDLE_SECONDS, Connections
from scorekeeper.server.workers import Workers
from scorekeeper.settings import Settings
from scorekeeper.storage.database import MAX_WRITERS

log = logging.getLogger(__name__)

THREADS = 2 * MAX_WRITERS
"""Half are left for pages while saves wait for a locked database."""

POLL_THREADS = 4
"""Polls take turns, so all but one are for when that one is slow."""

MAX_CONNECTIONS = 4000
"""Every phone keeps a connection open, and some have two."""

MAX_HEADER_BYTES = 256 * 1024
SECONDS_TO_FINISH = 20

_FILES_PER_CONNECTION = 2  # its socket, and a temporary file for an upload
_OTHER_FILES = 4 * THREADS  # mostly the database's


def listen(settings: Settings) -> socket.socket:
    host = (settings.host or "").strip("[]*")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    both = family == socket.AF_INET6 and is_everywhere(host) and socket.has_dualstack_ipv6()
    address = (host, settings.port)
    return socket.create_server(address, family=family, backlog=1024, dualstack_ipv6=both)


def run(app: WSGIApplication, listener: socket.socket, when_ready: Callable[[], None]) -> None:
    """Serves until SIGTERM or Ctrl+C, and then lets the running requests finish."""
    server = _Server(app, listener)
    for stop in (signal.SIGTERM, signal.SIGINT):  # uvicorn listens for them only once it runs
        signal.signal(stop, server.handle_exit)
    # Every request stands still for a collection, so they are rare, and skip the imported code.
    gc.freeze()
    gc.set_threshold(20_000)
    # A save gives way at each of its queries, and then waits this long for a thread that renders.
    sys.setswitchinterval(0.001)
    when_ready()
    server.run(sockets=[])


class _Server(uvicorn.Server):
    def __init__(self, app: WSGIApplication, listener: socket.socket) -> None:
        self._listener, self._connections = listener, Connections(_connection_limit())
        config = uvicorn.Config(
            Bridge(app, self._connections, Workers(THREADS), Workers(POLL_THREADS)),
            h11_max_incomplete_event_size=MAX_HEADER_BYTES,
            interface="asgi3",
            loop="asyncio",
            lifespan="off",
            ws="none",
            # --trust-localhost must see a forwarding header, to refuse requests through a proxy.
            proxy_headers=False,
            server_header=False,
            log_config=None,
            log_level=logging.ERROR,
            access_log=False,  # an address can be a link
            timeout_keep_alive=IDLE_SECONDS,
        )
        super().__init__(config)

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        """uvicorn gets no socket of its own, since it would accept connections without limit."""
        await super().startup(sockets)
        # Not the quicker httptools, which drops a body that comes with `Upgrade`, and sends chunks
        # to an HTTP/1.0 proxy.
        http = partial(H11Protocol, self.config, self.server_state, app_state={})
        self._accepting = asyncio.create_task(self._connections.accept(self._listener, http))
        self._sweeping = asyncio.create_task(self._connections.close_idle_ones())

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        """A second signal of either kind ends the waiting."""
        self.force_exit, self.should_exit = self.should_exit, True

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._accepting.cancel()
        await asyncio.wait([self._accepting])
        self._listener.close()
        self._connections.idle_seconds = 1  # half a request keeps nobody waiting
        finishing = asyncio.create_task(super().shutdown(sockets))
        for _tenth in range(10 * SECONDS_TO_FINISH):
            if not (finishing.done() or self.force_exit):
                await asyncio.wait([finishing], timeout=0.1)
        if not finishing.done():
            log.warning("Stopped, though requests were still running.")
            logging.getLogger("uvicorn.error").disabled = True  # it would report each as a crash


def _connection_limit() -> int:
    """Raises the limit on open files if it can. Past it, the database could not be opened."""
    if sys.platform == "win32":
        return MAX_CONNECTIONS
    import resource

    wanted = MAX_CONNECTIONS * _FILES_PER_CONNECTION + _OTHER_FILES
    limits = resource.getrlimit(resource.RLIMIT_NOFILE)
    allowed, most = (wanted if n == resource.RLIM_INFINITY else min(n, wanted) for n in limits)
    if allowed < most:
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (most, limits[1]))
            allowed = most
    limit = max((allowed - _OTHER_FILES) // _FILES_PER_CONNECTION, THREADS)
    if limit < MAX_CONNECTIONS:
        log.warning("Only %s files may be open (ulimit -n), so %s connections.", allowed, limit)
    return limit
