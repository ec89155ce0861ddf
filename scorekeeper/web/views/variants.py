"""A group's own games: the list, and one's name, house rules and whether it is hidden."""

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.text import Text, _
from scorekeeper.forms.base import Form
from scorekeeper.forms.fields import Field
from scorekeeper.forms.house import HouseForm, with_options
from scorekeeper.games import all_games, find_game, game_called, other_games
from scorekeeper.sessions import variants as actions
from scorekeeper.storage import variants
from scorekeeper.storage.tables import VariantRow
from scorekeeper.web.access import current_group, group_page, load_variant
from scorekeeper.web.context import database
from scorekeeper.web.flash import redirect_saying
from scorekeeper.web.playable import Playable, usual_settings

blueprint = Blueprint("variants", __name__, url_prefix="/games")


class RenameForm(Form):
    name = Field()


class MergeForm(Form):
    into = Field()


@blueprint.get("")
@group_page
def index() -> str:
    group, games = current_group(), all_games()
    with database().reading() as db:
        own = variants.every(db, group.id)
    bases = [Playable(game, "") for game in games.values()]
    return render_template("variants/list.html", variants=own, games=games, bases=bases)


@blueprint.get("/<int:variant_id>")
def show(variant_id: int) -> str:
    return _render(load_variant(variant_id))


@blueprint.post("/<int:variant_id>/name")
def rename(variant_id: int) -> ResponseReturnValue:
    variant, form = load_variant(variant_id), RenameForm(request.form)
    try:
        name = actions.rename(database(), variant, form.name.text)
    except Refusal as refusal:
        form.add_error(refusal)
        return _render(variant, rename_form=form), 422
    return _to_page_of(variant, _("The game is now called %(name)s.", name=name))


@blueprint.post("/<int:variant_id>/house")
def change_house(variant_id: int) -> ResponseReturnValue:
    variant = load_variant(variant_id)
    game = find_game(variant.game)
    form = with_options(HouseForm, game.house)(request.form)
    try:
        house = actions.checked_house(game, usual_settings(game, variant) | form.settings())
    except Refusal as refusal:
        form.add_error(refusal)
        return _render(variant, house_form=form), 422
    actions.set_house(database(), variant, house)
    return _to_page_of(variant, _("The house rules are saved."))


@blueprint.post("/<int:variant_id>/hidden")
def hide(variant_id: int) -> ResponseReturnValue:
    variant, hidden = load_variant(variant_id), bool(request.form.get("hidden"))
    actions.set_hidden(database(), variant, hidden=hidden)
    if hidden:
        return _to_page_of(variant, _("The game %(name)s is now hidden.", name=variant.name))
    return _to_page_of(variant, _("The game %(name)s is shown again.", name=variant.name))


@blueprint.post("/<int:variant_id>/merge")
def merge(variant_id: int) -> ResponseReturnValue:
    variant, form = load_variant(variant_id), MergeForm(request.form)
    game = other_games().get(form.into.text)
    if not (game and find_game(variant.game).takes_any_scores):
        form.add_error(Refusal(_("Choose one from the list."), "into"))
        return _render(variant, merge_form=form), 422
    actions.merge(database(), variant, game)
    done = _("The games are merged, and have one league.")
    return redirect_saying(done, url_for("stats.show", game=game.key))


def _render(
    variant: VariantRow,
    rename_form: RenameForm | None = None,
    house_form: HouseForm | None = None,
    merge_form: MergeForm | None = None,
) -> str:
    game = find_game(variant.game)
    settings, namesake = usual_settings(game, variant), game_called(variant.name)
    return render_template(
        "variants/variant.html",
        variant=variant,
        game=game,
        settings=settings,
        others={key: other.name for key, other in other_games().items()},
        merge_form=merge_form or MergeForm(into=namesake and namesake.key),
        rename_form=rename_form or RenameForm(name=variant.name),
        house_form=house_form or with_options(HouseForm, game.house)(data=settings),
    )


def _to_page_of(variant: VariantRow, message: Text) -> ResponseReturnValue:
    return redirect_saying(message, url_for(".show", variant_id=variant.id))
