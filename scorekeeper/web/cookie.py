"""The signed cookie: one for each install, and good whatever the server's clock says."""

import hmac

from flask import Flask, Request
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface
from itsdangerous import BadSignature


def init_app(app: Flask) -> None:
    # Browsers send a host's cookies to all its ports, so each install needs a name of its own.
    install = hmac.digest(app.config["SECRET_KEY"].encode(), b"cookie name", "sha256").hex()[:8]
    app.config["SESSION_COOKIE_NAME"] = f"scorekeeper-{install}"
    app.session_interface = _SessionInterface()


class _SessionInterface(SecureCookieSessionInterface):
    def open_session(self, app: Flask, request: Request) -> SecureCookieSession:
        serializer = self.get_signing_serializer(app)
        assert serializer  # the app always has a secret
        for value in request.cookies.getlist(self.get_cookie_name(app)):
            try:
                # No `max_age`: it would refuse every cookie once the clock is set back.
                return self.session_class(serializer.loads(value))
            except BadSignature:
                continue
        return self.session_class()
