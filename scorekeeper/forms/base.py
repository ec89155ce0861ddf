"""What every form shares: putting a `Refusal` among its errors, beside the field that it names."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, ClassVar, Generic, Protocol

import wtforms

from scorekeeper.engine.entry import Entry, WholeRound
from scorekeeper.engine.game import State
from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.text import Text
from scorekeeper.forms.fields import Field, FieldGroup, PerSeatField


class FormData(Protocol):
    """What WTForms needs of `request.form`."""

    def __contains__(self, name: str, /) -> bool: ...
    def __iter__(self) -> Iterator[str]: ...
    def __len__(self) -> int: ...
    def getlist(self, name: str, /) -> list[str]: ...


class Form(wtforms.Form):
    form_errors: Any

    must_choose: ClassVar[Mapping[str, Text]] = {}
    """The questions of fields that a script may leave out, to mean nobody or no. A person must
    choose: the template marks their chips `required`, and there is no preview until then."""

    def walk(self) -> Iterator[Field]:
        """Every field, those inside a group too."""
        for field in self:
            assert isinstance(field, Field)
            yield from field.walk()

    @property
    def errors(self) -> dict[str, Any]:
        return super().errors | {field.name: field.errors for field in self.walk() if field.errors}

    @property
    def raw_data(self) -> dict[str, list[str]]:
        """What a browser would send."""
        return {field.name: field.raw_data for field in self.walk()}

    def by_field(self) -> dict[str, dict[str, list[str]]]:
        """`raw_data`, with the fields of each group together."""
        fields = (field for field in self if isinstance(field, Field))
        return {field.name: {part.name: part.raw_data for part in field.walk()} for field in fields}

    def was_sent(self, name: str) -> bool:
        """The field, or any that it contains."""
        field = self[name]
        assert isinstance(field, Field)
        return any(part.raw_data for part in field.walk())

    def prefix_ids(self, prefix: str) -> None:
        """For a page with several forms whose fields have the same names."""
        for field in self.walk():
            field.id = f"{prefix}-{field.name}"

    def validated_data(self) -> dict[str, Any]:
        """Raises a `Refusal` with the first of its errors."""
        if not self.validate():
            name, errors = next(iter(self.errors.items()))
            rule = next((field.rule for field in self.walk() if field.name == name), None)
            raise Refusal(errors[0], rule=rule)
        return self.data

    def add_error(self, refusal: Refusal) -> None:
        if self.errors:
            return  # it came from `validated_data`, and is there already
        field = next((field for field in self if field.name == refusal.field), None)
        if isinstance(field, FieldGroup):
            field = field.fields.get(refusal.seat, field)
        if isinstance(field, Field):
            field.errors = [refusal.reason]
        else:
            self.form_errors.append(refusal.reason)

    def clear_errors(self) -> None:
        self.form_errors = []
        for field in self.walk():
            field.errors = []


class EntryForm(Form, Generic[State]):
    """Its fields have the names of the entry's keys. Without form data, it shows `entry`."""

    entry_type: ClassVar[type[Entry]]
    aside: Sequence[Field] = ()
    usual_dealer: int | None = None
    """Who deals unless the form says otherwise, if it asks."""

    def __init__(
        self, table: State, formdata: FormData | None = None, entry: Entry | None = None
    ) -> None:
        self.table = table
        if formdata is None:
            super().__init__(data=self.data_from(entry) if entry else self.initial_data())
        else:
            super().__init__(formdata)

    def initial_data(self) -> Mapping[str, Any]:
        """What a new form offers filled in."""
        return {}

    def data_from(self, entry: Entry) -> Mapping[str, Any]:
        """The reverse of `entry_keys`."""
        return entry.as_json()

    def idle_fields(self) -> list[Field]:
        """Those that are not asked for, because of who deals."""
        groups = [field for field in self if isinstance(field, PerSeatField)]
        return [group[seat] for group in groups for seat in self.table.sitting_out]

    def set_aside(self) -> None:
        """The idle fields count as empty, but keep their text for another choice of dealer."""
        self.aside = self.idle_fields()
        for field in self.aside:
            field.data, field.process_errors = None, []

    def entry_keys(self) -> dict[str, Any]:
        """A form with fields of its own, such as a counter's, maps them to the entry's here."""
        return self.validated_data()

    def entry(self) -> Entry:
        return self.entries()[0]

    def entries(self) -> tuple[Entry, ...]:
        """One, unless the form is for a `WholeRound`."""
        kind, keys = self.entry_type, self.entry_keys()
        steps = kind.steps if issubclass(kind, WholeRound) else [kind]
        return tuple(step.from_form(keys) for step in steps)

    def calculate(self) -> None:
        """Fill in fields from others, when a button asks for that instead of saving."""


AnyEntryForm = EntryForm[Any]
