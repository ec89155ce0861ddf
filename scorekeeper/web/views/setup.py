"""Setting up a new session, and saving a set-up as one of the group's own games."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.engine.game import AnyGame
from scorekeeper.engine.names import clean_line
from scorekeeper.engine.options import Preset
from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.sheet import Sheet
from scorekeeper.engine.text import _
from scorekeeper.forms.house import with_options
from scorekeeper.forms.setup import DRAW, SetupForm, TeamsSetupForm
from scorekeeper.sessions import variants
from scorekeeper.sessions.conflicts import Conflict
from scorekeeper.sessions.load import load_by_id
from scorekeeper.sessions.players import as_known
from scorekeeper.sessions.session import MAX_TITLE
from scorekeeper.sessions.start import new_session, start
from scorekeeper.storage import players, sessions
from scorekeeper.storage.tables import GroupRow, SessionRow, VariantRow
from scorekeeper.web import language
from scorekeeper.web.access import current_group, group_page_if_several
from scorekeeper.web.context import database, today
from scorekeeper.web.flash import redirect_saying
from scorekeeper.web.game_presets import as_own_game, preset_called, teams_preset, usual_teams
from scorekeeper.web.games import game_or_404
from scorekeeper.web.idempotency import posted_key
from scorekeeper.web.playable import (
    names_a_variant,
    players_of,
    usual_settings,
    variant_in_address,
)

blueprint = Blueprint("setup", __name__)

_PLAYER_CHIPS = 12
_SAVED = "saved"
_STARTED_ALREADY = _(
    "This form has started a session already, with other details. "
    "Press Start again if you want a second one."
)
_LOST = _("That own game is no longer there. Choose another on the home page, or start without it.")


@dataclass(frozen=True)
class Offer:
    """What the page offers for a game, or for one of the group's own games."""

    group: GroupRow
    game: AnyGame
    variant: VariantRow | None
    """One that a preset stands for has no id until it is saved."""
    presets: Mapping[str, Preset]
    recent: list[str]
    seated: list[str]

    @property
    def is_lost(self) -> bool:
        """The address names an own game that the group doesn't have, as after a merge."""
        return not self.variant and names_a_variant()

    def teams(self, form: SetupForm, players: int | None = None) -> dict[str, Any]:
        """As a house rule, in a game that asks for it."""
        if isinstance(form, TeamsSetupForm) and form.teams.data is not None:
            return {"teams": form.teams.data}
        return usual_teams(self.game, self.variant, players)


@blueprint.get("/new/<key>")
@group_page_if_several
def show(key: str) -> str:
    offer = _offer(key)
    data = usual_settings(offer.game, offer.variant)
    if teams_preset(offer.game, offer.variant):
        data["teams"] = None
    if offer.variant:
        data |= {"players": offer.seated, "preset": _SAVED, "applied": _SAVED}
    form = _form(offer.game)(data=data)
    if offer.is_lost:
        form.form_errors.append(_LOST)
    return _render(offer, form)


@blueprint.post("/new/<key>")
def submit(key: str) -> ResponseReturnValue:
    offer = _offer(key)
    form = _form(offer.game)(request.form)
    form.apply_preset(offer.presets, usual_settings(offer.game, offer.variant))
    try:
        if offer.is_lost and not form.variant.text:
            raise Refusal(_LOST)
        return _save(offer, form) if request.form.get("do") == "save" else _start(offer, form)
    except Refusal as refusal:
        if refusal.field in form.options and form.preset.data and len(offer.presets) > 1:
            refusal = Refusal(refusal.reason, "preset")  # that is what was chosen, not the option
        form.add_error(refusal)
        return _render(offer, form), 422
    except Conflict:
        form.form_errors.append(_STARTED_ALREADY)
        return _render(offer, form), 409


