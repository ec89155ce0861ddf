"""A group's tournaments, setting one up, and changing its settings."""

from collections.abc import Mapping
from functools import partial
from typing import Any
from urllib.parse import parse_qs, urlencode

from flask import Blueprint, abort, make_response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict

from scorekeeper.engine.game import AnyGame
from scorekeeper.engine.names import clean_line
from scorekeeper.engine.options import Preset
from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.text import Text, _
from scorekeeper.forms.fields import Field, NumberField
from scorekeeper.forms.house import with_options
from scorekeeper.forms.presets import PresetForm
from scorekeeper.sessions.conflicts import Conflict, three_way_merge
from scorekeeper.sessions.session import MAX_TITLE
from scorekeeper.storage import players, tournaments, variants
from scorekeeper.storage.tables import GroupRow, VariantRow
from scorekeeper.tournaments import settings, start
from scorekeeper.tournaments.settings import RANKINGS, Settings
from scorekeeper.tournaments.tournament import (
    NOT_FOR_TOURNAMENTS,
    Rules,
    Tournament,
    suits_a_tournament,
)
from scorekeeper.web.access import current_group, group_page, load_tournament
from scorekeeper.web.context import database, today
from scorekeeper.web.flash import redirect_saying
from scorekeeper.web.game_presets import as_own_game, unused_presets
from scorekeeper.web.games import game_or_404
from scorekeeper.web.idempotency import posted_key
from scorekeeper.web.playable import (
    names_a_variant,
    usual_first,
    usual_settings,
    variant_in_address,
)
from scorekeeper.web.result_text import as_typed
from scorekeeper.web.tournaments import allow_many_names, back_to, save

blueprint = Blueprint("tournaments", __name__)
allow_many_names(blueprint)

_PRESETS_TO_START_FROM = ("tournament", "championship")
_STARTED_ALREADY = _(
    "This form has started a tournament already, with other details. "
    "Press Start again if you want a second one."
)


class TournamentForm(PresetForm):
    title = Field()
    entrants = Field()
    table_size = Field()
    ranking = Field()
    place_points = Field()
    fee = Field()
    prizes = Field()
    fine = Field()
    later_fine = Field()
    teams = NumberField()
    """Not offered, but a script that asks for teams must be told that there are none."""

    rankings = RANKINGS

    def rules(self, game: AnyGame, options: Mapping[str, Any], usual: Settings) -> Rules:
        """What the form leaves out is as in `options` and `usual`."""
        teams = {"teams": self.teams.data} if self.teams.data else {}
        typed = {name: self[name].data or "" for name in settings.NAMES if self.was_sent(name)}
        return Rules.checked(game, {**options, **self.settings(), **teams}, usual.texts() | typed)

    def clean_title(self) -> str:
        return clean_line(self.title.text, MAX_TITLE, "title")


@blueprint.get("/tournaments")
@group_page
def index() -> str:
    return _render_index(current_group())


@blueprint.get("/tournaments/new/<key>")
@group_page
def show(key: str) -> str:
    group, game, variant = _load(key)
    options = _first_options(game, variant)
    form = _form(game)(data=options | Settings.usual(game).texts() | {"preset": None})
    form.apply_preset(_presets(game, variant), options)
    return _render(group.id, game, variant, form)


@blueprint.post("/tournaments/new/<key>")
def submit(key: str) -> ResponseReturnValue:
    group, game, variant = _load(key)
    form, options = _form(game)(request.form), _first_options(game, variant)
    form.apply_preset(_presets(game, variant), options)
    try:
        rules, name = form.rules(game, options, Settings.usual(game)), variant and variant.name
        row = start.new_tournament(group.id, rules, today(), form.clean_title(), name or "")
        started = start.start(database(), row, form.entrants.text, posted_key())
    except Refusal as refusal:
        form.add_error(refusal)
        return _render(group.id, game, variant, form), 422
    except Conflict:
        form.form_errors.append(_STARTED_ALREADY)
        return _render(group.id, game, variant, form), 409
    return redirect(url_for("tournament.show", tournament_id=started), 303)


@blueprint.get("/t/<tournament_id>/settings")
def edit(tournament_id: str) -> str:
    tournament = load_tournament(tournament_id)
    return _render_settings(tournament, _as_stored(tournament))


