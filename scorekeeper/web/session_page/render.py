"""Rendering the session page: whole, or as the regions that htmx swaps."""

from flask import g, render_template, request

from scorekeeper.sessions import changes
from scorekeeper.sessions.session import Session
from scorekeeper.storage.access import Role
from scorekeeper.web.access import can_score
from scorekeeper.web.session_page.labels import labels_of
from scorekeeper.web.session_page.modes import Mode, WatchMode, play_mode, rest_of_inserted_round
from scorekeeper.web.session_page.sheet import sheet_page

LATEST_LINES = 32


def render(session: Session, mode: Mode | None = None, *, regions: bool = False) -> str:
    mode = mode or (play_mode(session) if g.role >= Role.SCORE else WatchMode())
    rest = rest_of_inserted_round(session)
    return render_template(
        "session/regions.html" if regions or is_htmx() else "session/page.html",
        session=session,
        mode=mode,
        sheet=sheet_page(session, LATEST_LINES),
        role=g.role,
        can_score=can_score(session) and not isinstance(mode, WatchMode),
        rest_of_round_url=rest and labels_of(rest, session).url,
        undo=changes.undo_label(session),
        redo=changes.redo_label(session),
    )


def is_htmx() -> bool:
    return "HX-Request" in request.headers
