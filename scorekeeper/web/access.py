"""Who is asking, and the one loader through which every route reaches a session or a group."""

import re
from collections.abc import Sequence
from urllib.parse import urlsplit

from flask import abort, g, request
from flask import session as cookie

from scorekeeper.addresses import is_loopback
from scorekeeper.sessions.load import load
from scorekeeper.sessions.session import Session
from scorekeeper.storage import access
from scorekeeper.storage.access import Role, Visitor
from scorekeeper.storage.database import Db
from scorekeeper.storage.tables import GroupRow, SessionRow
from scorekeeper.web.context import database, settings

TOKEN = re.compile(r"[A-Za-z0-9_-]{16,64}")
"""What every id and key looks like. Anything else is refused without a query."""

_FORWARDING = ("HTTP_FORWARDED", "HTTP_X_FORWARDED", "HTTP_X_REAL_IP", "HTTP_VIA")


def visitor() -> Visitor:
    return Visitor(cookie.get("phone", ""), settings().trusts_localhost and _is_machine_itself())


def load_session(session_id: str, need: Role) -> Session:
    with database().reading() as db:
        return load(db, load_row(db, session_id, need))


def load_row(db: Db, session_id: str, need: Role) -> SessionRow:
    """Also sets `g.role` to what the visitor may do with it."""
    found = access.session_for(db, visitor(), session_id) if TOKEN.fullmatch(session_id) else None
    if found is None:
        abort(404)
    row, g.role = found
    if g.role < need:
        abort(403)
    return row


def can_score(session: Session) -> bool:
    return g.role >= Role.SCORE and not session.binned


def is_current(session_id: str, revision: str | None) -> bool:
    """False for a session that the visitor may not see, so that `load_session` refuses it."""
    if not TOKEN.fullmatch(session_id):
        return False
    with database().autocommit() as connection:
        current = access.revision_for(connection, visitor(), session_id)
    return current is not None and str(current) == revision


def my_groups() -> Sequence[GroupRow]:
    with database().reading() as db:
        return access.groups_of(db, visitor())


def current_group(groups: Sequence[GroupRow] | None = None) -> GroupRow:
    """The one that this phone opened last."""
    groups = my_groups() if groups is None else groups
    if not groups:
        abort(403)
    return next((group for group in groups if group.id == cookie.get("group")), groups[0])


def posted_group() -> GroupRow:
    """The one that the form names, since another tab may have switched groups meanwhile."""
    named = request.form.get("group")
    return current_group([group for group in my_groups() if named in (None, str(group.id))])


def opened_on_loopback() -> bool:
    try:
        return is_loopback(urlsplit(f"//{request.headers.get('Host', '')}").hostname or "")
    except ValueError:
        return False


def _is_machine_itself() -> bool:
    forwarded = any(name.startswith(_FORWARDING) for name in request.environ)
    return not forwarded and is_loopback(request.remote_addr or "") and opened_on_loopback()
