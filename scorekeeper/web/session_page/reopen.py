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
    """Whoever sat out has no answer, not even the empty one that can mean staying home."""
    form_type = entry_forms(game)[type(item.entry)]
    form = form_type(table, entry=item.entry)
    entered = form.raw_data
    with suppress(Refusal):  # after a correction, what was entered may not fit
        if item.formdata and form_type(table, MultiDict(item.formdata)).entry() == item.entry:
            entered = {name: [""] for name in form_type.must_choose} | item.formdata
    return entered | {field.name: [] for field in form.idle_fields() if not field.text}


def _filled(form: AnyEntryForm) -> RawData:
    """Without `dealer`, which the sheet knows, and fields that are idle or were not sent."""
    left_out = {"dealer", *(field.name for field in form.idle_fields())}
    return {name: texts for name, texts in form.raw_data.items() if texts and name not in left_out}
