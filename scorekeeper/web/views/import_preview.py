"""The preview of an upload: its file, its questions and its plan. The upload keeps the answers."""

from flask import Blueprint, abort, make_response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict

from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.text import _
from scorekeeper.exchange import wording
from scorekeeper.exchange.files import File, quoted
from scorekeeper.exchange.plan import Plan
from scorekeeper.exchange.planning import make_plan
from scorekeeper.exchange.spreadsheets.layout import Layout, columns_of
from scorekeeper.exchange.spreadsheets.mapping import Mapping
from scorekeeper.exchange.spreadsheets.reader import Spreadsheets
from scorekeeper.exchange.spreadsheets.tabs import Question, Row
from scorekeeper.games import other_games, plain_sheet
from scorekeeper.storage import imports, uploads, variants
from scorekeeper.storage.tables import UploadRow
from scorekeeper.web.access import TOKEN, current_group, group_page
from scorekeeper.web.context import database, today
from scorekeeper.web.flash import redirect_saying
from scorekeeper.web.import_form import ImportForm
from scorekeeper.web.long_requests import long_request
from scorekeeper.web.session_page.render import is_htmx
from scorekeeper.web.views.data import Outcome, import_key

blueprint = Blueprint("import_preview", __name__, url_prefix="/import/preview")

_TOP_ROWS = 5
_CHANGED = _("Not imported yet, since something has changed. Check this again.")
_GONE = _("That file is no longer here. Choose it again.")


class _Preview:
    """A refusal that is no question ends up among the form's errors."""

    def __init__(self, upload: UploadRow, form: ImportForm) -> None:
        self.upload, self.form, self.spreadsheets = upload, form, Spreadsheets(Mapping())
        self.question: Question | None = None
        self.plan: Plan | None = None
        with database().reading() as db:
            files = [File(*each) for each in uploads.files_of(db, upload.token)]
            self.own_games = variants.of_game(db, upload.group_id, plain_sheet().key)
        try:
            self.spreadsheets.mapping = form.to_mapping()
            found = self.spreadsheets.read(files)
            if undated := next((each for each in found if not each.date), None):
                reason = _("The file gives no date. When was this played?")
                raise Question(reason, "date", undated.tab)
            self.plan = make_plan(database(), upload.group_id, files, found, today())
        except Question as question:
            self.question = question
        except Refusal as refusal:
            form.add_error(refusal)

    def render(self) -> str:
        layout, rows = self._grid()
        shown = vars(self) | {"layout": layout, "rows": rows, "games": other_games()}
        helpers = {"database": database(), "wording": wording, "quoted": quoted}
        return render_template("import/preview.html", **shown, **helpers)

    def _grid(self) -> tuple[Layout | None, list[Row]]:
        """The tab's top, down to its first scores, and the rows that lead up to the question."""
        layouts = {each.tab: each for each in self.spreadsheets.layouts}
        named = [tab for tab in layouts if tab.label == self.form.shown.text]
        asked = [self.question.tab] if self.question else []
        if not (tab := next(iter([*asked, *named, *layouts, *self.spreadsheets.tabs]), None)):
            return None, []
        few = tab.rows[:_TOP_ROWS]
        bare = Layout(tab, (0, ()), few, columns_of(tab, (), few), is_own=True)  # it has no roles
        layout = layouts.get(tab, bare)
        ends = layout.header[0], self.question.row if self.question else 0
        top, last = (sum(number <= end for number, _cells in tab.rows) for end in ends)
        end = top + (2 if last > top + _TOP_ROWS else _TOP_ROWS)
        return layout, tab.rows[max(0, top - _TOP_ROWS) : end] + tab.rows[max(end, last - 3) : last]


@blueprint.get("")
@group_page
@long_request
def show() -> str:
    upload = _upload()
    return _Preview(upload, ImportForm(MultiDict(upload.formdata))).render()


@blueprint.post("")
@long_request
def submit() -> ResponseReturnValue:
    """Keeps the answers. It imports only what the preview has shown."""
    upload, form, seen = _upload(), ImportForm(_answers()), request.form.get("seen", "")
    with database().writing() as db:
        uploads.set_formdata(db, upload.token, form.raw_data)
        done = imports.with_key(db, upload.group_id, key := import_key(seen))
    if request.form.get("do") != "import":
        return redirect(url_for(".show", upload=upload.token, _anchor="next"), 303)
    if done:
        return Outcome(current_group()).tell(done).render()
    if not (plan := (preview := _Preview(upload, form)).plan):
        return preview.render(), 422
    if seen != form.digest(plan):
        form.form_errors.append(_CHANGED)
        return preview.render(), 409
    try:
        form.choose(plan)
    except Refusal as refusal:
        form.add_error(refusal)
        return preview.render(), 422
    return Outcome(current_group()).of_applying(plan, key)


def _answers() -> MultiDict[str, str]:
    """Tabs that are ticked as they were offered are no answer to which of them count."""
    sent = MultiDict([(name, value) for name, value in request.form.items(multi=True) if value])
    if "without_tab" in sent:
        sent.setlist("tabs", [tab for tab in sent.getlist("tabs") if tab != sent["without_tab"]])
    elif sent.getlist("tabs") == sent.getlist("usual_tabs"):
        sent.poplist("tabs")
    return sent


def _upload() -> UploadRow:
    group, token = current_group(), request.args.get("upload", "")
    with database().reading() as db:
        upload = uploads.find(db, group.id, token) if TOKEN.fullmatch(token) else None
    if not upload:
        gone = redirect_saying(_GONE, url_for("data.show"))
        abort(make_response("", {"HX-Redirect": gone.location}) if is_htmx() else gone)
    return upload