def _start(offer: Offer, form: SetupForm) -> ResponseReturnValue:
    group_id = offer.group.id
    setup = form.setup(offer.game, offer.teams(form, len(form.players.data or ())))
    sheet = Sheet.replay(replace(setup, names=as_known(database(), group_id, setup.names)))
    session = new_session(group_id, sheet, today(), clean_line(form.title.text, MAX_TITLE, "title"))
    typed = variants.as_known(database(), group_id, offer.game, form.variant.text)
    session = replace(session, variant=typed or (offer.variant.name if offer.variant else ""))
    # A preset that becomes an own game keeps its teams, whoever has come today.
    rules = {"teams": 2} if teams_preset(offer.game, offer.variant) and not typed else None
    session_id = start(database(), session, posted_key(), own_game_rules=rules)
    location = url_for("session.show", session_id=session_id)
    if form.dealer.data != DRAW:
        return redirect(location, 303)
    stored = load_by_id(database(), session_id).sheet.setup  # a resent form keeps its first draw
    drawn = _("%(name)s was drawn at random.", name=stored.names[stored.dealer])
    return redirect_saying(drawn, location)


def _save(offer: Offer, form: SetupForm) -> ResponseReturnValue:
    """As one of the group's own games, without starting a session."""
    house = variants.checked_house(offer.game, form.settings() | offer.teams(form))
    name = variants.create(database(), offer.group.id, offer.game, form.variant.text, house)
    saved = _("%(name)s is saved, and has a tile on the home page.", name=name)
    return redirect_saying(saved, url_for("variants.index"))


def _form(game: AnyGame) -> type[SetupForm]:
    teams = game.house.options().get("teams")
    form = TeamsSetupForm if teams else SetupForm
    return with_options(form, game.house, lambda option: option is not teams)


def _render(offer: Offer, form: SetupForm) -> str:
    form.prefix_ids("form")
    chosen = {name: form[name].data for name in form.options}
    return render_template(
        "setup.html",
        form=form,
        naming="naming" in request.args,
        teams_preset=teams_preset(offer.game, offer.variant),
        settings=chosen | offer.teams(form, len(form.players.data or ())),
        **vars(offer),
    )


def _offer(key: str) -> Offer:
    group, game = current_group(), game_or_404(key)
    unsaved = as_own_game(group.id, game, request.args.get("variant", ""))
    with database().reading() as db:
        variant = variant_in_address(db, group.id, game) or unsaved
        name = variant.name if variant else ""
        last = sessions.latest(db, group.id, game.key, name)
        recent = players.recent_names(db, group.id, game.key, name, _PLAYER_CHIPS)
        seated = players_of(db, last) if variant else []
    return Offer(group, game, variant, _presets(game, variant, last), recent, seated)


def _presets(
    game: AnyGame, variant: VariantRow | None, last: SessionRow | None
) -> Mapping[str, Preset]:
    """What was last played by, if that is not the usual; the usual rules; the game's presets."""
    defaults = game.house()

    def changes_in(settings: Mapping[str, Any]) -> dict[str, Any]:
        return defaults.differences({n: value for n, value in settings.items() if n != "teams"})

    usual = changes_in(usual_settings(game, variant))
    if variant:
        presets = {_SAVED: Preset(_("Saved rules"), usual)}
        namesake = preset_called(game, variant.name)
        if namesake and not _is_like(usual, changes := changes_in(namesake.settings(language.say))):
            presets["usual"] = Preset(_("Usual rules"), changes)
    else:
        presets = {"default": Preset(_("Usual rules"), {}), **game.presets}
    if last and (changes := changes_in(last.latest_options)) != usual:
        return {"last": Preset(_("As last time"), changes), **presets}
    return presets


def _is_like(one: Mapping[str, Any], other: Mapping[str, Any]) -> bool:
    """Parts that were named in another language are the same parts."""
    ours, theirs = ({**s, "parts": [p["worth"] for p in s.get("parts", ())]} for s in (one, other))
    return ours == theirs
