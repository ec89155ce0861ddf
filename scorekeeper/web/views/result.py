"""A session's result: its chart, settling up, and the text to share."""

from collections.abc import Mapping

from flask import Blueprint, abort, g, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.engine.kitty import read_way
from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.text import _
from scorekeeper.engine.typed import read_fee, read_unit_value
from scorekeeper.forms.base import Form
from scorekeeper.forms.fields import Field, Invalid
from scorekeeper.reports.chart import chart_of
from scorekeeper.sessions.details import set_money
from scorekeeper.sessions.session import Session, money_of
from scorekeeper.storage import sessions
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


class WayField(Field):
    def parse(self, text: str) -> str:
        return read_way(text)


class FeeField(Field):
    def parse(self, text: str) -> str:
        return read_fee(text)


class MoneyForm(Form):
    unit_value = UnitValueField()
    kitty_pays = WayField()
    kitty_fee = FeeField()

    @classmethod
    def showing(cls, money: Mapping[str, str]) -> "MoneyForm":
        amounts = {name: result_text.as_typed(money[name]) for name in ("unit_value", "kitty_fee")}
        return cls(data={**money, **amounts})

    def validate_kitty_fee(self, field: Field) -> None:
        if field.data and not self.kitty_pays.text:
            raise Invalid(
                _("A fee goes into the kitty. Choose what that is paid for, or empty this.")
            )


@blueprint.get("")
def show(session_id: str) -> str:
    session = load_session(session_id, Role.WATCH)
    offered = _as_last_time(session)
    return _render(session, MoneyForm.showing(offered or money_of(session)), offered=bool(offered))


@blueprint.post("")
def save_value(session_id: str) -> ResponseReturnValue:
    session = load_session(session_id, Role.SCORE)
    if not session.game.has_points:
        abort(404)
    form = MoneyForm(request.form)
    try:
        money = {name: value or "" for name, value in form.validated_data().items()}
        set_money(database(), session.id, money)
    except Refusal as refusal:
        form.add_error(refusal)
        return _render(session, form), 422
    settling = url_for(".show", session_id=session.id, _anchor="settling")
    saved = _("The kitty is saved.") if money["kitty_pays"] else _("The money value is saved.")
    return redirect_saying(saved, settling)


def _as_last_time(session: Session) -> dict[str, str] | None:
    """A table with a kitty meets again. A guest is told nothing of other sessions."""
    if g.role is not Role.MEMBER or any(money_of(session).values()):
        return None
    game = sessions.Filter(game=session.counts_as, variant=session.variant, until=session.date)
    with database().reading() as db:
        latest = sessions.newest(db, session.group_id, game, limit=2)
    before = next((row for row in latest if row.id != session.id), None)
    return money_of(before) if before and before.kitty_pays else None


def _render(session: Session, form: MoneyForm, *, offered: bool = False) -> str:
    settlement = result_text.settlement(session)
    return render_template(
        "result/page.html",
        session=session,
        form=form,
        offered=offered,
        can_score=can_score(session, g.role),
        progress=result_text.progress(session),
        meetings=meetings(session),
        chart=chart_of(session.sheet),
        unit_value=result_text.as_typed(session.unit_value),
        fee=result_text.as_typed(session.kitty_fee),
        ways=result_text.kitty_ways(session.table),
        why_not_settled=result_text.why_not_settled(session.sheet),
        method=result_text.method(session.table, session.kitty),
        settlement=settlement,
        text=result_text.as_text(session, settlement),
    )
