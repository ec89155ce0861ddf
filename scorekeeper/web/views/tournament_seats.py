"""The seats of the latest series: changing them, and printing them."""

from functools import partial
from itertools import groupby

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from scorekeeper.engine.names import alphabetical
from scorekeeper.engine.refusal import Refusal
from scorekeeper.forms.base import Form
from scorekeeper.forms.fields import Field
from scorekeeper.storage import entrants, tournaments
from scorekeeper.tournaments import seats
from scorekeeper.tournaments.tournament import Action
from scorekeeper.web.access import find_tournament, load_tournament
from scorekeeper.web.context import database
from scorekeeper.web.tournaments import back_to, save

blueprint = Blueprint("seats", __name__, url_prefix="/t/<tournament_id>")


class SeatsForm(Form):
    """The fields of the page's three forms. Players and tables are chosen by their id."""

    absent = Field()
    name = Field()
    table = Field()
    one = Field()
    other = Field()


@blueprint.get("/seats")
def show(tournament_id: str) -> str:
    return _render("tournament/seats.html", tournament_id)


@blueprint.post("/seats/absent")
def take_off(tournament_id: str) -> ResponseReturnValue:
    form = SeatsForm(request.form)
    return _submit(tournament_id, form, partial(seats.take_off, player=form.absent.text))


@blueprint.post("/seats/late")
def add_late(tournament_id: str) -> ResponseReturnValue:
    form = SeatsForm(request.form)
    action = partial(seats.add_late, typed=form.name.text, session_id=form.table.text)
    return _submit(tournament_id, form, action)


@blueprint.post("/seats/swap")
def swap(tournament_id: str) -> ResponseReturnValue:
    form = SeatsForm(request.form)
    return _submit(
        tournament_id, form, partial(seats.swap, players=(form.one.text, form.other.text))
    )


@blueprint.get("/cards")
def cards(tournament_id: str) -> str:
    return _render("tournament/cards.html", tournament_id)


@blueprint.get("/seating")
def seating(tournament_id: str) -> str:
    return _render("tournament/seating.html", tournament_id)


def _submit(tournament_id: str, form: SeatsForm, action: Action) -> ResponseReturnValue:
    tournament = load_tournament(tournament_id)
    try:
        return back_to(tournament, save(tournament, action))
    except Refusal as refusal:
        form.add_error(refusal)
        return _render("tournament/seats.html", tournament_id, form), 422


def _render(template: str, tournament_id: str, form: SeatsForm | None = None) -> str:
    with database().reading() as db:
        tournament = find_tournament(db, tournament_id)
        where = tournament.row.id, tournament.row.series
        rows = {row.id: row for row in tournaments.tables(db, *where)}
        seated, entered = tournaments.seated(db, *where), entrants.every(db, tournament.row.id)
    by_table = groupby(seated, lambda seat: seat.session_id)
    names = {seat.name for seat in seated}
    return render_template(
        template,
        tournament=tournament,
        form=form or SeatsForm(),
        tables=[(rows[session_id], list(own)) for session_id, own in by_table],
        by_name=sorted(seated, key=lambda seat: alphabetical(seat.name)),
        unseated=[entrant.name for entrant in entered if entrant.name not in names],
    )
