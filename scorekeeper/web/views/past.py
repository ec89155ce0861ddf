"""Typing in past results, one after the other."""

import datetime as dt
from dataclasses import replace
from typing import Any

from flask import Blueprint, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.engine.game import AnyGame
from scorekeeper.engine.names import clean_line
from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.text import _
from scorekeeper.forms.house import with_options
from scorekeeper.forms.past import PastForm
from scorekeeper.sessions.conflicts import Conflict
from scorekeeper.sessions.players import as_known
from scorekeeper.sessions.session import MAX_TITLE
from scorekeeper.sessions.start import new_session, start
from scorekeeper.storage import players, results, sessions
from scorekeeper.storage.access import Role
from scorekeeper.storage.tables import GroupRow, SessionRow, VariantRow
from scorekeeper.web.access import current_group, group_page, load_row
from scorekeeper.web.context import database, today
from scorekeeper.web.flash import redirect_saying
from scorekeeper.web.game_presets import teams_preset, usual_teams
from scorekeeper.web.games import game_or_404
from scorekeeper.web.idempotency import posted_key
from scorekeeper.web.playable import (
    names_a_variant,
    players_of,
    usual_first,
    usual_settings,
    variant_in_address,
)

blueprint = Blueprint("past", __name__, url_prefix="/past")

_SAVED_ALREADY = _(
    "This form has saved a result already, with other details. "
    "Press Save again if you want a second one."
)


@blueprint.get("")
@group_page
def choose() -> str:
    group = current_group()
    with database().reading() as db:
        playable = [each for each in usual_first(db, group.id) if each.game.has_points]
    return render_template("past/games.html", playable=playable)


@blueprint.get("/<key>")
@group_page
def show(key: str) -> str:
    """`saved` is the result before this one, whose date, players and house rules it offers."""
    group, game, variant = _load(key)
    with database().reading() as db:
        saved = load_row(db, shown, Role.MEMBER) if (shown := request.args.get("saved")) else None
        if saved and (saved.group_id, saved.game) != (group.id, game.key):
            abort(404)
        last = saved or sessions.latest(db, group.id, game.key, variant.name if variant else "")
        seated = players_of(db, last)
    data = dict(saved.latest_options) if saved else _usual(game, variant, last)
    if teams_preset(game, variant):
        data["teams"] = None  # left empty, they follow the number of players
    elif not saved:
        data |= usual_teams(game, variant, None)
    data |= {"players": seated, "date": saved.date if saved else today()}
    return _render(group, variant, _form(game)(game, data=data), saved)


@blueprint.post("/<key>")
def submit(key: str) -> ResponseReturnValue:
    group, game, variant = _load(key)
    form, name = _form(game)(game, request.form), variant and variant.name
    with database().reading() as db:
        usual = _usual(game, variant, sessions.latest(db, group.id, game.key, ""))
    try:
        setup, date = form.setup(usual | usual_teams(game, variant, len(form.rows))), _date(form)
        sheet = form.sheet(replace(setup, names=as_known(database(), group.id, setup.names)))
        session = new_session(
            group.id, sheet, date, clean_line(form.title.text, MAX_TITLE, "title")
        )
        session_id = start(database(), replace(session, variant=name or ""), posted_key())
    except Refusal as refusal:
        form.add_error(refusal)
        return _render(group, variant, form), 422
    except Conflict:
        form.form_errors.append(_SAVED_ALREADY)
        return _render(group, variant, form), 409
    location = url_for(".show", key=game.key, variant=name, saved=session_id)
    return redirect_saying(_("Saved. You can add the next result."), location)


def _load(key: str) -> tuple[GroupRow, AnyGame, VariantRow | None]:
    group, game = current_group(), game_or_404(key)
    with database().reading() as db:
        variant = variant_in_address(db, group.id, game)
    unknown = not variant and names_a_variant()
    if unknown or not game.has_points:
        abort(404)
    return group, game, variant


def _form(game: AnyGame) -> type[PastForm]:
    return with_options(PastForm, game.house, lambda option: option.decides_result)


def _usual(game: AnyGame, variant: VariantRow | None, last: SessionRow | None) -> dict[str, Any]:
    """An own game's saved rules, or else the last played by, which the set-up goes on offering."""
    return usual_settings(game, variant) | (last.latest_options if last and not variant else {})


def _date(form: PastForm) -> dt.date:
    date: dt.date | None = form.date.data
    if date is None:
        raise Refusal(_("Enter a date that exists, written like 2026-12-24."), "date")
    if date > today():
        raise Refusal(_("That day is still to come."), "date")
    return date


def _render(
    group: GroupRow, variant: VariantRow | None, form: PastForm, saved: SessionRow | None = None
) -> str:
    form.prefix_ids("form")
    with database().reading() as db:
        names = [player.name for player in players.every(db, group.id) if not player.hidden]
        seats = results.seats(db, [saved.id])[saved.id] if saved else []
    return render_template(
        "past/form.html",
        group=group,
        game=form.game,
        variant=variant,
        form=form,
        names=names,
        saved=saved,
        seats=seats,
    )
