"""A session's result: its chart, settling up, and the text to share."""

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.engine.refusal import Refusal
from scorekeeper.forms.money import UnitValueForm
from scorekeeper.reports.chart import chart_of
from scorekeeper.sessions.session import Session
from scorekeeper.sessions.stakes import set_unit_value
from scorekeeper.storage.access import Role
from scorekeeper.web import result_view
from scorekeeper.web.access import load_session
from scorekeeper.web.context import database
from scorekeeper.web.desk.drawing import can_score

blueprint = Blueprint("result", __name__, url_prefix="/s/<session_id>/result")


@blueprint.get("")
def show(session_id: str) -> str:
    session = load_session(session_id, Role.WATCH)
    form = UnitValueForm()
    form.fill({"unit_value": result_view.unit_value(session)})
    return _page(session, form)


@blueprint.post("")
def save_value(session_id: str) -> ResponseReturnValue:
    session = load_session(session_id, Role.SCORE)
    if not session.table.zero_sum:
        abort(404)
    form = UnitValueForm(request.form)
    try:
        set_unit_value(database(), session.id, form.read()["unit_value"])
    except Refusal as refusal:
        form.refuse(refusal)
        return _page(session, form), 422
    return redirect(url_for(".show", session_id=session.id, _anchor="settling"), 303)


def _page(session: Session, form: UnitValueForm) -> str:
    settlement = result_view.settlement(session)
    return render_template(
        "result/page.html",
        session=session,
        form=form,
        can_score=can_score(session),
        progress=result_view.progress(session),
        chart=chart_of(session.sheet),
        unit_value=result_view.unit_value(session),
        hindrance=result_view.hindrance(session.sheet),
        settlement=settlement,
        text=result_view.as_text(session, settlement),
    )
