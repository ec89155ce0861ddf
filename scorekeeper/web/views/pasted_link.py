"""Opening a link by pasting it, for a browser with no address bar: a home-screen app, a scanner."""

import re

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.text import _
from scorekeeper.web.access import TOKEN

blueprint = Blueprint("pasted_link", __name__)

_KEY_IN_LINK = re.compile(rf"/join/({TOKEN.pattern})(?![\w-])")


# A GET, like the link itself: a CSRF token would make the error pages differ from one another.
# Under /join/, because those addresses are kept out of logs and Referer headers.
@blueprint.get("/join/")
def follow() -> ResponseReturnValue:
    if (pasted := request.args.get("link")) is None:
        return render_template("pasted_link.html", pasted="", error=None)
    try:
        return redirect(url_for("groups.join", key=_key_in(pasted.strip())), 303)
    except Refusal as refusal:
        return render_template("pasted_link.html", pasted=pasted, error=refusal.reason), 422


def _key_in(text: str) -> str:
    """The host is ignored: one server has many addresses, and no other server is ever opened."""
    if found := _KEY_IN_LINK.search(text):
        return found[1]
    if TOKEN.fullmatch(text):
        return text
    raise Refusal(_("Paste the whole link from a Share page. It has /join/ and a long code in it."))
