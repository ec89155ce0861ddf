"""The preview of an upload: its file, its questions and its plan. The upload keeps the answers."""

from dataclasses import dataclass, field

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict

from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.text import _
from scorekeeper.exchange import wording
from scorekeeper.exchange.files import File, quoted
from scorekeeper.exchange.plan import Plan, Verdict
from scorekeeper.exchange.planning import make_plan
from scorekeeper.exchange.spreadsheets.found import Found
from scorekeeper.exchange.spreadsheets.mapping import Mapping
from scorekeeper.exchange.spreadsheets.reader import Spreadsheets
from scorekeeper.exchange.spreadsheets.tabs import Question
from scorekeeper.games import other_games, plain_sheet
from scorekeeper.storage import imports, uploads, variants
from scorekeeper.storage.tables import GroupRow, UploadRow
from scorekeeper.web.access import TOKEN, current_group, group_page
from scorekeeper.web.context import database, today
from scorekeeper.web.flash import redirect_saying
from scorekeeper.web.grid import grid_of
from scorekeeper.web.import_form import ImportForm
from scorekeeper.web.session_page.render import is_htmx
from scorekeeper.web.views.data import import_key, run_import, show_outcome

blueprint = Blueprint("import_preview", __name__)

_SHOWN_SESSIONS, _SHOWN_OFFERS = 10, 20


@dataclass
class _Reading:
    spreadsheets: Spreadsheets = field(default_factory=lambda: Spreadsheets(Mapping()))
    question: Question | None = None
    plan: Plan | None = None


@blueprint.get("/import/preview")
@group_page
def show() -> ResponseReturnValue:
    group = current_group()
    if not (upload := _upload(group)):
        return _expired()
    form = ImportForm(MultiDict(upload.formdata))
    return _render(group, upload, form, _read(upload, form))


@blueprint.post("/import/preview")
def submit() -> ResponseReturnValue:
    """Keeps the answers. It imports only what the preview has shown."""
    group = current_group()
    if not (upload := _upload(group)):
        return _expired()
    form = ImportForm(_answers())
    key, address = import_key(request.form.get("seen", "")), url_for(".show", upload=upload.token)
    with database().writing() as db:
        uploads.set_formdata(db, upload.token, form.raw_data)
        done = imports.with_key(db, group.id, key)
    if request.form.get("do") != "import":
        return redirect(address if is_htmx() else f"{address}#next", 303)
    if done:
        return show_outcome(group, done)
    if not (plan := (reading := _read(upload, form)).plan):
        return _render(group, upload, form, reading), 422
    try:
        if request.form.get("seen") != form.digest(plan):
            raise Refusal(
                _("Not imported yet, since something has changed. Check this again."), "seen"
            )
        form.choose(plan)
    except Refusal as refusal:
        form.add_error(refusal)
        return _render(group, upload, form, reading), 409 if refusal.field == "seen" else 422
    return run_import(group, plan, key)


def _answers() -> MultiDict[str, str]:
    """Tabs that are ticked as they were offered are no answer to which of them count."""
    sent = MultiDict([(name, value) for name, value in request.form.items(multi=True) if value])
    if "without_tab" in sent:
        sent.setlist("tabs", [tab for tab in sent.getlist("tabs") if tab != sent["without_tab"]])
    elif sent.getlist("tabs") == sent.getlist("usual_tabs"):
        sent.poplist("tabs")
    return sent


def _upload(group: GroupRow) -> UploadRow | None:
    token = request.args.get("upload", "")
    with database().reading() as db:
        return uploads.find(db, group.id, token) if TOKEN.fullmatch(token) else None


def _expired() -> ResponseReturnValue:
    answer = redirect_saying(
        _("That file is no longer here. Choose it again."), url_for("data.show")
    )
    return ("", {"HX-Redirect": answer.location}) if is_htmx() else answer


def _read(upload: UploadRow, form: ImportForm) -> _Reading:
    """A refusal that is no question ends up among the form's errors."""
    with database().reading() as db:
        files = [File(*each) for each in uploads.files_of(db, upload.token)]
    reading = _Reading()
    try:
        spreadsheets = reading.spreadsheets = Spreadsheets(form.mapping())
        spreadsheets.read([file for file in files if not file.is_session_file])
        if undated := next((found for found in spreadsheets.sessions if not found.date), None):
            raise Question(_("The file gives no date. When was this played?"), "date", undated.tab)
        reading.plan = make_plan(database(), upload.group_id, files, spreadsheets.sessions, today())
    except Question as question:
        reading.question = question
    except Refusal as refusal:
        form.add_error(refusal)
    return reading


def _render(group: GroupRow, upload: UploadRow, form: ImportForm, reading: _Reading) -> str:
    plan, found = reading.plan, reading.spreadsheets.sessions
    with database().reading() as db:
        own = variants.of_game(db, group.id, plain_sheet().key)
    games = {key: game.name for key, game in other_games().items()}
    tabs, layouts = (
        [tab for tab in reading.spreadsheets.tabs if tab.name],
        reading.spreadsheets.layouts,
    )
    usual = [tab.label or tab.name for tab in tabs if not tab.hidden]
    form.tabs.raw_data = form.tabs.raw_data or usual
    form.newer.raw_data = form.newer.raw_data or ["replace"]
    return render_template(
        "import/preview.html",
        **vars(reading),
        group=group,
        upload=upload,
        form=form,
        grid=grid_of(reading.spreadsheets, reading.question, form.shown.text),
        games=games | {f"/{row.name}": row.name for row in own if not row.hidden},
        tabs=[tab.label or tab.name for tab in tabs],
        usual_tabs=usual,
        shown_tabs={each.tab.label: each.tab.label for each in layouts[1:]},
        quoted=quoted,
        **(_about(plan, form, found) if plan else {}),
    )


def _about(plan: Plan, form: ImportForm, found: list[Found]) -> dict[str, object]:
    sums, open_steps = wording.player_sums(database(), plan.group_id, found), plan.open_steps
    by_verdict = {verdict: [s for s in open_steps if s.verdict is verdict] for verdict in Verdict}
    return {
        "seen": form.digest(plan),
        "sentences": [*(wording.findings(found, sums) if found else ()), *wording.verdicts(plan)],
        "sums": sums[: wording.MOST_NAMES],
        "sessions": [wording.summary_of(plan.replay(each)) for each in found[:_SHOWN_SESSIONS]],
        "offers": {
            verdict: (
                len(steps),
                [wording.offer_of(database(), plan, s) for s in steps[:_SHOWN_OFFERS]],
            )
            for verdict, steps in by_verdict.items()
            if steps
        },
        "has_work": bool(open_steps) or any(step.adds for step in plan.steps),
    }
