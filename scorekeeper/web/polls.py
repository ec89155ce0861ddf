"""Polls are most of all requests, and most of them find nothing new.

This middleware answers those with one query, before Flask sets up a request. Every other poll goes
on to its view, which must be right without it.
"""

from collections.abc import Callable, Iterable
from contextlib import suppress
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask
from werkzeug.exceptions import HTTPException

from scorekeeper.storage import Unavailable
from scorekeeper.storage.access import Visitor
from scorekeeper.turns import Turns
from scorekeeper.web import cookie
from scorekeeper.web.access import TOKEN
from scorekeeper.web.context import View
from scorekeeper.web.headers import HEADERS


def polled(version: Callable[..., str | None]) -> Callable[[View], View]:
    """Marks a view at `…/<id>/live?v=`.

    `version` takes a connection, a visitor and that id. It gives `None` for one who isn't let in.
    """

    def mark(view: View) -> View:
        vars(view)["version"] = version
        return view

    return mark


def is_poll(environ: WSGIEnvironment) -> bool:
    return bool(environ["REQUEST_METHOD"] == "GET" and environ["PATH_INFO"].endswith("/live"))


def init_app(app: Flask) -> None:
    inner = app.wsgi_app
    # Python runs one thread at a time, so a save would wait for every poll that runs beside it.
    polls = Turns(longest_wait=0.2)

    def answer(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if not is_poll(environ):
            return inner(environ, start_response)
        with polls.turn():
            if not _is_up_to_date(app, environ):
                return inner(environ, start_response)
        start_response("204 No Content", list(HEADERS.items()))
        return []

    app.wsgi_app = answer  # type: ignore[method-assign]


def _is_up_to_date(app: Flask, environ: WSGIEnvironment) -> bool:
    with suppress(HTTPException, Unavailable):  # the view runs into the same, and says so
        endpoint, values = app.url_map.bind("").match(environ["PATH_INFO"])
        version = getattr(app.view_functions[endpoint], "version", None)
        if version and all(map(TOKEN.fullmatch, values.values())):
            request = app.request_class(environ, populate_request=False)
            visitor = Visitor(cookie.content(app, request).get("phone", ""))
            with app.extensions["database"].autocommit() as connection:
                latest = version(connection, visitor, **values)
            return latest is not None and latest == request.args.get("v")
    return False
