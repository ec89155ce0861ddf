"""Saying what a POST did, on the page that it redirects to.

Flask's own `flash` gives its messages to whichever page is rendered next, which may be a poll's or
a missing icon's. It also piles them up in the cookie of a script that follows no redirects.
"""

from urllib.parse import unquote, urlsplit

from flask import redirect, request
from flask import session as cookie
from werkzeug import Response

from scorekeeper.engine.text import Text
from scorekeeper.web import language


def redirect_saying(message: Text, location: str) -> Response:
    target = urlsplit(location)
    cookie["flash"] = [unquote(target.path), target.fragment, language.say(message)]
    return redirect(location, 303)


def flashed(anchor: str = "") -> str:
    """The message for this page, or for the part of it that has this anchor. It shows once."""
    *target, message = cookie.get("flash", [""])
    if request.method != "GET" or target != [unquote(request.script_root) + request.path, anchor]:
        return ""
    del cookie["flash"]
    return str(message)
