"""Rendering the session page: whole, or as the regions that htmx swaps."""

from typing import NamedTuple

from cachetools.func import ttl_cache
from flask import g, render_template, request

from scorekeeper.sessions import changes
from scorekeeper.sessions.session import Session
from scorekeeper.storage import access
from scorekeeper.storage.access import Role
from scorekeeper.web.access import can_score, visitor
from scorekeeper.web.audience import Audience, for_this_phone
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


class _Surroundings(NamedTuple):
    """What the page shows of other sessions, which depends on who is asking."""

    meetings: Meetings
    has_rematch: bool


def render(session: Session, mode: Mode | None = None) -> str:
    template = "session/regions.html" if is_htmx() else "session/page.html"
    return _render(template, session, mode, g.role, _surroundings(session, mode))


def regions(session: Session, mode: WatchMode | None = None) -> bytes:
    """With blank forms. A save's answer and the polls that follow it share one render."""
    around = _surroundings(session, mode)
    return for_this_phone(cached_regions(Audience.of_request(), session, mode, g.role, around))


@ttl_cache(maxsize=256, ttl=15)  # by then every phone has polled
def cached_regions(
    audience: Audience, session: Session, mode: WatchMode | None, role: Role, around: _Surroundings
) -> bytes:
    with audience.context():
        return _render("session/regions.html", session, mode, role, around).encode()


def _render(
    template: str, session: Session, mode: Mode | None, role: Role, around: _Surroundings
) -> str:
    mode = mode or (play_mode(session) if role >= Role.SCORE else WatchMode())
    play_on = way_to_play_on(session)
    return render_template(
        template,
        session=session,
        mode=mode,
        sheet=sheet_page(session, LATEST_LINES),
        position=position_of(session),
        latest=latest_changes(session),
        play_on=play_on,
        limit_set_by=last_change_of(session, play_on) if play_on else None,
        role=role,
        can_score=can_score(session, role) and not isinstance(mode, WatchMode),
        undo=changes.undo_label(session),
        redo=changes.redo_label(session),
        **around._asdict(),
    )


def _surroundings(session: Session, mode: Mode | None) -> _Surroundings:
    """Before the first round and at the end, so that no other save or poll makes the queries."""
    unplayed = not (session.table.rounds or session.table.mid_round)
    shown = (unplayed or session.finished) and isinstance(mode, PlayMode | WatchMode | None)
    has_rematch = session.finished and _has_rematch(session)
    return _Surroundings(meetings(session) if shown else Meetings(), has_rematch)


def _has_rematch(session: Session) -> bool:
    """One that this visitor can go to, so not one in the bin."""
    if not session.rematch_id:
        return False
    with database().reading() as db:
        found = access.session_for(db, visitor(), session.rematch_id)
    return bool(found and not found[0].binned)


def is_htmx() -> bool:
    return "HX-Request" in request.headers
