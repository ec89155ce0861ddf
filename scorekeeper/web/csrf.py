"""Refusing forms that another site has made a phone send."""

from flask import Flask, request
from flask_wtf.csrf import CSRFError, CSRFProtect

csrf = CSRFProtect()


def init_app(app: Flask) -> None:
    if (app.extensions["settings"].public_url or "").startswith("https:"):
        app.before_request(_refuse_forms_from_elsewhere)
    csrf.init_app(app)


def _refuse_forms_from_elsewhere() -> None:
    """A sibling subdomain can set a cookie whose CSRF token it knows, but can't fake `Origin`.

    Browsers always send that header or `Referer`. A script may send neither. A pocket's sync comes
    from another site, and its cookie counts for nothing.
    """
    source = request.origin or request.referrer
    is_from_elsewhere = source and not f"{source}/".startswith(f"https://{request.host.lower()}/")
    if request.method == "POST" and is_from_elsewhere and request.blueprint != "sync":
        raise CSRFError
