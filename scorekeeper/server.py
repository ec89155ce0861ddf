"""Serving the app with waitress."""

import gc
import logging
import signal
import socket
import sys
import time
from collections.abc import Callable
from typing import Any

from flask import Flask
from waitress import wasyncore
from waitress.server import BaseWSGIServer, create_server

from scorekeeper.connections import MAX_IMPORT_BYTES, Connection, Lanes
from scorekeeper.settings import Settings

_SECONDS_TO_FINISH = 20


def listen(settings: Settings) -> socket.socket:
    host = (settings.host or "").strip("[]*")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    return socket.create_server((host, settings.port), family=family, backlog=1024)


def run(app: Flask, listener: socket.socket, when_ready: Callable[[], None]) -> None:
    """Until SIGTERM or Ctrl+C, after which the requests under way are still answered."""
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a short queue is no error
    sockets: dict[int, Any] = {}
    server = create_server(
        app,
        map=sockets,
        sockets=[listener],
        ident="Scorekeeper",
        connection_limit=1000,
        max_request_body_size=2 * MAX_IMPORT_BYTES,  # only endless chunk headers get this far
        _dispatcher=Lanes(),
        # The check for the machine itself must see that a forwarding header came.
        clear_untrusted_proxy_headers=False,
    )
    assert isinstance(server, BaseWSGIServer)  # as there is one socket
    server.channel_class = Connection
    _tune_interpreter()
    signals = _stop_signals(wake=server.pull_trigger)
    when_ready()
    while not signals:
        _serve_a_moment(sockets)
    wasyncore.dispatcher.close(server)  # the server's own `close` takes the threads' trigger along
    deadline = time.monotonic() + _SECONDS_TO_FINISH
    while _hang_up_idle(sockets) and len(signals) == 1 and time.monotonic() < deadline:
        _serve_a_moment(sockets)


def _tune_interpreter() -> None:
    # A save gives up the interpreter at each query, and by default waits 5 ms to get it back.
    sys.setswitchinterval(0.001)
    gc.freeze()  # what is loaded by now stays for good, so the collector need not look at it
    # Small collections keep each pause short. Full ones, which walk every kept sheet, are rare.
    gc.set_threshold(3_000, 10, 1_000)


def _stop_signals(wake: Callable[[], None]) -> list[int]:
    """A list that fills as they come."""
    received: list[int] = []

    def note(number: int, _frame: object) -> None:
        received.append(number)
        wake()

    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, note)
    return received


def _serve_a_moment(sockets: dict[int, Any]) -> None:
    wasyncore.loop(timeout=1, use_poll=True, map=sockets, count=1)


def _hang_up_idle(sockets: dict[int, Any]) -> bool:
    """Returns whether any connection is still busy."""
    connections = [each for each in sockets.values() if isinstance(each, Connection)]
    busy = False
    for connection in connections:
        if connection.busy:
            busy = True
        else:
            connection.handle_close()
    return busy
