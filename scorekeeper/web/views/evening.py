"""An evening: all of a day's tables of one game, ranked together and kept up to date."""

import datetime as dt
import hashlib
from dataclasses import replace

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.engine.names import clean_name
from scorekeeper.engine.text import _
from scorekeeper.forms.base import Form
from scorekeeper.forms.fields import DateField, Field, FlagField, Invalid
from scorekeeper.games import all_games
from scorekeeper.reports.evening import rankings
from scorekeeper.sessions.variants import linked_as
from scorekeeper.storage import evenings, sessions, standings, variants
from scorekeeper.storage.database import Db
from scorekeeper.storage.sessions import Filter
from scorekeeper.web.access import current_group, group_page
from scorekeeper.web.context import database, today

blueprint = Blueprint("evening", __name__, url_prefix="/evening")

TABLES_LISTED = 60
_DAY = dt.timedelta(days=1)


class VariantField(Field):
    def parse(self, text: str) -> str:
        return clean_name(text, self.name)


class EveningForm(Form):
    game = Field()
    variant = VariantField()
    date = DateField()
    overnight = FlagField()

    def validate_game(self, field: Field) -> None:
        if field.data and field.data not in all_games():
            raise Invalid(_("There is no such game."))

    def to_filter(self) -> Filter:
        """A game without a variant means the sessions that have none."""
        game, first = self.game.data, self.date.data
        last = first + _DAY if first and self.overnight.data else first
        variant = self.variant.data or ("" if game else None)
        return Filter(game=game, variant=variant, since=first, until=last)


@blueprint.get("")
@group_page
def show() -> ResponseReturnValue:
    group, form = current_group(), EveningForm(request.args)
    if not form.validate():
        return render_template("evening/missing.html", form=form), 422
    with database().reading() as db:
        variant = _own_game(db, group.id, form)
        if form.game.data and form.date.data:
            return _render("evening/page.html", db, group.id, form, variant)
        latest = sessions.newest(db, group.id, form.to_filter(), limit=1)
    if not latest:
        return render_template("evening/missing.html", form=form)
    # The address names the day, so that a page left open still shows it after midnight.
    (row,) = latest
    address = url_for(".show", game=row.counts_as, variant=row.variant or None, date=row.date)
    return redirect(address, 303)


@blueprint.get("/live")
@group_page
def live() -> ResponseReturnValue:
    group, form = current_group(), EveningForm(request.args)
    if not (form.validate() and form.game.data and form.date.data):
        return render_template("evening/missing.html", form=form), 422
    with database().reading() as db:
        variant = _own_game(db, group.id, form)
        if request.args.get("v") == _version(db, group.id, form):
            return "", 204
        return _render("evening/board.html", db, group.id, form, variant)


def _own_game(db: Db, group_id: int, form: EveningForm) -> str | None:
    """Its present name, which the form gets too. `None` if the form names none that is there."""
    if form.variant.data:
        own = [row for row in variants.every(db, group_id) if form.game.data in (None, row.game)]
        if row := linked_as(form.variant.data, own):
            form.variant.data = row.name
            return row.name
    return None


def _version(db: Db, group_id: int, form: EveningForm) -> str:
    """It takes in the days before and after, since the page offers their tables."""
    day = form.date.data
    around = replace(form.to_filter(), since=day - _DAY, until=day + _DAY)
    revisions = evenings.revisions(db, group_id, around)
    return hashlib.sha256(repr(revisions).encode()).hexdigest()[:20]


def _render(
    template: str, db: Db, group_id: int, form: EveningForm, variant: str | None
) -> ResponseReturnValue:
    game, wanted = all_games()[form.game.data], form.to_filter()
    if wanted.variant and not variant:
        form.variant.errors = [_("There is no such game.")]
        return render_template("evening/missing.html", form=form), 422
    first = form.date.data
    last = wanted.until or first
    version = _version(db, group_id, form)  # first, so that a save meanwhile is not missed
    tables = standings.tables(db, group_id, wanted)
    under_way_first = sorted(enumerate(tables, start=1), key=lambda each: each[1].finished)
    return render_template(
        template,
        game=game,
        variant=variant,
        first=first,
        last=last,
        before=evenings.day_before(db, group_id, wanted, first),
        after=evenings.day_after(db, group_id, wanted, last),
        recent=first >= today() - _DAY,
        version=version,
        rankings=rankings(game, tables),
        tables=tables,
        listed=under_way_first[:TABLES_LISTED],
    )
