"""The sync's page, and the route through which the service worker takes its steps."""

from flask import Blueprint, Response, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from pocket.bridge.sync import choices, steps
from pocket.bridge.sync.link import server_and_key
from pocket.bridge.sync.state import Trouble, changing, load
from pocket.bridge.sync.status import Status, waits_for_a_choice
from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.text import _
from scorekeeper.exchange import wording
from scorekeeper.exchange.plan import Choice
from scorekeeper.exchange.sync.fingerprints import Kind
from scorekeeper.forms.base import Form
from scorekeeper.forms.fields import Field
from scorekeeper.sessions.load import replay_each
from scorekeeper.storage import sessions, tournaments
from scorekeeper.web.access import current_group
from scorekeeper.web.context import database
from scorekeeper.web.csrf import csrf
from scorekeeper.web.flash import redirect_saying
from scorekeeper.web.result_text import kitty_ways

blueprint = Blueprint("pocket_sync", __name__, url_prefix="/sync")
blueprint.add_app_template_global(Status, "sync_status")
blueprint.add_app_template_global(waits_for_a_choice)

_LISTED = 10
_LARGEST_ANSWER = 100 * 1024 * 1024
_STUCK = _("The server’s sheet can’t take this one’s place. Keep both, and then delete one.")
_CHANGED = _("Something has changed meanwhile. Look again before you choose.")


class LinkForm(Form):
    link = Field()


@blueprint.get("")
def show() -> str:
    return _render(LinkForm(link=load().rejected))


@blueprint.post("")
def link() -> ResponseReturnValue:
    form = LinkForm(request.form)
    try:
        server, key = server_and_key(form.link.text)
    except Refusal as refusal:
        form.add_error(refusal)
        return _render(form), 422
    with changing() as state:
        state.server, state.key, state.group_name, state.rejected = server, key, "", ""
        state.synced_at, state.trouble = None, Trouble.UNTRIED
    return redirect(url_for(".show"), 303)


@blueprint.post("/retry")
def retry() -> ResponseReturnValue:
    with changing() as state:
        state.retry_refused()
        state.trouble = Trouble.UNTRIED if state.key else state.trouble
    return redirect(url_for(".show"), 303)


@blueprint.post("/stop")
def stop() -> ResponseReturnValue:
    with changing() as state:
        state.key, state.rejected, state.trouble = "", "", None
    return redirect_saying(
        _("Syncing has stopped. Both sides keep their sessions."), url_for(".show")
    )


@blueprint.post("/choose")
def choose() -> ResponseReturnValue:
    status, key, chosen = Status(), request.form.get("session", ""), request.form.get("choice")
    is_as_shown = key in status.to_choose and request.form.get("seen") == status.digest(key)
    offer = choices.offer_of(status.state, key) if is_as_shown else None
    if not offer or chosen not in offer.choices:
        return redirect_saying(_CHANGED, url_for(".show"))
    words = _("Your choice is saved. The server gets it with the next sync.")
    with changing() as state:
        try:
            choices.choose(state, offer, Choice(chosen))
            words = _STUCK if key in state.waiting else words
            if "for_all" in request.form and offer.is_about_details:
                others = (each for each in status.to_choose if each != key)
                choices.choose_for_details(state, others, Choice(chosen))
        except Refusal as refusal:
            words = refusal.reason
    return redirect_saying(words, url_for(".show"))


@blueprint.post("/gone")
def settle_gone() -> ResponseReturnValue:
    status = Status()
    if request.form.get("seen") != status.digest(*sorted(status.gone)):
        return redirect_saying(_CHANGED, url_for(".show"))
    with changing() as state:
        (choices.move_to_bin if request.form.get("do") == "bin" else choices.send_again)(state)
    return redirect(url_for(".show"), 303)


@blueprint.post("/tournament")
def take_tournament() -> ResponseReturnValue:
    if (key := request.form.get("tournament", "")) not in Status().different_tournaments:
        return redirect_saying(_CHANGED, url_for(".show"))
    with changing() as state:
        choices.give_up_tournament(state, key)
    return redirect(url_for(".show"), 303)


@blueprint.post("/step")
def step() -> Response:
    """Only a script of this site can post JSON here."""
    request.max_content_length = _LARGEST_ANSWER
    if not request.is_json:
        abort(415)
    answer = steps.Answer.model_validate_json(request.data) if request.data else None
    with changing() as state:
        following = steps.step(state, answer)
    return Response(
        following.model_dump_json() if following else "null", mimetype="application/json"
    )


csrf.exempt(step)


def _render(form: LinkForm) -> str:
    status, group = Status(), current_group()
    offers = (choices.offer_of(status.state, key) for key in status.to_choose[:_LISTED])
    named = [*status.gone[:_LISTED], *[*status.refused][:_LISTED]]
    with database().reading() as db:
        rows = sessions.with_origins(db, group.id, [key[1:] for key in named])
        own_tournaments = {
            Kind.TOURNAMENT + row.origin: row for row in tournaments.newest(db, group.id)
        }
    listed = replay_each(database(), [row.id for row in rows])
    return render_template(
        "pocket/sync/page.html",
        form=form,
        status=status,
        offers=[*filter(None, offers)],
        sessions={Kind.SESSION + each.origin: each for each in listed},
        tournaments=own_tournaments,
        most=_LISTED,
        summary_of=wording.summary_of,
        kitty_ways=kitty_ways,
    )
