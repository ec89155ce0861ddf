"""Rendering the session page: whole, or as the regions that htmx swaps."""

from flask import g, render_template, request

from scorekeeper.sessions import changes
from scorekeeper.sessions.session import Session
from scorekeeper.storage import access
from scorekeeper.storage.access import Role
from scorekeeper.web.access import can_score, visitor
from scorekeeper.web.context import database
from scorekeeper.web.series import Meetings, meetings
from scorekeeper.web.session_page.modes import Mode, PlayMode, WatchMode, play_mode
from scorekeeper.web.session_page.progress import (
    last_change_of,
    latest_changes,
    position_of,
    way_to_play_on,
)
from scorekeeper.web.session_page.sheet_lines import sheet_page

LATEST_LINES = 32


def render(session: Session, mode: Mode | None = None, *, regions: bool = False) -> str:
    mode = mode or (play_mode(session) if g.role >= Role.SCORE else WatchMode())
    play_on = way_to_play_on(session)
    return render_template(
        "session/regions.html" if regions or is_htmx() else "session/page.html",
        session=session,
        mode=mode,
        sheet=sheet_page(session, LATEST_LINES),
        position=position_of(session),
        latest=latest_changes(session),
        play_on=play_on,
        limit_set_by=last_change_of(session, play_on) if play_on else None,
        meetings=meetings(session) if _between_sessions(session, mode) else Meetings(),
        has_rematch=session.finished and _has_rematch(session),
        role=g.role,
        can_score=can_score(session) and not isinstance(mode, WatchMode),
        undo=changes.undo_label(session),
        redo=changes.redo_label(session),
    )


def _between_sessions(session: Session, mode: Mode) -> bool:
    """Before the first round and at the end, so that no other save or poll makes the queries."""
    unplayed = not (session.table.rounds or session.table.mid_round)
    return (unplayed or session.finished) and isinstance(mode, PlayMode | WatchMode)


def _has_rematch(session: Session) -> bool:
    """One that this visitor can go to, so not one in the bin."""
    if not session.rematch_id:
        return False
    with database().reading() as db:
        found = access.session_for(db, visitor(), session.rematch_id)
    return bool(found and not found[0].binned)


def is_htmx() -> bool:
    return "HX-Request" in request.headers
