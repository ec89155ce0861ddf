"""What the views of a tournament share."""

from flask import Blueprint, request, url_for
from werkzeug import Response

from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.text import Text
from scorekeeper.sessions.conflicts import Conflict
from scorekeeper.tournaments.series import OUT_OF_DATE
from scorekeeper.tournaments.tournament import Action, Tournament, change
from scorekeeper.web.context import database
from scorekeeper.web.errors import MAX_ENTRANTS_BYTES
from scorekeeper.web.flash import redirect_saying
from scorekeeper.web.idempotency import posted_key


def save(tournament: Tournament, action: Action) -> Text:
    """Raises a `Refusal`."""
    try:
        return change(database(), tournament.row, posted_key(), action)
    except Conflict:
        raise Refusal(OUT_OF_DATE) from None


def back_to(tournament: Tournament, message: Text, endpoint: str = "tournament.show") -> Response:
    return redirect_saying(message, url_for(endpoint, tournament_id=tournament.row.id))


def allow_many_names(blueprint: Blueprint) -> None:
    @blueprint.url_value_preprocessor  # which runs before the CSRF check reads the form
    def raise_the_limit(_endpoint: str | None, _values: object) -> None:
        request.max_content_length = MAX_ENTRANTS_BYTES
