"""WTForms fields whose errors are `Text` values, and whose `data` is `None` when left empty.

Whether an empty field is acceptable is for the rules to say.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

import wtforms
from wtforms.utils import unset_value
from wtforms.validators import StopValidation, ValidationError

from scorekeeper.engine.cards import RANKS, SUITS
from scorekeeper.engine.decks import FRENCH
from scorekeeper.engine.numbers import Score
from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.text import Text, _
from scorekeeper.engine.typed import add_up, read_date, read_number, terms_of


class Invalid(ValidationError):
    """For validators: WTForms' own exception, with a `Text` for its message."""

    def __init__(self, reason: Text) -> None:
        super().__init__(reason)  # type: ignore[arg-type]


class Field(wtforms.Field):
    """Text. Its `raw_data` is what a template shows: the form data, or else the initial data."""

    raw_data: list[str]
    errors: Any
    rule: str | None = None
    """The `rule` of a `Refusal` from `parse`, of which WTForms keeps only the message."""

    @property
    def text(self) -> str:
        return self.raw_data[0] if self.raw_data else ""

    def parse(self, text: str) -> object:
        """The value of a text that is not blank, or a `Refusal`."""
        return text

    def parse_all(self, texts: list[str]) -> object:
        return self.parse(texts[0]) if texts and texts[0].strip() else None

    def format(self, value: Any) -> list[str]:
        return [str(value)]

    def process_data(self, value: Any) -> None:
        self.data, self.raw_data = value, [] if value is None else self.format(value)

    def process_formdata(self, valuelist: list[str]) -> None:
        self.data = None
        try:
            self.data = self.parse_all(valuelist)
        except Refusal as refusal:
            self.rule = refusal.rule
            raise Invalid(refusal.reason) from None

    def with_chosen(self, offered: Iterable[int], seats: Iterable[int]) -> list[int]:
        """The seats that are offered, and then any other that the field holds."""
        return [*dict.fromkeys([*offered, *(seat for seat in seats if str(seat) in self.raw_data)])]

    def walk(self) -> Iterator["Field"]:
        """This field, and any that it contains."""
        yield self


class NumberField(Field):
    """A bounded number. `<name>-minus` is the sign key for number pads that have none."""

    takes_sums = False

    def __init__(self, *args: Any, halves: bool = False, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.halves = halves

    def process(self, formdata: Any, *args: Any, **kwargs: Any) -> None:
        self.minus = formdata is not None and f"{self.name}-minus" in formdata
        super().process(formdata, *args, **kwargs)

    def parse(self, text: str) -> object:
        number = self.read(text)
        return -number if self.minus and number > 0 else number

    def read(self, text: str) -> Score:
        """Without the sign key."""
        return read_number(text, halves=self.halves)


class SumField(NumberField):
    """A whole number, or a sum such as 2×500+300."""

    takes_sums = True

    def read(self, text: str) -> Score:
        terms = terms_of(text)
        if self.minus and terms[1:]:  # it could mean the first number, the last, or the whole sum
            raise Refusal(_("In a sum, type each minus and switch ± off."))
        return add_up(terms)


class DateField(Field):
    def parse(self, text: str) -> object:
        return read_date(text)


class FlagField(Field):
    def parse_all(self, texts: list[str]) -> bool:
        if self.text not in ("", "y"):
            raise Refusal(_("This is either ticked or not."))
        return self.text == "y"

    def format(self, value: bool) -> list[str]:
        return ["y"] if value else []


class ListField(Field):
    """A list that repeats its name."""

    def parse_all(self, texts: list[str]) -> object:
        return [self.parse(text) for text in texts if text.strip()] or None

    def format(self, value: Iterable[object]) -> list[str]:
        return [str(item) for item in value]


class SeatsField(ListField):
    def parse(self, text: str) -> object:
        return read_number(text)


class FieldGroup(Field):
    """One field for each key, named `<name>-<key>`.

    Unlike WTForms' `FieldList` it never renumbers, which would give a score to the wrong seat.
    """

    def __init__(self, unbound: Mapping[Any, Any], **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.fields: dict[Any, Field] = {
            key: each.bind(form=kwargs["_form"], name=f"{self.name}-{key}")
            for key, each in unbound.items()
        }

    def __getitem__(self, key: int | str) -> Field:
        return self.fields[key]

    def process_fields(self, formdata: Any, values: dict[Any, Any]) -> None:
        self.data, self.raw_data = None, []
        for key, field in self.fields.items():
            field.process(formdata, values.get(key, unset_value))

    def collect(self) -> object:
        """The group's data, from that of its fields."""
        raise NotImplementedError

    def validate(self, form: Any, extra_validators: Any = ()) -> bool:
        for field in self.fields.values():
            field.validate(form)
        self.data = self.collect()
        super().validate(form, extra_validators)
        return not any(field.errors for field in self.walk())

    def walk(self) -> Iterator[Field]:
        yield self
        for field in self.fields.values():
            yield from field.walk()


class PerSeatField(FieldGroup):
    """A list with an item for each seat. With `optional`, one left all empty is missing."""

    def __init__(self, each: Any, *, optional: bool = False, **kwargs: Any) -> None:
        super().__init__(dict.fromkeys(self.keys_at(kwargs["_form"].table), each), **kwargs)
        self.optional = optional

    def keys_at(self, table: Any) -> Iterable[int]:
        return range(len(table.names))

    def process(self, formdata: Any, data: Any = None, extra_filters: Any = None) -> None:
        initial = dict(enumerate(data or ()))
        self.process_fields(formdata, initial)
        for seat, field in self.fields.items():
            if formdata is None and seat in initial and initial[seat] is None:
                field.raw_data = [""]  # where `null` is a choice, its chip has the empty value

    def collect(self) -> object:
        values = [field.data for field in self.fields.values()]
        return None if self.optional and all(value is None for value in values) else values


class TallyField(FieldGroup):
    """How many of each thing. Left all empty, it is missing."""

    def __init__(self, things: Iterable[str], **kwargs: Any) -> None:
        super().__init__(dict.fromkeys(things, NumberField()), **kwargs)

    def process(self, formdata: Any, data: Any = None, extra_filters: Any = None) -> None:
        initial = dict.fromkeys(self.fields, 0) | data if isinstance(data, dict) else {}
        self.process_fields(formdata, initial)

    def collect(self) -> object:
        return {key: f.data for key, f in self.fields.items() if f.data is not None} or None


def ignored_if(flag: str) -> Callable[[Any, Field], None]:
    """A validator. While the flag is ticked, the field keeps its text but counts as empty."""

    def validator(form: Any, field: Field) -> None:
        if form[flag].data:
            field.data = None
            for part in field.walk():
                part.errors = []
            raise StopValidation

    return validator


class CardsField(ListField):
    """Any number of cards. Whether they make a hand is for the rules to say."""

    suits = SUITS
    pack = {suit: {rank + suit: FRENCH[rank + suit] for rank in RANKS} for suit in SUITS}
