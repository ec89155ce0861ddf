"""Serving the app with waitress."""

import logging
import signal
import socket
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from wsgiref.types import WSGIApplication

import waitress

from scorekeeper.settings import Settings
from scorekeeper.storage.database import MAX_WRITERS
from scorekeeper.web.errors import MAX_FORM_BYTES, MAX_UPLOAD_BYTES

THREADS = 2 * MAX_WRITERS
"""Half are left for pages while saves wait for a locked database."""

_EXTRA_SECONDS_TO_FINISH = 15


def listen(settings: Settings) -> socket.socket:
    host = (settings.host or "").strip("[]*")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    return socket.create_server((host, settings.port), family=family, backlog=1024)


def run(app: WSGIApplication, listener: socket.socket, when_ready: Callable[[], None]) -> None:
    """Serves until SIGTERM or Ctrl+C, and then lets the running requests finish."""

    def stop(_signal: int, _frame: object) -> None:
        listener.close()
        raise KeyboardInterrupt  # waitress catches it, waits up to 5 s for its threads, and returns

    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # it warns of every queued request
    with suppress(KeyboardInterrupt):  # a second signal ends the waiting
        signal.signal(signal.SIGTERM, stop)
        signal.signal(signal.SIGINT, stop)
        when_ready()
        waitress.serve(
            app,
            sockets=[listener],
            ident="Scorekeeper",
            threads=THREADS,
            connection_limit=1000,  # every phone keeps a connection open
            asyncore_use_poll=True,  # select() fails on file descriptors above 1023
            # The largest file and the form around it. Flask checks the lower limit for other forms.
            max_request_body_size=MAX_UPLOAD_BYTES + MAX_FORM_BYTES,
            # Buffer a download in a temporary file, so that a slow phone does not block a thread.
            outbuf_high_watermark=sys.maxsize,
            # --trust-localhost must see a forwarding header, to refuse requests through a proxy.
            clear_untrusted_proxy_headers=False,
        )
        _join_threads(_EXTRA_SECONDS_TO_FINISH)  # a large import takes longer than waitress waits


def _join_threads(seconds: float) -> None:
    deadline = time.monotonic() + seconds
    for thread in threading.enumerate():
        if thread is not threading.current_thread():
            thread.join(deadline - time.monotonic())
