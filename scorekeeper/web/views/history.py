"""A group's sessions, a page at a time: the history, and the bin."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.games import all_games
from scorekeeper.storage import bins, evenings, quota, results, sessions, staging
from scorekeeper.storage.database import Db
from scorekeeper.storage.sessions import Filter
from scorekeeper.storage.tables import SeatRow, SessionRow
from scorekeeper.web.access import current_group, group_page
from scorekeeper.web.context import database
from scorekeeper.web.filters import FilterForm
from scorekeeper.web.idempotency import digest

blueprint = Blueprint("history", __name__, url_prefix="/history")

PAGE_SIZE = 20


@dataclass(frozen=True)
class Page:
    rows: Sequence[SessionRow]
    seats: Mapping[str, list[tuple[SeatRow, str]]]
    number: int
    last: int
    total: int


@blueprint.get("")
@group_page
def show() -> ResponseReturnValue:
    group = current_group()
    with database().reading() as db:
        form = FilterForm(request.args, db, group.id)
        page = _page(db, group.id, form.to_filter()) if form.validate() else None
        shared = evenings.of_sessions(db, group.id, page.rows) if page else []
    html = render_template(
        "history/sessions.html", form=form, page=page, evenings=shared, games=all_games()
    )
    return html, 200 if page else 422


@blueprint.get("/bin")
@group_page
def show_bin() -> str:
    return _render_bin(current_group().id)


@blueprint.post("/bin/empty")
def empty_bin() -> ResponseReturnValue:
    """Only as it was shown, since another phone may have put a session into it by mistake."""
    group = current_group()
    with database().writing() as db:
        ids = bins.lock(db, group.id)
        as_shown = not ids or request.form.get("seen") == _digest(ids)
        if ids and as_shown:
            bins.discard(db, group.id, ids)
    if not as_shown:
        return _render_bin(group.id, changed=True), 409
    staging.clear_abandoned(database())
    quota.measure_again(database(), group.id)
    return redirect(url_for(".show_bin"), 303)


def _render_bin(group_id: int, *, changed: bool = False) -> str:
    with database().reading() as db:
        page = _page(db, group_id, Filter(binned=True))
        seen = _digest(bins.session_ids(db, group_id))
    return render_template(
        "history/bin.html", page=page, games=all_games(), seen=seen, changed=changed
    )


def _digest(session_ids: Sequence[str]) -> str:
    return digest("bin", (("session", each) for each in session_ids))


def _page(db: Db, group_id: int, wanted: Filter) -> Page:
    """The nearest that exists, since a link to the last page outlives the sessions on it."""
    total = sessions.count(db, group_id, wanted)
    last = max(1, math.ceil(total / PAGE_SIZE))
    number = min(max(1, request.args.get("page", 1, type=int)), last)
    rows = sessions.newest(db, group_id, wanted, PAGE_SIZE, skip=(number - 1) * PAGE_SIZE)
    return Page(rows, results.seats(db, [row.id for row in rows]), number, last, total)
