"""What every form shares: reading its fields, and putting a refusal beside the one at fault."""

from collections.abc import Iterator, Mapping
from typing import Any, ClassVar, Generic

from pydantic import JsonValue
from werkzeug.datastructures import MultiDict
from wtforms import Form

from scorekeeper.engine.entry import Entry
from scorekeeper.engine.game import State
from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.text import Text
from scorekeeper.forms.fields import PerSeatField, TypedField

Typed = MultiDict[str, str]


class TypedForm(Form):
    html_id = "form"
    """Sets its elements' ids apart from those of other forms on the page."""
    general_error: Text | None = None

    def parts(self) -> Iterator[TypedField]:
        for field in self:
            assert isinstance(field, TypedField)
            yield from field.parts()

    @property
    def has_fields(self) -> bool:
        return bool(self._fields)

    @property
    def errors(self) -> list[Text]:  # type: ignore[override]
        general = [self.general_error] if self.general_error else []
        return general + [error for field in self.parts() for error in field.errors]

    def errors_not_shown(self) -> list[Text]:
        shown = [error for field in self.parts() if field.errors_shown for error in field.errors]
        return [error for error in self.errors if error not in shown]

    def read(self) -> dict[str, Any]:
        """Every field's value, or a `Refusal` if some of them can't be read."""
        if not self.validate():
            raise Refusal(self.errors[0])
        return self.data

    def fill(self, values: Mapping[str, JsonValue]) -> None:
        """Show these values as if they had been typed."""
        fields = [field for field in self if isinstance(field, TypedField) and field.name in values]
        self.process(MultiDict([pair for f in fields for pair in f.spell(values[f.name])]))

    def refuse(self, refusal: Refusal) -> None:
        if self.errors:
            return  # `read` has put each beside its field
        field = self._fields.get(refusal.field or "")
        if isinstance(field, PerSeatField):
            field = next((f for seat, f in enumerate(field.seats) if seat == refusal.seat), field)
        if isinstance(field, TypedField):
            field.errors = [refusal.reason]
        else:
            self.general_error = refusal.reason

    def clear_errors(self) -> None:
        self.general_error = None
        for field in self.parts():
            field.errors = ()


class EntryForm(TypedForm, Generic[State]):
    """Its fields have the names of the entry's keys."""

    entry_type: ClassVar[type[Entry]]

    def __init__(self, table: State, typed: Typed | None = None) -> None:
        self.table = table
        super().__init__(typed)
        if typed is None:
            self.fill(self.suggestions())

    def suggestions(self) -> Mapping[str, JsonValue]:
        """What a fresh form offers filled in."""
        return {}

    def keys(self) -> dict[str, Any]:
        """The entry's keys. A form with fields of its own, such as a counter's, maps them here."""
        return self.read()

    def entry(self) -> Entry:
        return self.entry_type.read(self.keys())

    def show(self, entry: Entry) -> None:
        """The reverse of `entry`."""
        self.fill(entry.as_json())


AnyEntryForm = EntryForm[Any]
