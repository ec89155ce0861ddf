"""From uvicorn's ASGI to the app's WSGI, so that no thread ever waits for a slow phone.

A request gets a thread once all of it has come, and a download gets one for each chunk. The stock
adapters hold a thread for a whole request, and have one queue for polls and saves.
"""

import re
import sys
from collections.abc import Awaitable, Callable, Generator
from contextvars import Context
from dataclasses import dataclass
from tempfile import SpooledTemporaryFile
from typing import IO, Any
from urllib.parse import unquote
from wsgiref.types import WSGIApplication, WSGIEnvironment

from scorekeeper.server.connections import Connection, Connections
from scorekeeper.server.workers import Workers
from scorekeeper.web.errors import MAX_FORM_BYTES, MAX_UPLOAD_BYTES
from scorekeeper.web.polls import is_poll

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

MAX_BODY_BYTES = MAX_UPLOAD_BYTES + MAX_FORM_BYTES
"""The largest file and the form around it. Flask checks the lower limit for other forms."""


@dataclass(frozen=True)
class Bridge:
    app: WSGIApplication
    connections: Connections
    pages: Workers
    polls: Workers
    """They have a queue of their own, so that no save ever waits behind them."""

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if connection := self.connections.open.get((scope["client"], scope["server"])):
            await self._serve(connection, scope, receive, send)
        while (await receive())["type"] != "http.disconnect":
            pass  # uvicorn logs an error for a missing answer, unless it knows that the phone left

    async def _serve(
        self, connection: Connection, scope: Message, receive: Receive, send: Send
    ) -> None:
        environ = _environ(scope)
        head = scope["raw_path"], scope["query_string"], *map(b"".join, scope["headers"])
        connection.has_read(16 + sum(map(len, head)))
        with SpooledTemporaryFile(MAX_FORM_BYTES) as body:
            size = int(environ.get("CONTENT_LENGTH", 0))
            if size > MAX_BODY_BYTES or (size := await _read(connection, receive, body)) < 0:
                for message in _TOO_LARGE:
                    await send(message)
                return
            environ |= {"wsgi.input": body, "CONTENT_LENGTH": str(size)}
            with connection.answering():
                await self._answer(connection, environ, send)

    async def _answer(self, connection: Connection, environ: WSGIEnvironment, send: Send) -> None:
        workers = self.polls if (polling := is_poll(environ)) else self.pages
        parts, context = _parts(self.app, environ), Context()  # Flask's follows it between threads
        part: list[Message] = []

        def next_part() -> list[Message]:
            has_left = connection.transport.is_closing() or (connection.has_ended and polling)
            if has_left and (part or environ["REQUEST_METHOD"] != "POST"):  # a save still runs
                context.run(parts.close)
            return context.run(next, parts, [])

        while True:
            with connection.waiting_for_the_app():
                part = await workers.run(next_part)
            if part and "headers" in part[0] and self.connections.are_scarce:
                part[0]["headers"].append((b"Connection", b"close"))
            for message in part:
                await send(message)
            if not (part and part[-1]["more_body"]):
                return


async def _read(connection: Connection, receive: Receive, body: IO[bytes]) -> int:
    """Its size, or -1 if it is too large or was cut off."""
    while (message := await receive())["type"] == "http.request":
        connection.has_read(body.write(message["body"]))
        if (size := body.tell()) > MAX_BODY_BYTES:
            break
        if not message["more_body"]:
            body.seek(0)
            return size
    return -1


def _environ(scope: Message) -> WSGIEnvironment:
    path = re.sub(r"^(https?://[^/]*)?/*", "/", scope["raw_path"].decode(), count=1)
    environ: WSGIEnvironment = {
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": "",
        "PATH_INFO": unquote(path, "latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_NAME": scope["server"][0],
        "SERVER_PORT": str(scope["server"][1]),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "REMOTE_ADDR": scope["client"][0],
        "wsgi.version": (1, 0),
        "wsgi.url_scheme": "http",
        "wsgi.errors": sys.stderr,
        "wsgi.input_terminated": True,
        "wsgi.multithread": True,
        "wsgi.multiprocess": False,
        "wsgi.run_once": False,
    }
    values: dict[bytes, list[bytes]] = {}
    for name, value in scope["headers"]:
        if b"_" not in name:  # it would pass for the same name with a hyphen
            values.setdefault(name, []).append(value)
    for name, each in values.items():
        key = name.decode("latin-1").upper().replace("-", "_")
        key = key if key in ("CONTENT_LENGTH", "CONTENT_TYPE") else f"HTTP_{key}"
        environ[key] = (b"; " if name == b"cookie" else b", ").join(each).decode("latin-1")
    environ.pop("HTTP_TRANSFER_ENCODING", None)  # uvicorn has undone it
    return environ


def _parts(app: WSGIApplication, environ: WSGIEnvironment) -> Generator[list[Message], None, None]:
    """The answer: in one part if it names its length, and else in a part for each chunk."""
    head: list[Message] = []

    def start_response(status: str, headers: list[tuple[str, str]], _error: object = None) -> Any:
        head[:] = [_head(int(status[:3]), headers)]

    content, rest = app(environ, start_response), b""
    try:
        if head and any(name == b"Content-Length" for name, _value in head[0]["headers"]):
            rest = b"".join(content)
        else:
            for chunk in content:
                yield [*head, _body(chunk, more=True)]
                head.clear()
    finally:
        if hasattr(content, "close"):
            content.close()
    yield [*head, _body(rest)]


def _head(status: int, headers: list[tuple[str, str]]) -> Message:
    encoded = [(name.encode(), value.encode("latin-1")) for name, value in headers]
    return {"type": "http.response.start", "status": status, "headers": encoded}


def _body(content: bytes, *, more: bool = False) -> Message:
    return {"type": "http.response.body", "body": content, "more_body": more}


_TOO_LARGE = (
    _head(413, [("Content-Type", "text/plain"), ("Connection", "close")]),
    _body(b"Request Entity Too Large. The limit is %d MB.\n" % (MAX_UPLOAD_BYTES // 2**20)),
)
