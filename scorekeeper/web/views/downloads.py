from flask import Blueprint, Response

from scorekeeper.exchange import csv_export, export
from scorekeeper.sessions.load import replay_each
from scorekeeper.sessions.session import Session
from scorekeeper.storage import sessions, statistics
from scorekeeper.storage.access import Role
from scorekeeper.web import language
from scorekeeper.web.access import current_group, group_page, load_session
from scorekeeper.web.attachments import attachment, csv_attachment, slug
from scorekeeper.web.context import database
from scorekeeper.web.filters import export_filter
from scorekeeper.web.long_requests import long_request

blueprint = Blueprint("downloads", __name__)


@blueprint.get("/s/<session_id>/sheet.csv")
def sheet(session_id: str) -> Response:
    session = load_session(session_id, Role.WATCH)
    return csv_attachment(
        csv_export.sheet_rows(session, language.current()), f"{_stem(session)}-sheet"
    )


@blueprint.get("/s/<session_id>/rounds.csv")
def rounds(session_id: str) -> Response:
    session = load_session(session_id, Role.WATCH)
    return csv_attachment(
        csv_export.rounds_rows([session], language.current()), f"{_stem(session)}-rounds"
    )


@blueprint.get("/s/<session_id>/session.json")
def session_file(session_id: str) -> Response:
    session = load_session(session_id, Role.WATCH)
    content = export.session_file(database(), [session])
    return attachment(content, "application/json", f"{_stem(session)}.json")


@blueprint.get("/export/rounds.csv")
@group_page
@long_request
def all_rounds() -> Response:
    group = current_group()
    wanted = export_filter(group.id)
    with database().reading() as db:
        ids = sessions.ids_by_date(db, group.id, wanted)
    rows = csv_export.rounds_rows(replay_each(database(), ids), language.current())
    return csv_attachment(rows, f"scorekeeper-{slug(group.name)}-rounds")


@blueprint.get("/export/results.csv")
@group_page
@long_request
def all_results() -> Response:
    group = current_group()
    scope = statistics.Scope(group.id, export_filter(group.id))
    with database().reading() as db:
        rows = csv_export.results_rows(statistics.results(db, scope))
    return csv_attachment(rows, f"scorekeeper-{slug(group.name)}-results")


def _stem(session: Session) -> str:
    return slug(f"{slug(session.variant) or session.counts_as} {session.date} {session.title}")
