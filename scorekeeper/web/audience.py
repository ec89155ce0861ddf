"""Rendering something once for all the phones that show it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple
from wsgiref.util import setup_testing_defaults

from flask import Flask, current_app, g, request
from flask_wtf.csrf import generate_csrf

from scorekeeper.engine.text import Language
from scorekeeper.storage.tables import new_key
from scorekeeper.web import language

# Random, so that nobody can type one into a note.
_CSRF_PLACEHOLDER, _KEY_PLACEHOLDER = new_key(), new_key()


class Audience(NamedTuple):
    """All that a cached render knows of the request."""

    app: Flask
    language: Language
    script_name: str

    @classmethod
    def of_request(cls) -> "Audience":
        script_name = request.environ.get("SCRIPT_NAME", "")
        return cls(current_app.extensions["app"], language.current(), script_name)

    @contextmanager
    def context(self) -> Iterator[None]:
        """A request without a cookie, so that only a cached function's arguments reach its page."""
        environ = {"SCRIPT_NAME": self.script_name, "PATH_INFO": "/"}
        setup_testing_defaults(environ)
        with self.app.app_context(), self.app.request_context(environ):
            g.language = self.language
            g.csrf_token, g.key_prefix = _CSRF_PLACEHOLDER, _KEY_PLACEHOLDER
            yield


def form_key() -> str:
    return f"{g.get('key_prefix', '')}{new_key()}"


def for_this_phone(html: bytes) -> bytes:
    """Gives the forms of a cached render this phone's CSRF token, and keys that no other has."""
    if _CSRF_PLACEHOLDER.encode() in html:
        html = html.replace(_CSRF_PLACEHOLDER.encode(), generate_csrf().encode())
    return html.replace(_KEY_PLACEHOLDER.encode(), new_key().encode())
