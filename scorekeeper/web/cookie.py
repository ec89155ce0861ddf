"""The signed cookie: one for each install, and good whatever the server's clock says."""

import hmac
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Any

from flask import Flask, Request
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface
from itsdangerous import BadSignature


def init_app(app: Flask) -> None:
    # Browsers send a host's cookies to all its ports, so each install needs a name of its own.
    install = hmac.digest(app.config["SECRET_KEY"].encode(), b"cookie name", "sha256").hex()[:8]
    app.config["SESSION_COOKIE_NAME"] = f"scorekeeper-{install}"
    app.session_interface = _SessionInterface()


def content(app: Flask, request: Request) -> Mapping[str, Any]:
    for value in request.cookies.getlist(app.config["SESSION_COOKIE_NAME"]):
        with suppress(BadSignature):
            return _verified(app, value)
    return {}


@lru_cache(maxsize=4096)  # a phone sends the same one with every poll
def _verified(app: Flask, value: str) -> Mapping[str, Any]:
    serializer = SecureCookieSessionInterface().get_signing_serializer(app)
    assert serializer  # the app always has a secret
    # No `max_age`: it would refuse every cookie once the clock is set back.
    return dict(serializer.loads(value))


class _SessionInterface(SecureCookieSessionInterface):
    def open_session(self, app: Flask, request: Request) -> SecureCookieSession:
        return self.session_class(content(app, request))
