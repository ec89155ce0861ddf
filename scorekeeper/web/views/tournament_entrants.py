"""A tournament's entrants: signing up, who has paid, and who plays the next series."""

from functools import partial

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from scorekeeper.engine.refusal import Refusal
from scorekeeper.forms.base import Form
from scorekeeper.forms.fields import Field, ListField
from scorekeeper.storage import entrants, players, tournaments
from scorekeeper.tournaments.entrants import update
from scorekeeper.tournaments.tournament import Tournament
from scorekeeper.web.access import load_tournament
from scorekeeper.web.context import database
from scorekeeper.web.tournaments import allow_many_names, back_to, save

blueprint = Blueprint("entrants", __name__, url_prefix="/t/<tournament_id>/entrants")
allow_many_names(blueprint)

_TICKS = ("paid", "playing")


class EntrantsForm(Form):
    """Each `seen_` field has the players who were ticked when the form was rendered."""

    entrants = Field()
    paid = ListField()
    seen_paid = ListField()
    playing = ListField()
    seen_playing = ListField()
    remove = Field()

    def changed_ticks(self) -> dict[str, dict[str, bool]]:
        """By column and by the player's id."""
        changed = {}
        for column in _TICKS:
            ticked, seen = (set(self[name].data or ()) for name in (column, f"seen_{column}"))
            changed[column] = {player: player in ticked for player in ticked ^ seen}
        return changed


@blueprint.get("")
def show(tournament_id: str) -> str:
    return _render(load_tournament(tournament_id), EntrantsForm())


@blueprint.post("")
def submit(tournament_id: str) -> ResponseReturnValue:
    tournament, form = load_tournament(tournament_id), EntrantsForm(request.form)
    ticks = form.changed_ticks()
    action = partial(update, typed=form.entrants.text, ticks=ticks, to_remove=form.remove.text)
    try:
        done = save(tournament, action)
    except Refusal as refusal:
        form.add_error(refusal)
        return _render(tournament, form), 422
    return ("", 204) if "quietly" in request.args else back_to(tournament, done, ".show")


def _render(tournament: Tournament, form: EntrantsForm) -> str:
    form.prefix_ids("form")
    with database().reading() as db:
        entered = entrants.every(db, tournament.row.id)
        seated = tournaments.players_with_a_seat(db, tournament.row.id)
        known = players.regulars(db, tournament.row.group_id)
    names = {entrant.name for entrant in entered}
    return render_template(
        "tournament/entrants.html",
        tournament=tournament,
        form=form,
        entrants=entered,
        changed=form.changed_ticks(),
        seated=seated,
        known=[name for name in known if name not in names],
    )
