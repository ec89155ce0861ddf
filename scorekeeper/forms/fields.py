"""The fields of every form. Each keeps what was typed, and can spell a value back as form data."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from pydantic import JsonValue
from wtforms import Field
from wtforms.form import BaseForm

from scorekeeper.engine.dates import read_date
from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.text import Text, _
from scorekeeper.forms.numbers import read_number

Spelling = list[tuple[str, str]]


class TypedField(Field):
    """Its `data` is `None` when it was left empty: whether that will do is for the rules to say."""

    _form: Any
    errors: Sequence[Text] = ()  # type: ignore[assignment]
    errors_shown = False
    set_aside = False
    """It keeps what was typed, but counts as empty: the form has no use for it just now."""

    @property
    def sent(self) -> list[str]:
        return self.raw_data or []

    @property
    def typed(self) -> str:
        return self.sent[0] if self.sent else ""

    @property
    def html_id(self) -> str:
        return f"{self._form.html_id}-{self.name}"

    def read(self) -> object:
        """The value of what was typed, or a `Refusal`."""
        return self.typed if self.typed.strip() else None

    def spell(self, value: JsonValue) -> Spelling:
        return [(self.name, "" if value is None else str(value))]

    def parts(self) -> Iterator["TypedField"]:
        yield self

    def validate(self, form: BaseForm, extra_validators: Any = ()) -> bool:
        try:
            self.data = None if self.set_aside else self.read()
        except Refusal as refusal:
            self.errors = [refusal.reason]
        return not self.errors

    def show_errors(self) -> Sequence[Text]:
        """For the template. Faults that it never asks for are shown at the foot of the form."""
        self.errors_shown = True
        return self.errors


class NumberField(TypedField):
    """A bounded number. `<name>-minus` is the sign key for number pads that have none."""

    def __init__(self, *args: Any, halves: bool = False, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.halves = halves
        self.minus = False

    def process(self, formdata: Any, *args: Any, **kwargs: Any) -> None:
        super().process(formdata, *args, **kwargs)
        self.minus = formdata is not None and f"{self.name}-minus" in formdata

    def read(self) -> object:
        if not self.typed.strip():
            return None
        number = read_number(self.typed, halves=self.halves)
        return -number if self.minus and number > 0 else number


class DateField(TypedField):
    def read(self) -> object:
        return read_date(self.typed) if self.typed.strip() else None


class FlagField(TypedField):
    def read(self) -> bool:
        if self.typed not in ("", "y"):
            raise Refusal(_("This is either ticked or not."))
        return self.typed == "y"

    def spell(self, value: JsonValue) -> Spelling:
        return [(self.name, "y")] if value else []


class ManyField(TypedField):
    """A list that repeats its name."""

    def read(self) -> object:
        return [self.read_item(item) for item in self.sent if item.strip()] or None

    def read_item(self, typed: str) -> object:
        return typed

    def spell(self, value: JsonValue) -> Spelling:
        return [(self.name, str(item)) for item in value] if isinstance(value, list) else []


class SeatsField(ManyField):
    def read_item(self, typed: str) -> object:
        return read_number(typed)


class PerSeatField(TypedField):
    """One field for each seat, named `<name>-<seat>`.

    Unlike WTForms' `FieldList` it never renumbers, which would give a score to the wrong seat.
    With `optional`, a list left all empty is missing.
    """

    def __init__(self, each: Any, *args: Any, optional: bool = False, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.optional = optional
        self.seats: list[TypedField] = [
            each.bind(form=self._form, name=f"{self.name}-{seat}")
            for seat in self._form.table.seats
        ]

    def __getitem__(self, seat: int) -> TypedField:
        return self.seats[seat]

    def process(self, formdata: Any, *args: Any, **kwargs: Any) -> None:
        for field in self.seats:
            field.process(formdata)

    def validate(self, form: BaseForm, extra_validators: Any = ()) -> bool:
        readable = [field.validate(form) for field in self.seats]
        values = [field.data for field in self.seats]
        self.data = None if self.optional and all(value is None for value in values) else values
        return all(readable)

    def spell(self, value: JsonValue) -> Spelling:
        items = value if isinstance(value, list) else []
        pairs = zip(self.seats, items, strict=False)
        return [pair for field, item in pairs for pair in field.spell(item)]

    def parts(self) -> Iterator[TypedField]:
        yield self
        yield from self.seats


class TallyField(TypedField):
    """How many of each thing, in fields named `<name>-<thing>`. Left all empty, it is missing."""

    def __init__(self, things: Iterable[str], *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        each: Any = NumberField()
        self.counts: dict[str, NumberField] = {
            thing: each.bind(form=self._form, name=f"{self.name}-{thing}") for thing in things
        }

    def __getitem__(self, thing: str) -> NumberField:
        return self.counts[thing]

    def process(self, formdata: Any, *args: Any, **kwargs: Any) -> None:
        for field in self.counts.values():
            field.process(formdata)

    def validate(self, form: BaseForm, extra_validators: Any = ()) -> bool:
        counts = {} if self.set_aside else self.counts
        readable = [field.validate(form) for field in counts.values()]
        self.data = {thing: f.data for thing, f in counts.items() if f.data is not None} or None
        return all(readable)

    def spell(self, value: JsonValue) -> Spelling:
        if not isinstance(value, dict):
            return []
        return [pair for thing, f in self.counts.items() for pair in f.spell(value.get(thing, 0))]

    def parts(self) -> Iterator[TypedField]:
        yield self
        yield from self.counts.values()
