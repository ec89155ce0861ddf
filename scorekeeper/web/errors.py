"""A friendly page for everything that can go wrong, and a log that holds no link's key."""

import logging
import re

from flask import Flask, current_app, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFError
from werkzeug.exceptions import HTTPException, InternalServerError, NotFound

from scorekeeper.engine.text import _
from scorekeeper.storage import Deleted, Unavailable

log = logging.getLogger(__name__)

MAX_FORM_BYTES = 64 * 1024
MAX_ENTRANTS_BYTES = 480 * 1024
"""For a form with a tournament's entrants: 1,200 long names in any script."""
MAX_UPLOAD_BYTES = 20 * 1024 * 1024

NOT_SAVED = _("This was not saved: the database is busy, full or read-only. Try again.")

_KEY = re.compile(r"(?<=/join/)(\?\S+|[A-Za-z0-9_-]+)")  # a pasted link is in the query


def init_app(app: Flask) -> None:
    app.register_error_handler(HTTPException, _refused)
    app.register_error_handler(CSRFError, _without_token)
    app.register_error_handler(Unavailable, _unavailable)
    app.register_error_handler(Deleted, lambda _error: _refused(NotFound()))
    app.register_error_handler(Exception, _crashed)
    # Should the error page itself fail, Flask and then uvicorn log the path.
    for logger in (log, app.logger, logging.getLogger("uvicorn.error")):
        logger.addFilter(hide_keys)


def _refused(error: HTTPException) -> ResponseReturnValue:
    if error.code == 405 and request.method in ("GET", "HEAD"):
        # Back, a reload or the language switch can lead to the address that a form posted to.
        return redirect(_page_of_form(), 303)
    headers = [header for header in error.get_headers() if header[0] == "Allow"]
    dead_link = request.path.startswith("/join/")
    page = render_template("errors/page.html", status=error.code, dead_link=dead_link)
    return page, error.code or 500, headers


def _page_of_form() -> str:
    """The session for its own forms; else the address without its last part; else the home page."""
    routes = current_app.url_map.bind("")
    if "//" in request.path:  # matching it would raise a redirect
        return url_for("home.show")
    endpoint, values = routes.match(request.path, "POST")
    parent = request.path.rpartition("/")[0]
    if endpoint.startswith("session."):
        endpoint, values = "session.show", {"session_id": values["session_id"]}
    elif parent and routes.test(parent, "GET"):
        endpoint, values = routes.match(parent, "GET")
    else:
        endpoint, values = "home.show", {}
    return url_for(endpoint, group=request.args.get("group"), **values)


def _without_token(_error: CSRFError) -> ResponseReturnValue:
    return render_template("errors/page.html", status="token"), 403


def _unavailable(error: Unavailable) -> ResponseReturnValue:
    log.warning("%s", error)
    can_resend = request.method == "POST" and not request.files
    fields = list(request.form.items(multi=True)) if can_resend else None
    page = render_template("errors/unavailable.html", resend=fields)
    return page, 503, {"Retry-After": "2"}


def _crashed(error: Exception) -> ResponseReturnValue:
    log.error("Error in %s %s", request.method, request.url_rule, exc_info=error)
    return _refused(InternalServerError())


def hide_keys(record: logging.LogRecord) -> bool:
    """A filter for the loggers that report a crash, which may quote the request's address."""
    record.msg, record.args = _KEY.sub("<key>", record.getMessage()), None
    if record.exc_info:
        record.exc_text = _KEY.sub("<key>", logging.Formatter().formatException(record.exc_info))
    return True
