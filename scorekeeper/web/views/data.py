"""A group's data: exporting all of it, and importing a file."""

import logging
from collections.abc import Iterator
from dataclasses import dataclass, field

from flask import (
    Blueprint,
    Response,
    abort,
    redirect,
    render_template,
    request,
    stream_template,
    url_for,
)
from flask.typing import ResponseReturnValue

from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.text import Text, _
from scorekeeper.exchange.export import GroupExport
from scorekeeper.exchange.file_kind import FileKind, kind_of
from scorekeeper.exchange.importer import Import, Progress
from scorekeeper.exchange.matches import Match, summary
from scorekeeper.exchange.offers import offered_file
from scorekeeper.exchange.session_file import read_file
from scorekeeper.storage import Unavailable
from scorekeeper.storage.tables import GroupRow
from scorekeeper.storage.uploads import Uploads
from scorekeeper.web import language
from scorekeeper.web.access import TOKEN, current_group, group_page
from scorekeeper.web.attachments import attachment, slug
from scorekeeper.web.context import database, settings, today
from scorekeeper.web.errors import MAX_FORM_BYTES, MAX_UPLOAD_BYTES, NOT_SAVED
from scorekeeper.web.filters import export_filter
from scorekeeper.web.flash import redirect_saying

log = logging.getLogger(__name__)

blueprint = Blueprint("data", __name__)


@dataclass
class _Outcome:
    report: list[Text] = field(default_factory=list)
    matches: list[Match] = field(default_factory=list)
    upload: str | None = None
    """The token under which the sessions with an offer are kept."""
    session_id: str | None = None
    error: str | None = None
    status: int = 200

    def refuse(self, reason: Text, status: int) -> None:
        # The reason may quote the file, which can hold a lone surrogate.
        self.error, self.status = language.say(reason).encode(errors="replace").decode(), status


@blueprint.url_value_preprocessor
def _allow_large_upload(endpoint: str | None, _values: object) -> None:
    """This runs before the CSRF check reads the form."""
    if endpoint == "data.upload" and request.mimetype == "multipart/form-data":
        request.max_content_length = MAX_UPLOAD_BYTES + MAX_FORM_BYTES


@blueprint.get("/data")
@group_page
def show() -> str:
    return _render(current_group(), _Outcome())


@blueprint.get("/export/sessions.json")
@group_page
def export() -> Response:
    group = current_group()
    content = GroupExport(database(), group.id, export_filter(group.id)).content()
    name = f"scorekeeper-{slug(f'{group.name} sessions')}.json"
    return attachment(content, "application/json", name)


@blueprint.get("/import")
@group_page
def after_reload() -> ResponseReturnValue:
    """The form's address, reached by a reload or the language switch."""
    current_group()
    return redirect(url_for("data.show"), 303)


@blueprint.post("/import")
def upload() -> ResponseReturnValue:
    group, outcome = current_group(), _Outcome()
    try:
        if kind_of(content := _uploaded()) is not FileKind.SESSION_FILE:
            token = Uploads(settings().data_dir, group.id).keep(content)
            return redirect(url_for("sheet_import.preview", upload=token), 303)
        job = Import(database(), group.id, read_file(content), today())
    except Refusal as refusal:
        outcome.refuse(refusal.reason, 422)
        return _render(group, outcome), outcome.status
    return run_import(group, job)


def run_import(group: GroupRow, job: Import) -> ResponseReturnValue:
    outcome = _Outcome()
    steps = _run(group, job, request.form.get("key", ""), outcome)
    if job.is_long:  # the page arrives as the work goes on, so its status can't wait for the end
        page = stream_template("data.html", group=group, steps=steps, outcome=outcome)
        return Response(page, headers={"X-Accel-Buffering": "no"})
    list(steps)
    return _render(group, outcome), outcome.status


def upload_expired() -> ResponseReturnValue:
    words = _("That file is no longer here. Choose it again.")
    return redirect_saying(words, url_for("data.show"))


def _uploaded() -> bytes:
    if not (file := request.files.get("file")):
        raise Refusal(_("Choose a file first."))
    if len(content := file.stream.read(MAX_UPLOAD_BYTES + 1)) > MAX_UPLOAD_BYTES:
        abort(413)
    return content


def _run(group: GroupRow, job: Import, key: str, outcome: _Outcome) -> Iterator[Progress]:
    try:
        yield from job.check()
        if any(match.offer for match in job.matches):  # first, so that a full disk imports nothing
            outcome.upload = Uploads(settings().data_dir, group.id).keep(offered_file(job.matches))
        report = job.save(key if TOKEN.fullmatch(key) else None)
        if outcome.upload and not job.added:  # "stays as it is" would contradict the offers
            report = []
        outcome.report, outcome.matches = [*report, *summary(job.matches)], job.matches
        outcome.session_id = job.session_to_open()
    except Refusal as refusal:
        outcome.refuse(refusal.reason, 422)
    except Unavailable as error:
        log.warning("%s", error)
        outcome.refuse(NOT_SAVED, 503)


def _render(group: GroupRow, outcome: _Outcome) -> str:
    return render_template("data.html", group=group, steps=None, outcome=outcome)
