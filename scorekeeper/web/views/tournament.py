"""The organiser's page: the tables of a series as they go, the draw, and the end."""

from functools import partial

from flask import Blueprint, g, render_template, request
from flask.typing import ResponseReturnValue

from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.sheet import paper_entry
from scorekeeper.engine.text import _
from scorekeeper.forms.base import Form
from scorekeeper.forms.fields import Field, NumberField
from scorekeeper.storage import entrants, tournaments
from scorekeeper.storage.access import Role, tournament_version
from scorekeeper.tournaments import series
from scorekeeper.tournaments.progress import progress_of
from scorekeeper.tournaments.tournament import Action
from scorekeeper.web.access import find_tournament, load_tournament
from scorekeeper.web.context import database, today
from scorekeeper.web.polls import polled
from scorekeeper.web.tournaments import back_to, save

blueprint = Blueprint("tournament", __name__, url_prefix="/t/<tournament_id>")


class SeriesForm(Form):
    series = NumberField()
    draw = Field()
    """The `name_of_draw` that the page showed."""
    by = Field(default="lot")


@blueprint.get("")
def show(tournament_id: str) -> str:
    return _render("tournament/page.html", tournament_id)


@blueprint.get("/live")
@polled(partial(tournament_version, need=Role.MEMBER))
def live(tournament_id: str) -> ResponseReturnValue:
    load_tournament(tournament_id)
    if g.version == request.args.get("v"):
        return "", 204
    return _render("tournament/tables.html", tournament_id)


@blueprint.post("/draw")
def draw(tournament_id: str) -> ResponseReturnValue:
    form = SeriesForm(request.form)
    action = partial(series.draw_series, number=form.series.data, by=form.by.text, date=today())
    return _submit(tournament_id, action, form)


@blueprint.post("/redraw")
def redraw(tournament_id: str) -> ResponseReturnValue:
    form = SeriesForm(request.form)
    action = partial(series.draw_again, shown=form.draw.text, by=form.by.text, date=today())
    return _submit(tournament_id, action, form)


@blueprint.post("/take-back")
def take_back(tournament_id: str) -> ResponseReturnValue:
    form = SeriesForm(request.form)
    return _submit(tournament_id, partial(series.take_back, shown=form.draw.text))


@blueprint.post("/finish")
def finish(tournament_id: str) -> ResponseReturnValue:
    form = SeriesForm(request.form)
    return _submit(tournament_id, partial(series.finish, series=form.series.data))


@blueprint.post("/reopen")
def reopen(tournament_id: str) -> ResponseReturnValue:
    return _submit(tournament_id, series.reopen)


@blueprint.post("/link")
def replace_link(tournament_id: str) -> ResponseReturnValue:
    tournament = load_tournament(tournament_id)
    with database().writing() as db:
        tournaments.replace_link(db, tournaments.lock(db, tournament.row.group_id, tournament_id))
    return back_to(
        tournament, _("This link is new. Phones that used the old one have lost access.")
    )


def _submit(
    tournament_id: str, action: Action, form: SeriesForm | None = None
) -> ResponseReturnValue:
    tournament = load_tournament(tournament_id)
    try:
        return back_to(tournament, save(tournament, action))
    except Refusal as refusal:
        return _render("tournament/page.html", tournament_id, form, refusal), 422


def _render(
    template: str,
    tournament_id: str,
    form: SeriesForm | None = None,
    refusal: Refusal | None = None,
) -> str:
    with database().reading() as db:
        tournament = find_tournament(db, tournament_id)
        row, rules = tournament.row, tournament.rules
        asked = request.args.get("series", 0, int)
        shown = asked if 0 < asked < row.series else row.series
        rows = tournaments.tables(db, row.id, shown)
        tables = progress_of(db, rules, rows)
        entered, unfinished = entrants.every(db, row.id), tournaments.unfinished(db, row.id)
        have_sat = tournaments.players_with_a_seat(db, row.id)
    sizes, why_not = [], None
    try:
        sizes = series.next_sizes(tournament, sum(each.playing for each in entered), unfinished)
    except Refusal as refused:
        why_not = refused.reason
    return render_template(
        template,
        tournament=tournament,
        version=g.version,
        shown=shown,
        tables=tables,
        entrants=entered,
        never_seated=[each for each in entered if each.player_id not in have_sat],
        unfinished=unfinished,
        sizes=sizes,
        why_not=why_not,
        name_of_draw=series.name_of_draw(shown, rows),
        paper_kind=paper_entry(rules.game, rules.first_table()).kind,
        ways=series.WAYS,
        form=form or SeriesForm(),
        refusal=refusal and refusal.reason,
    )
