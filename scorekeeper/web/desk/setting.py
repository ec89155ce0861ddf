"""The tasks that change the set-up: the house rules from the start, and the order of the seats."""

from dataclasses import dataclass

from flask import url_for

from scorekeeper.engine.common import Options
from scorekeeper.engine.text import Series, Text, Value, _
from scorekeeper.forms.base import Typed
from scorekeeper.forms.common import SeatOrderForm
from scorekeeper.forms.house import HouseForm, on_top_of, with_options
from scorekeeper.sessions.journal import Action, Edit
from scorekeeper.sessions.session import Session
from scorekeeper.web.desk.task import Task


@dataclass(frozen=True)
class ChangeHouse(Task):
    reviewed = True

    @property
    def html_id(self) -> str:
        return "house"

    @property
    def title(self) -> Value:
        return _("From the start")

    @property
    def button(self) -> Text:
        return _("Rescore the session")

    def url(self, session: Session) -> str:
        return url_for("mending.house", session_id=session.id)

    def template(self, session: Session) -> str:
        return "entries/house.html"

    def caveat(self, session: Session) -> Text | None:
        later = [entry for entry in session.sheet.entries if isinstance(entry, Options)]
        rules = [rule for entry in later for rule in session.journal.house.worded(entry.changes)]
        if not rules:
            return None
        return _(
            "Changes made during the session still apply from their round on, "
            "unless you delete them from the sheet. %(rules)s.",
            rules=Series(tuple(rules)),
        )

    def form(self, session: Session, typed: Typed | None) -> HouseForm:
        form = with_options(HouseForm, session.game.house)(typed)
        if typed is None:
            form.fill(session.journal.house.settings())
        return form

    def edit(self, session: Session, form: HouseForm) -> Edit:
        house = session.journal.house.changed(form.settings(), len(session.sheet.setup.names))
        return Edit(Action.HOUSE, house=house)

    def heading(self, session: Session) -> Value:
        return _("New house rules")

    def typed_in_conflict(self, then: Session, now: Session, typed: Typed) -> Typed:
        return on_top_of(now.journal.house, then.journal.house, typed)


@dataclass(frozen=True)
class Reseat(Task):
    @property
    def html_id(self) -> str:
        return "seats"

    @property
    def title(self) -> Value:
        return _("Order of play")

    def url(self, session: Session) -> str:
        return url_for("mending.seats", session_id=session.id)

    def template(self, session: Session) -> str:
        return "entries/seats.html"

    def form(self, session: Session, typed: Typed | None) -> SeatOrderForm:
        session.check_can_reseat()
        return SeatOrderForm(session.table, typed)

    def edit(self, session: Session, form: SeatOrderForm) -> Edit:
        return Edit(Action.RESEAT, positions=tuple(form.read()["order"] or ()))

    def heading(self, session: Session) -> Value:
        return self.title

    def still_means_the_same(self, then: Session, now: Session) -> bool:
        return False
