"""Opening a link: by a tap, by pasting it, or as a messenger that only wants a preview."""

import re

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask import session as cookie
from flask.typing import ResponseReturnValue
from werkzeug import Response

from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.text import _
from scorekeeper.storage import access, quota
from scorekeeper.storage.tables import GroupRow, TournamentRow, new_key
from scorekeeper.web.access import TOKEN, group_page_if_several, pass_the_group_on
from scorekeeper.web.context import database

blueprint = Blueprint("join", __name__)

_KEY_IN_LINK = re.compile(rf"/join/({TOKEN.pattern})(?![\w-])")

# By name, since "bot" is also in the names of phones and of scripts that must get in.
# iMessage calls itself facebookexternalhit, and Signal calls itself WhatsApp.
_PREVIEW_AGENTS = re.compile(
    r"^WhatsApp|^Viber|^Synapse|facebookexternalhit|meta-external|GoogleMessages|PageRenderer"
    r"|(Apple|bing|Discord|Google|LinkedIn|Mattermost-|Slack|Telegram|Twitter)bot"
    r"|(Uri|URL |Link|Microsoft|Bing)Preview|kakaotalk-scrap|Iframely|Embedly",
    re.IGNORECASE,
)
_PREFETCH_HEADERS = ("Sec-Purpose", "Purpose", "X-Purpose", "X-Moz")


@blueprint.get("/join/<key>")
def follow(key: str) -> ResponseReturnValue:
    if not TOKEN.fullmatch(key):
        abort(404)
    with database().reading() as db:
        group_id = access.group_of_link(db, key) or abort(404)
    if _is_prefetch() or (_is_preview() and "open" not in request.args):
        # A browser drops a prefetch that is refused, and asks again on the tap.
        return render_template("join.html"), 403 if _is_prefetch() else 200
    try:
        quota.check_can_admit(database(), group_id)
    except Refusal as refusal:
        return render_template("errors/page.html", status=409, reason=refusal.reason), 409
    phone = cookie.get("phone") or new_key()
    with database().writing() as db:
        opened = access.open_link(db, phone, key)
    if opened is None:
        abort(404)
    cookie.permanent = True
    cookie["phone"] = phone
    if isinstance(opened, GroupRow):
        cookie["group"] = opened.id
        return redirect(url_for("home.show"), 303)
    if isinstance(opened, TournamentRow):
        return redirect(url_for("ranking.show", tournament_id=opened.id), 303)
    return redirect(url_for("session.show", session_id=opened.id), 303)


@blueprint.after_app_request
def keep_key_out_of_referrers(response: Response) -> Response:
    """By path, since a link with a slash after it matches no route and still holds the key."""
    if request.path.startswith("/join/"):
        response.headers["Referrer-Policy"] = "no-referrer"
    return response


@blueprint.get("/join/")
@group_page_if_several
def paste() -> ResponseReturnValue:
    """For a browser with no address bar: a home-screen app, a scanner.

    A GET, like the link itself: a CSRF token would make the error pages differ from one another.
    Under /join/, because those addresses are kept out of logs and Referer headers.
    """
    pass_the_group_on()
    if (pasted := request.args.get("link")) is None:
        return render_template("pasted_link.html", pasted="", error=None)
    try:
        return redirect(url_for("join.follow", key=_key_in(pasted.strip())), 303)
    except Refusal as refusal:
        return render_template("pasted_link.html", pasted=pasted, error=refusal.reason), 422


def _key_in(text: str) -> str:
    """The host is ignored: one server has many addresses, and no other server is ever opened."""
    if found := _KEY_IN_LINK.search(text):
        return found[1]
    if TOKEN.fullmatch(text):
        return text
    raise Refusal(_("Paste the whole link from a Share page. It has /join/ and a long code in it."))


def _is_preview() -> bool:
    return request.method == "HEAD" or bool(_PREVIEW_AGENTS.search(request.user_agent.string))


def _is_prefetch() -> bool:
    purposes = (request.headers.get(name, "") for name in _PREFETCH_HEADERS)
    return any(purpose.startswith(("prefetch", "preview")) for purpose in purposes)
