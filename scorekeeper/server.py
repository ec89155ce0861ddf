"""Serving the app with waitress."""

import gc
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

from scorekeeper.addresses import is_everywhere
from scorekeeper.settings import Settings
from scorekeeper.storage.database import MAX_WRITERS
from scorekeeper.web.attachments import CHUNK_BYTES
from scorekeeper.web.errors import MAX_FORM_BYTES, MAX_UPLOAD_BYTES

log = logging.getLogger(__name__)

THREADS = 8 * MAX_WRITERS
"""Most only wait: polls for their turn, and saves for a locked database."""

MAX_CONNECTIONS = 1000
"""Every phone keeps a connection open."""

_FILES_PER_CONNECTION = 2  # its socket, and a temporary file for an upload or a download
_OTHER_FILES = 4 * THREADS  # mostly the database's

_EXTRA_SECONDS_TO_FINISH = 15


def listen(settings: Settings) -> socket.socket:
    host = (settings.host or "").strip("[]*")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    both = family == socket.AF_INET6 and is_everywhere(host) and socket.has_dualstack_ipv6()
    address = (host, settings.port)
    return socket.create_server(address, family=family, backlog=1024, dualstack_ipv6=both)


def run(app: WSGIApplication, listener: socket.socket, when_ready: Callable[[], None]) -> None:
    """Serves until SIGTERM or Ctrl+C, and then lets the running requests finish."""

    def stop(_signal: int, _frame: object) -> None:
        listener.close()
        raise KeyboardInterrupt  # waitress catches it, waits up to 5 s for its threads, and returns

    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # it warns of every queued request
    gc.freeze()  # or each full collection would walk through all the imported code
    # A save gives way at each of its queries, and then waits this long for a thread that renders.
    sys.setswitchinterval(0.001)
    with suppress(KeyboardInterrupt):  # a second signal ends the waiting
        signal.signal(signal.SIGTERM, stop)
        signal.signal(signal.SIGINT, stop)
        when_ready()
        background = threading.enumerate()
        waitress.serve(
            app,
            sockets=[listener],
            ident="Scorekeeper",
            threads=THREADS,
            connection_limit=_connection_limit(),
            asyncore_use_poll=True,  # select() fails on file descriptors above 1023
            # The largest file and the form around it. Flask checks the lower limit for other forms.
            max_request_body_size=MAX_UPLOAD_BYTES + MAX_FORM_BYTES,
            # Buffer a download in a temporary file, so that a slow phone does not block a thread.
            outbuf_overflow=CHUNK_BYTES,
            outbuf_high_watermark=sys.maxsize,
            # --trust-localhost must see a forwarding header, to refuse requests through a proxy.
            clear_untrusted_proxy_headers=False,
        )
        # A large import takes longer than waitress waits.
        _join_threads(_EXTRA_SECONDS_TO_FINISH, but=background)


def _connection_limit() -> int:
    """Raises the limit on open files if it can. Past it, the database could not be opened."""
    if sys.platform == "win32":
        return 500  # select() takes 512 sockets there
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


def _join_threads(seconds: float, but: list[threading.Thread]) -> None:
    deadline = time.monotonic() + seconds
    for thread in threading.enumerate():
        if thread not in but:
            thread.join(deadline - time.monotonic())
