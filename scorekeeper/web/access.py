"""Who is asking, and the one loader through which every route reaches a session or the like."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from urllib.parse import urlsplit

from flask import Flask, abort, current_app, g, request
from flask import session as cookie

from scorekeeper.addresses import is_loopback
from scorekeeper.sessions.load import load
from scorekeeper.sessions.session import Session
from scorekeeper.storage import Unavailable, access, players, variants
from scorekeeper.storage.access import Role, Visitor
from scorekeeper.storage.database import Db
from scorekeeper.storage.tables import GroupRow, PlayerRow, SessionRow, VariantRow
from scorekeeper.tournaments.tournament import Tournament
from scorekeeper.web.context import View, database, settings

TOKEN = re.compile(r"[A-Za-z0-9_-]{16,64}")
"""What every id and key looks like. Anything else is refused without a query."""

_FORWARDING = ("HTTP_FORWARDED", "HTTP_X_FORWARDED", "HTTP_X_REAL_IP", "HTTP_VIA")


@dataclass
class SeriesClosed(Exception):
    """A guest wants to change a table of an earlier series."""

    session_id: str


def init_app(app: Flask) -> None:
    app.url_defaults(_stay_in_group)


def group_page(view: View) -> View:
    """Links to this route name the group, since another tab may switch groups meanwhile."""
    vars(view)["names_group"] = lambda: True
    return view


def group_page_if_several(view: View) -> View:
    """The same, but a phone that is in one group gets the plain address."""
    vars(view)["names_group"] = _in_several_groups
    return view


def _in_several_groups() -> bool:
    if "in_several_groups" not in g:
        g.in_several_groups = True  # naming the group is never wrong, and an error page must show
        with suppress(Unavailable):
            g.in_several_groups = len(my_groups()) > 1
    return bool(g.in_several_groups)


def pass_the_group_on() -> None:
    """For a page that is no group's, so that its links lead back to the one that it came from."""
    if named := request.args.get("group"):
        g.linked_group = next((group.id for group in my_groups() if str(group.id) == named), None)


def _stay_in_group(endpoint: str, values: dict[str, object]) -> None:
    names_group = getattr(current_app.view_functions.get(endpoint), "names_group", None)
    group_id = g.group.id if "group" in g else g.get("linked_group")
    if names_group and group_id and names_group():
        values.setdefault("group", group_id)


def visitor() -> Visitor:
    is_owner = settings().pocket or (settings().trusts_localhost and _is_machine_itself())
    return Visitor(cookie.get("phone", ""), is_owner)


def load_session(session_id: str, need: Role) -> Session:
    with database().reading() as db:
        return load(db, load_row(db, session_id, need))


def load_row(db: Db, session_id: str, need: Role) -> SessionRow:
    """Also sets `g.role` to what the visitor may do with it, and for a member its group's id."""
    found = access.session_for(db, visitor(), session_id) if TOKEN.fullmatch(session_id) else None
    if found is None:
        abort(404)
    row, g.role = found
    if row.closed and g.role < need <= Role.SCORE:
        raise SeriesClosed(row.id)
    _require(need, row.group_id)
    return row


def load_tournament(tournament_id: str, need: Role = Role.MEMBER) -> Tournament:
    with database().reading() as db:
        return find_tournament(db, tournament_id, need)


def find_tournament(db: Db, tournament_id: str, need: Role = Role.MEMBER) -> Tournament:
    """Within a transaction, for a page that must show it and its tables at one moment."""
    is_an_id = TOKEN.fullmatch(tournament_id)
    found = access.tournament_for(db, visitor(), tournament_id) if is_an_id else None
    row, g.role, g.version = found or abort(404)
    _require(need, row.group_id)
    return Tournament(row)


def _require(need: Role, group_id: int) -> None:
    if g.role < need:
        abort(403)
    if g.role is Role.MEMBER:
        g.linked_group = group_id


def can_score(session: Session, role: Role) -> bool:
    return role >= Role.SCORE and not session.binned


def my_groups() -> Sequence[GroupRow]:
    with database().reading() as db:
        return access.groups_of(db, visitor())


def current_group(groups: Sequence[GroupRow] | None = None) -> GroupRow:
    """The one that the address or the form names, or else the one that this phone opened last.

    Also sets `g.group`, which the page names and links to.
    """
    groups = my_groups() if groups is None else groups
    g.in_several_groups = len(groups) > 1
    if (named := request.values.get("group")) is not None:
        groups = [group for group in groups if str(group.id) == named]
    if not groups:
        abort(403)
    found = g.group = next((each for each in groups if each.id == cookie.get("group")), groups[0])
    return found


def find_player(player_id: int) -> PlayerRow | None:
    """From any of this phone's groups, which becomes `g.group`. `None` for a merged player."""
    groups = {group.id: group for group in my_groups()}
    with database().reading() as db:
        if player := players.find(db, groups, player_id):
            g.group = groups[player.group_id]
        elif not (groups and players.is_gone(db, player_id)):
            abort(404)
    return player


def load_variant(variant_id: int) -> VariantRow:
    """From any of this phone's groups, which becomes `g.group`."""
    groups = {group.id: group for group in my_groups()}
    with database().reading() as db:
        variant = variants.find(db, groups, variant_id) or abort(404)
    g.group, g.in_several_groups = groups[variant.group_id], len(groups) > 1
    return variant


def opened_on_loopback() -> bool:
    try:
        return is_loopback(urlsplit(f"//{request.headers.get('Host', '')}").hostname or "")
    except ValueError:
        return False


def _is_machine_itself() -> bool:
    forwarded = any(name.startswith(_FORWARDING) for name in request.environ)
    return not forwarded and is_loopback(request.remote_addr or "") and opened_on_loopback()
