from flask import Blueprint, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.engine.refusal import Refusal
from scorekeeper.sessions import start
from scorekeeper.sessions.journal import Action
from scorekeeper.storage.access import Role, revision_for
from scorekeeper.web.access import SeriesClosed, can_score, load_session
from scorekeeper.web.context import database, today
from scorekeeper.web.games import kind_or_404
from scorekeeper.web.polls import polled
from scorekeeper.web.session_page import commands, corrections, modes
from scorekeeper.web.session_page.render import regions, render
from scorekeeper.web.session_page.sheet_lines import sheet_page
from scorekeeper.web.session_page.submit import handle, handle_closed, show_form
from scorekeeper.web.templates import compiled_at_start

blueprint = Blueprint("session", __name__, url_prefix="/s/<session_id>")

LINES_ON_A_PAGE = 500
_ENTRY = "/entries/<int(max=9999):index>"


@blueprint.get("")
@compiled_at_start("session/page.html", "session/modes/play.html", "components/rounds.html")
def show(session_id: str) -> str:
    return render(load_session(session_id, Role.WATCH))


@blueprint.app_errorhandler(SeriesClosed)
def closed(error: SeriesClosed) -> ResponseReturnValue:
    return handle_closed(load_session(error.session_id, Role.WATCH))


@blueprint.get("/board")
def board(session_id: str) -> str:
    return render(load_session(session_id, Role.WATCH), modes.WatchMode())


@blueprint.get("/live")
@compiled_at_start("session/modes/watch.html")
@polled(revision_for)
def live(session_id: str) -> ResponseReturnValue:
    session = load_session(session_id, Role.WATCH)
    if str(session.revision) == request.args.get("v"):
        return "", 204
    return regions(session, modes.WatchMode() if "board" in request.args else None)


@blueprint.get("/sheet")
def whole_sheet(session_id: str) -> str:
    session = load_session(session_id, Role.WATCH)
    sheet = sheet_page(session, LINES_ON_A_PAGE, request.args.get("before", type=int))
    return render_template(
        "session/whole.html", session=session, sheet=sheet, can_score=can_score(session, g.role)
    )


@blueprint.route("/record/<kind>", methods=["GET", "POST"])
@compiled_at_start("session/regions.html", "session/preview.html", "session/modes/conflict.html")
def record(session_id: str, kind: str) -> ResponseReturnValue:
    session = load_session(session_id, Role.SCORE)
    return handle(session, commands.Record(kind_or_404(session.game, kind)))


@blueprint.get("/undone")
def undone(session_id: str) -> str:
    """What an undo answers with under htmx, for a browser without JavaScript."""
    session = load_session(session_id, Role.SCORE)
    return render(session, modes.play_mode(session, modes.undone_form(session)))


@blueprint.post("/undo")
def undo(session_id: str) -> ResponseReturnValue:
    return handle(load_session(session_id, Role.SCORE), commands.UndoOrRedo(Action.UNDO))


@blueprint.post("/redo")
def redo(session_id: str) -> ResponseReturnValue:
    return handle(load_session(session_id, Role.SCORE), commands.UndoOrRedo(Action.REDO))


@blueprint.route("/house", methods=["GET", "POST"])
def rescore(session_id: str) -> ResponseReturnValue:
    return handle(load_session(session_id, Role.SCORE), commands.Rescore())


@blueprint.route("/seats", methods=["GET", "POST"])
def reseat(session_id: str) -> ResponseReturnValue:
    return handle(load_session(session_id, Role.SCORE), commands.Reseat())


@blueprint.get(_ENTRY)
def entry(session_id: str, index: int) -> ResponseReturnValue:
    session = load_session(session_id, Role.SCORE)
    return show_form(
        session, *([] if session.binned else corrections.corrections_of(session, index))
    )


@blueprint.route(f"{_ENTRY}/correct/<kind>", methods=["GET", "POST"])
def correct(session_id: str, index: int, kind: str) -> ResponseReturnValue:
    session = load_session(session_id, Role.SCORE)
    return handle(session, corrections.Correct(index, kind_or_404(session.game, kind)))


@blueprint.route(f"{_ENTRY}/insert/<kind>", methods=["GET", "POST"])
def insert(session_id: str, index: int, kind: str) -> ResponseReturnValue:
    session = load_session(session_id, Role.SCORE)
    return handle(session, corrections.Insert(index, kind_or_404(session.game, kind)))


@blueprint.post(f"{_ENTRY}/remove")
def delete(session_id: str, index: int) -> ResponseReturnValue:
    return handle(load_session(session_id, Role.SCORE), corrections.Delete(index))


@blueprint.post(f"{_ENTRY}/remove-rest")
def delete_uncounted(session_id: str, index: int) -> ResponseReturnValue:
    return handle(load_session(session_id, Role.SCORE), corrections.DeleteUncounted(index))


@blueprint.post("/rematch")
def rematch(session_id: str) -> ResponseReturnValue:
    session = load_session(session_id, Role.SCORE)
    try:
        rematch_id = start.rematch(database(), session, today())
    except Refusal as refusal:
        return render(session, modes.play_mode(session, alert=refusal.reason)), 409
    return redirect(url_for(".show", session_id=rematch_id), 303)