@blueprint.post("/t/<tournament_id>/settings")
def save_settings(tournament_id: str) -> ResponseReturnValue:
    tournament = load_tournament(tournament_id)
    form, old = _as_stored(tournament), tournament.rules
    form.process(_changes_on_top(form.raw_data))
    try:
        if tournament.row.series and any(name in request.form for name in old.house.options()):
            raise Refusal(start.RULES_ARE_FIXED)
        rules = form.rules(old.game, old.house.settings(), old.settings)
        action = partial(start.set_rules, rules=rules, title=form.clean_title())
        return back_to(tournament, save(tournament, action))
    except Refusal as refusal:
        form.add_error(refusal)
        return _render_settings(tournament, form), 422


@blueprint.post("/t/<tournament_id>/delete")
def delete(tournament_id: str) -> ResponseReturnValue:
    start.delete(database(), load_tournament(tournament_id).row)
    return redirect_saying(_("The tournament is deleted."), url_for(".index"))


def _load(key: str) -> tuple[GroupRow, AnyGame, VariantRow | None]:
    group, game = current_group(), game_or_404(key)
    unsaved = as_own_game(group.id, game, request.args.get("variant", ""))
    with database().reading() as db:
        variant = variant_in_address(db, group.id, game) or unsaved
    if not variant and names_a_variant():
        abort(404)
    if not suits_a_tournament(game, usual_settings(game, variant)):
        abort(make_response(_render_index(group, NOT_FOR_TOURNAMENTS), 404))
    return group, game, variant


def _first_options(game: AnyGame, variant: VariantRow | None) -> dict[str, Any]:
    presets = (game.presets[key] for key in _PRESETS_TO_START_FROM if key in game.presets)
    preset = None if variant else next(presets, None)
    return usual_settings(game, variant) | dict(preset.changes if preset else {})


def _presets(game: AnyGame, variant: VariantRow | None) -> Mapping[str, Preset]:
    return {} if variant else {"default": Preset(_("Usual rules"), {}), **game.presets}


def _form(game: AnyGame) -> type[TournamentForm]:
    teams = game.house.options().get("teams")
    return with_options(TournamentForm, game.house, lambda option: option is not teams)


def _as_stored(tournament: Tournament) -> TournamentForm:
    row = tournament.row
    money = {name: as_typed(row.settings[name]) for name in settings.AMOUNTS}
    form = TournamentForm if row.series else _form(tournament.rules.game)
    return form(data=row.options | row.settings | money | {"title": row.title})


def _changes_on_top(stored: Mapping[str, list[str]]) -> MultiDict[str, str]:
    """`seen` is what the form was rendered with, so that another organiser's changes are kept."""
    seen = parse_qs(request.form.get("seen", ""), keep_blank_values=True)
    base, mine = {name: seen.get(name, []) for name in stored}, request.form.to_dict(flat=False)
    merged, _clashes = three_way_merge(base, {name: mine.get(name, []) for name in stored}, stored)
    return MultiDict(merged)


def _render_index(group: GroupRow, alert: Text | None = None) -> str:
    with database().reading() as db:
        listed = [*map(Tournament, tournaments.newest(db, group.id))]
        own = {(row.game, row.name): row for row in variants.every(db, group.id)}
        playable = [*usual_first(db, group.id), *unused_presets(db, group.id)]

    def suits(game: AnyGame, name: str) -> bool:
        variant = own.get((game.key, name)) or as_own_game(group.id, game, name)
        return suits_a_tournament(game, usual_settings(game, variant))

    playable = [each for each in playable if suits(*each)]
    return render_template(
        "tournament/index.html", tournaments=listed, playable=playable, alert=alert
    )


def _render(group_id: int, game: AnyGame, variant: VariantRow | None, form: TournamentForm) -> str:
    form.prefix_ids("form")
    with database().reading() as db:
        known = players.regulars(db, group_id)
    return render_template(
        "tournament/new.html",
        game=game,
        variant=variant,
        form=form,
        presets=_presets(game, variant),
        known=known,
    )


def _render_settings(tournament: Tournament, form: TournamentForm) -> str:
    form.prefix_ids("form")
    return render_template(
        "tournament/settings.html",
        tournament=tournament,
        game=tournament.rules.game,
        form=form,
        seen=urlencode(_as_stored(tournament).raw_data, doseq=True),
    )
