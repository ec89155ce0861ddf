"""What becomes of a request for a task's form, and of the form when it comes back."""

import logging
from contextlib import suppress

from flask import redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.text import _
from scorekeeper.sessions import loading, news, saving
from scorekeeper.sessions.saving import Stale
from scorekeeper.sessions.session import Session
from scorekeeper.storage.access import Role
from scorekeeper.storage.database import Unavailable
from scorekeeper.web import tickets
from scorekeeper.web.access import load_session
from scorekeeper.web.context import database
from scorekeeper.web.desk.drawing import draw, everyday_desk
from scorekeeper.web.desk.panels import Desk, Panel
from scorekeeper.web.desk.task import Task

log = logging.getLogger(__name__)


def handle(session: Session, task: Task) -> ResponseReturnValue:
    if request.method != "POST":
        return _offer(session, task)
    if "preview" in request.args:
        return _preview(session, task)
    if request.form.get("do") == "drop":
        return _done(session)
    try:
        return _check(session, task) if _only_checking(task) else _save(session, task)
    except Stale:
        return _conflict(load_session(session.id, Role.SCORE), task), 409
    except Refusal as refusal:
        return _refused(session, task, refusal), 422
    except Unavailable as error:
        return _not_saved(session, task, error), 503, {"Retry-After": "2"}


def _offer(session: Session, task: Task) -> ResponseReturnValue:
    try:
        return draw(session, Desk.around(Panel.draw(task, session)))
    except Refusal:
        return redirect(url_for("scoring.show", session_id=session.id), 303)


def _preview(session: Session, task: Task) -> ResponseReturnValue:
    if tickets.posted_revision() == session.row.revision:
        with suppress(Refusal):
            panel = Panel.draw(task, session, request.form)
            panel.form.clear_errors()
            return render_template("session/preview.html", panel=panel)
    return "", 204


def _only_checking(task: Task) -> bool:
    unseen = task.reviewed and request.form.get("seen") != tickets.posted_digest()
    return unseen or request.form.get("do") == "check"


def _check(session: Session, task: Task) -> ResponseReturnValue:
    with database().reading() as db:
        if saving.already_saved(db, session.row, tickets.posted_ticket()):
            return _done(load_session(session.id, Role.SCORE), task)
    panel = Panel.draw(task, session, request.form)
    if request.form.get("do") == "check":
        panel.form.clear_errors()
    desk = Desk.around(panel)
    desk.confirming = task.reviewed and panel.after is not None
    return draw(session, desk), 422 if panel.form.errors else 200


def _save(session: Session, task: Task) -> ResponseReturnValue:
    saved = saving.save(
        database(),
        session.id,
        tickets.posted_ticket(),
        lambda locked: task.edit(locked, task.form(locked, request.form)),
    )
    return _done(saved, task)


def _done(session: Session, task: Task | None = None) -> ResponseReturnValue:
    sequel = task.sequel(session) if task else None
    url = sequel.url(session) if sequel else url_for("scoring.show", session_id=session.id)
    if "HX-Request" not in request.headers:
        return redirect(url, 303)
    desk = Desk.around(Panel.draw(sequel, session)) if sequel else None
    return draw(session, desk), {"Scorekeeper-Done": url}


def _refused(session: Session, task: Task, refusal: Refusal) -> str:
    try:
        panel = Panel.draw(task, session, request.form)
        panel.form.refuse(refusal)
        desk = Desk.around(panel)
    except Refusal:
        desk = everyday_desk(session)
        desk.alert = refusal.reason
    return draw(session, desk)


def _conflict(now: Session, task: Task) -> str:
    """The form as its phone saw it, beside what the others have saved since."""
    with database().reading() as db:
        then = loading.replay(db, now.row, tickets.posted_revision())
    desk = Desk(news=news.since(then, now), held=True, can_save=False)
    with suppress(Refusal):
        panel = Panel(task, then, task.form(then, task.typed_in_conflict(then, now, request.form)))
        desk.panels, desk.opened = [panel], panel
        desk.can_save = task.still_means_the_same(then, now) and news.keeps_seats(then, now)
    return draw(now, desk)


def _not_saved(session: Session, task: Task, error: Unavailable) -> str:
    """With its key and revision as they came, since the commit may have gone through after all."""
    if tickets.posted_revision() != session.row.revision or task.template(session) is None:
        raise error
    log.warning("%s", error)
    try:
        desk = Desk.around(Panel.draw(task, session, request.form))
    except Refusal:
        raise error from None
    desk.alert = _("This was not saved: the database is busy, full or read-only. Try again.")
    desk.key = request.form["key"]
    return draw(session, desk)
