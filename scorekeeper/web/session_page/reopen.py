"""Reopening an entry's form as it was entered, a counter's taps included."""

from contextlib import suppress

from werkzeug.datastructures import MultiDict

from scorekeeper.engine.game import AnyGame, AnyTable
from scorekeeper.engine.refusal import Refusal
from scorekeeper.forms.base import AnyEntryForm
from scorekeeper.sessions.journal import Item, RawData
from scorekeeper.web.games import entry_forms


def as_entered(form: AnyEntryForm) -> RawData | None:
    """What to store beside the form's entry; `None` if the entry alone gives the same form."""
    entry, *others = form.entries()
    if others or not entry.is_round:
        return None
    entered, implied = _filled(form), _filled(type(form)(form.table, entry=entry))
    return None if entered == implied else entered


def reopened(game: AnyGame, table: AnyTable, item: Item) -> RawData:
    form_type = entry_forms(game)[type(item.entry)]
    with suppress(Refusal):  # after a correction, what was entered may not fit
        if item.formdata and form_type(table, MultiDict(item.formdata)).entry() == item.entry:
            return {name: [""] for name in form_type.must_choose} | item.formdata
    return form_type(table, entry=item.entry).raw_data


def _filled(form: AnyEntryForm) -> RawData:
    """Without `dealer`, which the sheet knows, and without fields that were not sent."""
    fields = form.raw_data.items()
    return {name: texts for name, texts in fields if texts and name != "dealer"}
