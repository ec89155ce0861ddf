"""The steps that every command takes: show its form, preview it, save it, or say why not."""

import logging
import re
from contextlib import suppress
from dataclasses import replace

from flask import g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.engine.common import Options
from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.text import _
from scorekeeper.sessions.conflicts import Conflict
from scorekeeper.sessions.journal import Action, Edit
from scorekeeper.sessions.save import is_saved, save
from scorekeeper.sessions.session import Session
from scorekeeper.storage import Unavailable
from scorekeeper.storage.access import Role
from scorekeeper.web.access import load_session
from scorekeeper.web.context import database
from scorekeeper.web.errors import NOT_SAVED
from scorekeeper.web.idempotency import posted_digest, posted_key
from scorekeeper.web.session_page import modes
from scorekeeper.web.session_page.commands import Command, UndoOrRedo
from scorekeeper.web.session_page.panels import Panel, only_checks
from scorekeeper.web.session_page.render import is_htmx, regions, render

log = logging.getLogger(__name__)


def handle(session: Session, command: Command) -> ResponseReturnValue:
    if request.method != "POST":
        return show_form(session, command)
    if "preview" in request.args:
        return _preview(session, command)
    if request.form.get("do") == "drop":
        return _done(session)
    try:
        return _submit(session, command)
    except Conflict:
        return _conflict(load_session(session.id, Role.SCORE), command)
    except Refusal as refusal:  # the session doesn't offer the command
        mode = modes.play_mode(session, alert=refusal.reason)
        return render(session, replace(mode, rule=refusal.rule)), 422


def handle_closed(session: Session) -> ResponseReturnValue:
    """The sheet says why, and leads to the ranking. With 422 a phone stops sending its save."""
    if _is_resent(session):
        return _done(session)
    mode = modes.WatchMode(refused=request.method == "POST")
    return render(session, mode), 422 if is_htmx() else 403


def show_form(session: Session, *commands: Command) -> ResponseReturnValue:
    """Show the form of the first command that is available."""
    for command in commands:
        with suppress(Refusal):
            return render(session, modes.mode_for(command, session))
    return redirect(url_for("session.show", session_id=session.id), 303)


def _preview(session: Session, command: Command) -> ResponseReturnValue:
    if session.accepts(_posted_revision()):
        with suppress(Refusal):
            panel = Panel.preview(command, session, request.form)
            return render_template("session/preview.html", panel=panel)
    return "", 204


def _submit(session: Session, command: Command) -> ResponseReturnValue:
    key = posted_key()
    if not session.accepts(_posted_revision()):
        raise Conflict
    if only_checks(request.form):
        panel = Panel.preview(command, session, request.form)
        return render(session, modes.mode_for(command, session, panel))
    if command.needs_review and request.form.get("seen") != posted_digest():
        panel = Panel.submitted(command, session, request.form)
    else:
        panel = Panel.of(command, session, request.form)
        try:
            _check_rules_stay(session, edit := command.edit(session, panel.form))
            return _done(save(database(), session, edit, key), command)
        except Refusal as refusal:
            panel = panel.refused(refusal)
        except Unavailable as error:
            return _unavailable(session, command, error)
    return render(session, modes.mode_for(command, session, panel)), 422 if panel.refusal else 200


def _check_rules_stay(session: Session, edit: Edit) -> None:
    """At a tournament's table a guest can't change them, not by an undo or a deletion either."""
    if session.tournament_id and g.role is not Role.MEMBER:
        before, after = (
            (journal.setup.house, [each for each in journal.entries if isinstance(each, Options)])
            for journal in (session.journal, session.edited(edit).journal)
        )
        if before != after:
            raise Refusal(
                _("Only the organiser can change the house rules of a tournament’s table.")
            )


def _done(session: Session, command: Command | None = None) -> ResponseReturnValue:
    url = url_for("session.show", session_id=session.id)
    if not is_htmx():
        return redirect(url, 303)
    undone = modes.undone_form(session) if command == UndoOrRedo(Action.UNDO) else None
    page = render(session, modes.play_mode(session, undone)) if undone else regions(session)
    return page, {"Scorekeeper-Done": url}


def _is_resent(session: Session) -> bool:
    """A form that is sent again is always out of date, and must still count as saved."""
    with suppress(Conflict):
        return is_saved(database(), session.id, posted_key())
    return False


def _conflict(now: Session, command: Command) -> ResponseReturnValue:
    if _is_resent(now):
        return _done(now, command)
    revision = _posted_revision() or now.revision
    return render(now, modes.conflict_mode(command, now, revision, request.form)), 409


def _unavailable(session: Session, command: Command, error: Unavailable) -> ResponseReturnValue:
    """The form keeps its key, since the commit may have gone through after all."""
    panel = replace(Panel.submitted(command, session, request.form), key=request.form["key"])
    if not panel.labels.template:
        raise error  # the error page offers to send it again
    log.warning("%s", error)
    mode = modes.mode_for(command, session, panel, NOT_SAVED)
    return render(session, mode), 503, {"Retry-After": "2"}


def _posted_revision() -> int:
    posted = request.form.get("revision", "")
    return int(posted) if re.fullmatch(r"[0-9]{1,18}", posted) else 0
