"""A group's data: exporting all of it, importing files, and undoing an import."""

import hashlib
import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Self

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
from scorekeeper.exchange import importer, wording
from scorekeeper.exchange.export import GroupExport
from scorekeeper.exchange.files import File
from scorekeeper.exchange.plan import Plan, Verdict
from scorekeeper.exchange.planning import make_plan
from scorekeeper.storage import Deleted, Unavailable, imports, quota, uploads
from scorekeeper.storage.tables import GroupRow, ImportRow, new_key
from scorekeeper.web import language
from scorekeeper.web.access import current_group, group_page
from scorekeeper.web.attachments import attachment, slug
from scorekeeper.web.context import database, today
from scorekeeper.web.errors import MAX_FORM_BYTES, MAX_UPLOAD_BYTES, NOT_SAVED
from scorekeeper.web.filters import export_filter
from scorekeeper.web.flash import redirect_saying
from scorekeeper.web.long_requests import long_request

log = logging.getLogger(__name__)

blueprint = Blueprint("data", __name__)

_LISTED_IMPORTS = 10
_GONE = _("The import has stopped: its group or one of its sessions was deleted meanwhile.")


@dataclass
class Outcome:
    """What the page says about an import. A long one fills it in while the page is being sent."""

    group: GroupRow
    report: list[Text] = field(default_factory=list)
    session_id: str | None = None
    """The only one that the import was about."""
    error: str | None = None
    status: int = 200

    def of_applying(self, plan: Plan, key: str) -> ResponseReturnValue:
        steps = self._steps(job := importer.Import(database(), plan), plan, key)
        if job.is_long:  # its status can't wait for the end
            page = stream_template("data.html", steps=steps, outcome=self)
            return Response(page, headers={"X-Accel-Buffering": "no"})
        list(steps)
        return self.render()

    def _steps(self, job: importer.Import, plan: Plan, key: str) -> Iterator[importer.Progress]:
        with self.catching_refusals():
            yield from job.check()
            self.tell(job.save(key), [each.id for step in plan.steps[:2] for each in step.stored])
            if job.missed:
                self.report.append(_("A session has changed here meanwhile, and stays as it is."))
            self.report += wording.of_different_tournaments(job.different_tournaments)
            self.report += wording.verdicts(plan, Verdict.OLDER)

    def tell(self, done: ImportRow, known: Sequence[str] = ()) -> Self:
        with database().reading() as db:
            about = [*imports.session_ids(db, done.id, limit=2), *done.taken] or known
        self.report, self.session_id = wording.outcome(done), about[0] if len(about) == 1 else None
        return self

    @contextmanager
    def catching_refusals(self) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            words = _("Nothing was imported. %(cause)s", cause=refusal.reason)
            self.error, self.status = language.say_about_file(words), 422
        except Deleted:  # a page that is being sent can't become the error page
            self.error, self.status = language.say(_GONE), 409
        except Unavailable as error:
            log.warning("%s", error)
            self.error, self.status = language.say(NOT_SAVED), 503

    def latest_imports(self) -> list[tuple[ImportRow, list[Text]]]:
        with database().reading() as db:
            rows = imports.standing(db, self.group.id)
        rows = [row for row in rows if row.added or row.taken or row.declined or row.tournaments]
        return [(row, wording.outcome(row)) for row in rows[:_LISTED_IMPORTS]]

    def render(self) -> ResponseReturnValue:
        return render_template("data.html", steps=None, outcome=self), self.status


@blueprint.url_value_preprocessor
def _allow_large_upload(endpoint: str | None, _values: object) -> None:
    """This runs before the CSRF check reads the form."""
    if endpoint == "data.upload" and request.mimetype == "multipart/form-data":
        request.max_content_length = MAX_UPLOAD_BYTES + MAX_FORM_BYTES


@blueprint.get("/data")
@group_page
def show() -> ResponseReturnValue:
    return Outcome(current_group()).render()


@blueprint.get("/export/sessions.json")
@group_page
@long_request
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
@long_request
def upload() -> ResponseReturnValue:
    """Session files that leave nothing to ask are imported at once."""
    with (outcome := Outcome(group := current_group())).catching_refusals():
        quota.check_import(database(), group.id)
        files = _uploaded()
        if all(file.is_session_file for file in files):
            plan = make_plan(database(), group.id, files, [], today())
            if not plan.open_steps:
                digests = (hashlib.sha256(file.content).hexdigest() for file in files)
                return outcome.of_applying(plan, import_key(*digests))
        token = uploads.keep(database(), group.id, files)
        return redirect(url_for("import_preview.show", upload=token), 303)
    return outcome.render()


@blueprint.post("/data/undo")
@long_request
def undo() -> ResponseReturnValue:
    try:
        left = importer.undo(database(), current_group().id, request.form.get("import", 0, int))
    except Refusal as refusal:
        return redirect_saying(refusal.reason, url_for("data.show"))
    words = _("The import is undone.")
    if left:
        words = _("The import is undone, but for sessions played on since: %(count)s.", count=left)
    return redirect_saying(words, url_for("data.show"))


def import_key(*facts: str) -> str:
    """The same for a form that is sent again with the same content."""
    return hashlib.sha256(ascii((request.form.get("key") or new_key(), facts)).encode()).hexdigest()


def _uploaded() -> Sequence[File]:
    sent = [each for each in request.files.getlist("file") if each]
    if not (files := [File.named(each.filename or "", each.stream.read()) for each in sent]):
        raise Refusal(_("Choose a file first."))
    if sum(len(file.content) for file in files) > MAX_UPLOAD_BYTES:
        abort(413)
    return files
