"""The preview of an uploaded spreadsheet. Its address holds the choices made so far."""

import hashlib
from collections.abc import Mapping
from itertools import islice
from typing import Any

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.text import Text, _
from scorekeeper.exchange.importer import Import
from scorekeeper.exchange.sheet_import import summary
from scorekeeper.exchange.sheet_import.choices import DATES, ENCODINGS, ROWS, THOUSANDS, Choices
from scorekeeper.exchange.sheet_import.reader import Spreadsheet
from scorekeeper.exchange.sheet_import.tabs import letters, quoted
from scorekeeper.forms.base import Form
from scorekeeper.forms.fields import Field, ListField
from scorekeeper.storage.tables import GroupRow
from scorekeeper.storage.uploads import Uploads
from scorekeeper.web.access import current_group, group_page
from scorekeeper.web.context import database, settings, today
from scorekeeper.web.flash import redirect_saying
from scorekeeper.web.views.data import run_import, upload_expired

blueprint = Blueprint("sheet_import", __name__)

_SHOWN_SESSIONS = 10
_SHOWN_ROWS, _SHOWN_COLUMNS = 5, 30
_ASKED = ("rows", "dates", "names")
_WINNERS = {"highest": _("The highest total"), "lowest": _("The lowest total")}


class ChoiceField(Field):
    def __init__(self, options: Mapping[str, object], **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.options = options

    def parse(self, text: str) -> object:
        if text not in self.options:
            raise Refusal(_("Choose one from the list."))
        return text


class ChoicesForm(Form):
    upload = Field()
    rows = ChoiceField(ROWS)
    players = ListField()
    names = Field()
    """With commas between them, for a file that has no header."""
    dates = ChoiceField(DATES)
    thousands = ChoiceField(THOUSANDS)
    encoding = ChoiceField(ENCODINGS)
    tabs = ListField()
    variant = Field()
    wins = ChoiceField(_WINNERS)

    question: tuple[str, Text] | None = None
    """The field that must be answered before there is a preview, and why."""

    def choices(self) -> Choices:
        data = self.validated_data()
        typed = filter(None, map(str.strip, self.names.text.split(",")))
        return Choices(
            **{name: data[name] for name in ("rows", "dates", "thousands", "encoding", "variant")},
            players=(*(data["players"] or ()), *typed),
            tabs=tuple(data["tabs"] or ()),
            lowest_wins=data["wins"] and data["wins"] == "lowest",
        )

    def arguments(self) -> dict[str, Any]:
        return {name: values for name, values in self.raw_data.items() if any(values)}

    def digest(self) -> str:
        return hashlib.sha256(ascii(self.arguments()).encode()).hexdigest()[:32]


@blueprint.get("/import/preview")
@group_page
def preview() -> ResponseReturnValue:
    group, form = current_group(), ChoicesForm(request.args)
    if not (sheet := _read(group, form)):
        return upload_expired()
    return _render(group, form, sheet)


@blueprint.post("/import/preview")
def submit() -> ResponseReturnValue:
    """Imports only with the choices that the preview was made with."""
    group, posted = current_group(), request.form.copy()
    for name in ("players", "tabs", "dates"):  # left as the file suggested, they follow the file
        if posted.getlist(name) == posted.getlist(f"suggested-{name}"):
            posted.poplist(name)
    form = ChoicesForm(posted)
    address = url_for("sheet_import.preview", **form.arguments())
    if posted.get("do") != "import":
        return redirect(address + "#understood", 303)
    if posted.get("seen") != form.digest():
        return redirect_saying(_("Not imported yet: check the preview with your changes."), address)
    if not (sheet := _read(group, form)):
        return upload_expired()
    if form.errors:
        return _render(group, form, sheet), 422
    return run_import(group, Import(database(), group.id, sheet.session_file(), today()))


def _read(group: GroupRow, form: ChoicesForm) -> Spreadsheet | None:
    """A refusal ends up among the form's errors, or as its question if it only lacks an answer."""
    if not (content := Uploads(settings().data_dir, group.id).find(form.upload.text)):
        return None
    sheet = Spreadsheet(Choices())
    try:
        sheet = Spreadsheet(form.choices())
        sheet.read(content)
    except Refusal as refusal:
        if refusal.field == "players" and not all(table.header for table in sheet.tables):
            refusal.field = "names"
        unanswered = refusal.field in _ASKED and refusal.field not in form.arguments()
        if refusal.field and unanswered and request.method != "POST":
            form.question = refusal.field, refusal.reason
        else:
            form.add_error(refusal)
    return sheet


def _render(group: GroupRow, form: ChoicesForm, sheet: Spreadsheet) -> str:
    wide = [layout for layout in sheet.layouts if not layout.player]
    by_rows = [layout.columns for layout in sheet.layouts if layout.player]
    named = [
        column.name
        for table in sheet.tables
        if not any(table is each for each in by_rows)
        for column in table.each
        if column.name and "number" in column.holds
    ]
    found = {column.name for layout in wide for column in layout.scores}
    columns = list(dict.fromkeys(named))
    suggested = {
        "players": [name for name in columns if name in found],
        "tabs": sheet.tab_names if len(sheet.tab_names) > 1 else [],
        "dates": [sheet.date_order] if sheet.date_order else [],
    }
    suggested = {name: values for name, values in suggested.items() if not form[name].raw_data}
    seen, traits = form.digest(), _traits(sheet)
    for name, values in suggested.items():
        form[name].raw_data = values
    return render_template(
        "sheet_import.html",
        group=group,
        form=form,
        seen=seen,
        suggested=suggested,
        sheet=sheet,
        columns=columns,
        asks_rows=any(layout.own is None for layout in wide) or form.rows.errors or form.rows.text,
        asks_dates="ordered" in traits or form.dates.errors or form.dates.text,
        asks_thousands="doubtful" in traits or form.thousands.text,
        notes=[note for note in sheet.notes if note is not sheet.encoding_note],
        questions=dict([form.question] if form.question else []),
        top=_top_rows(sheet),
        summary=None
        if form.errors or form.question
        else summary.summarise(sheet, database(), group.id),
        most_names=summary.MOST_NAMES,
        sessions=[
            (summary.caption(draft), summary.totals(draft))
            for draft in islice(sheet.drafts, _SHOWN_SESSIONS)
        ],
    )


def _traits(sheet: Spreadsheet) -> set[str]:
    used = [column for layout in sheet.layouts for column in (*layout.scores, layout.date)]
    return {trait for column in used if column for trait in column.holds}


def _top_rows(sheet: Spreadsheet) -> list[tuple[str, list[str]]]:
    """The first tab's corner, with its letters and row numbers."""
    if not sheet.tables:
        return []
    table = sheet.tables[0]
    width = min(len(table.each), _SHOWN_COLUMNS)
    rows = [
        (str(number), [quoted(cell) for cell in (cells + [""] * width)[:width]])
        for number, cells in islice(table.tab.rows(), _SHOWN_ROWS)
    ]
    return [("", [letters(index) for index in range(width)]), *rows]
