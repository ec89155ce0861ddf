"""A session's result: its chart, settling up, and the text to share."""

from flask import Blueprint, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.text import _
from scorekeeper.engine.typed import read_unit_value
from scorekeeper.forms.base import Form
from scorekeeper.forms.fields import Field
from scorekeeper.reports.chart import chart_of
from scorekeeper.sessions.details import set_unit_value
from scorekeeper.sessions.session import Session
from scorekeeper.storage.access import Role
from scorekeeper.web import result_text
from scorekeeper.web.access import can_score, load_session
from scorekeeper.web.context import database
from scorekeeper.web.flash import redirect_saying
from scorekeeper.web.series import meetings

blueprint = Blueprint("result", __name__, url_prefix="/s/<session_id>/result")


class UnitValueField(Field):
    def parse(self, text: str) -> str:
        return read_unit_value(text)


class UnitValueForm(Form):
    unit_value = UnitValueField()


@blueprint.get("")
def show(session_id: str) -> str:
    session = load_session(session_id, Role.WATCH)
    return _render(session, UnitValueForm(unit_value=result_text.unit_value(session)))


@blueprint.post("")
def save_value(session_id: str) -> ResponseReturnValue:
    session = load_session(session_id, Role.SCORE)
    if not session.game.has_points:
        abort(404)
    form = UnitValueForm(request.form)
    try:
        set_unit_value(database(), session.id, form.validated_data()["unit_value"] or "")
    except Refusal as refusal:
        form.add_error(refusal)
        return _render(session, form), 422
    settling = url_for(".show", session_id=session.id, _anchor="settling")
    return redirect_saying(_("The money value is saved."), settling)


def _render(session: Session, form: UnitValueForm) -> str:
    settlement = result_text.settlement(session)
    return render_template(
        "result/page.html",
        session=session,
        form=form,
        can_score=can_score(session),
        progress=result_text.progress(session),
        meetings=meetings(session),
        chart=chart_of(session.sheet),
        unit_value=result_text.unit_value(session),
        why_not_settled=result_text.why_not_settled(session.sheet),
        method=result_text.method(session.table),
        settlement=settlement,
        text=result_text.as_text(session, settlement),
    )
