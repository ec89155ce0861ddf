"""A tournament's ranking, for a wall and for every guest's phone, and its CSV files."""

from collections.abc import Iterator, Sequence

from flask import Blueprint, Response, g, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.exchange.csv_export import Cell
from scorekeeper.storage import tournaments
from scorekeeper.storage.access import Role
from scorekeeper.tournaments.ranking import Ranking, ranking_of
from scorekeeper.tournaments.tournament import Tournament
from scorekeeper.web import language
from scorekeeper.web.access import find_tournament, is_current_tournament
from scorekeeper.web.attachments import csv_attachment, slug
from scorekeeper.web.context import database

blueprint = Blueprint("ranking", __name__, url_prefix="/t/<tournament_id>")


@blueprint.get("/ranking")
def show(tournament_id: str) -> str:
    return _render("tournament/ranking.html", tournament_id)


@blueprint.get("/ranking/live")
def live(tournament_id: str) -> ResponseReturnValue:
    if is_current_tournament(tournament_id, request.args.get("v"), Role.WATCH):
        return "", 204
    return _render("tournament/places.html", tournament_id)


@blueprint.get("/ranking.csv")
def download(tournament_id: str) -> Response:
    tournament, ranking = _load(tournament_id, Role.MEMBER)
    return csv_attachment(_ranking_rows(tournament, ranking), f"{_stem(tournament)}-ranking")


@blueprint.get("/tables.csv")
def download_tables(tournament_id: str) -> Response:
    with database().reading() as db:
        tournament = find_tournament(db, tournament_id)
        seated = tournaments.seated(db, tournament_id)
    rows = [
        (
            seat.series,
            seat.table_number,
            seat.name,
            url_for("session.show", session_id=seat.session_id),
        )
        for seat in seated
    ]
    header = "series", "table", "player", "address"
    return csv_attachment([header, *rows], f"{_stem(tournament)}-tables")


def _load(tournament_id: str, need: Role) -> tuple[Tournament, Ranking]:
    with database().reading() as db:
        tournament = find_tournament(db, tournament_id, need)
        return tournament, ranking_of(db, tournament)


def _render(template: str, tournament_id: str) -> str:
    tournament, ranking = _load(tournament_id, Role.WATCH)
    numbers = {n for place in ranking.places for n in (place.points, place.total, *place.by_series)}
    written = {number: "–" if number is None else language.say(number) for number in numbers}
    return render_template(
        template,
        tournament=tournament,
        ranking=ranking,
        written=written,
        version=g.version,
        role=g.role,
    )


def _ranking_rows(tournament: Tournament, ranking: Ranking) -> Iterator[Sequence[Cell]]:
    series = (f"series_{number}" for number in range(1, tournament.row.series + 1))
    yield "rank", "player", "points", "won", "lost", "fine", "prize", *series
    for place in ranking.places:
        games = place.games if tournament.rules.game.counts_solo_games else (None, None)
        yield (
            place.rank,
            place.name,
            place.points,
            *games,
            place.fine,
            place.prize,
            *place.by_series,
        )


def _stem(tournament: Tournament) -> str:
    row = tournament.row
    return slug(f"{slug(row.variant) or row.counts_as} {row.date} {row.title}")
