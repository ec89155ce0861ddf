"""The sessions of an imported file that continue stored ones, or have diverged from them."""

import hashlib
from collections.abc import Sequence

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.text import Text, _
from scorekeeper.exchange import offers
from scorekeeper.exchange.matches import Match
from scorekeeper.sessions.conflicts import Conflict
from scorekeeper.sessions.save import is_saved
from scorekeeper.storage.tables import GroupRow
from scorekeeper.storage.uploads import Uploads
from scorekeeper.web.access import current_group, group_page
from scorekeeper.web.context import database, settings, today
from scorekeeper.web.flash import redirect_saying
from scorekeeper.web.idempotency import posted_key
from scorekeeper.web.views.data import upload_expired

blueprint = Blueprint("import_offers", __name__)

_CHANGED = _("A session has changed here meanwhile, and nothing was added to it. Check again.")


@blueprint.app_template_global()
def offers_digest(matches: Sequence[Match]) -> str:
    """Of the stored sheets as an offer showed them. A list of thousands wouldn't fit a form."""
    seen = [(match.stored.id, match.offer and match.offer.sheet_revision) for match in matches]
    return hashlib.sha256(ascii(seen).encode()).hexdigest()[:32]


@blueprint.get("/import/offers")
@group_page
def show() -> ResponseReturnValue:
    group = current_group()
    return _render(group, matches) if (matches := _compared(group)) else upload_expired()


@blueprint.post("/import/offers")
def submit() -> ResponseReturnValue:
    """For the session that the form names, or else for all that have the same kind of offer."""
    group, origin = current_group(), request.form.get("session")
    if not (matches := _compared(group)):
        return upload_expired()
    chosen = [match for match in matches if origin in (None, match.origin)]
    try:
        done = _keep_both(group, chosen) if request.form.get("do") == "keep" else _add(chosen)
    except Conflict:
        return _render(group, _compared(group), _CHANGED), 409
    except Refusal as refusal:
        return _render(group, matches, refusal.reason), 422
    return redirect_saying(done, url_for("import_offers.show", upload=request.values["upload"]))


def _add(chosen: Sequence[Match]) -> Text:
    key, offered = posted_key(), [match for match in chosen if match.can_continue]
    if not offered:  # a form that is sent again gets the same answer
        added = sum(is_saved(database(), match.stored.id, key) for match in chosen)
    elif request.form.get("seen") == offers_digest(offered):
        added = sum(offers.add_the_rest(database(), match, key) for match in offered)
    else:
        raise Conflict
    if not added or added < len(offered):
        raise Conflict
    return offers.continued_words(added)


def _keep_both(group: GroupRow, chosen: Sequence[Match]) -> Text:
    """A copy changes no stored session, so a save since the offer doesn't stand in its way."""
    if not (diverged := [match for match in chosen if match.has_diverged]):
        return _("No further copy is needed.")
    key = posted_key().key
    return offers.kept_words(offers.keep_both(database(), group.id, diverged, today(), key))


def _compared(group: GroupRow) -> list[Match]:
    """Empty if the upload has expired, or is a spreadsheet."""
    content = Uploads(settings().data_dir, group.id).find(request.values.get("upload", ""))
    try:
        return offers.compare(database(), group.id, content, today()) if content else []
    except Refusal:
        return []


def _render(group: GroupRow, matches: Sequence[Match], error: Text | None = None) -> str:
    upload = request.values["upload"]
    return render_template(
        "import_offers.html", group=group, matches=matches, upload=upload, error=error
    )
