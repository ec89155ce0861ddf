"""An entry is one thing seen at the table. Its type checks its shape; the rules check the rest."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated, ClassVar, Self

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    JsonValue,
    PlainSerializer,
    PlainValidator,
    StrictInt,
    ValidationError,
)
from pydantic_core import ErrorDetails, PydanticCustomError

from scorekeeper.engine.dealer_words import DealerWords
from scorekeeper.engine.names import Names
from scorekeeper.engine.numbers import MAX_AMOUNT, Score, as_json
from scorekeeper.engine.parts import Part
from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.text import Text, Value, _

TOO_LARGE = _("That is too large: the limit is %(limit)s, plus or minus.", limit=MAX_AMOUNT)
NOT_A_HALF = _("Only whole numbers and halves count here.")


def _halves(value: object) -> Score:
    if isinstance(value, bool) or not isinstance(value, int | float | Fraction) or value != value:
        raise PydanticCustomError("half", "not a number")  # only NaN differs from itself
    if not -MAX_AMOUNT <= value <= MAX_AMOUNT:
        raise PydanticCustomError("less_than_equal", "too large")
    exact = Fraction(value)
    if exact.denominator > 2:
        raise PydanticCustomError("half", "not a half")
    return int(exact) if exact.denominator == 1 else exact


Whole = Annotated[StrictInt, Field(ge=-MAX_AMOUNT, le=MAX_AMOUNT)]
Halves = Annotated[Score, PlainValidator(_halves), PlainSerializer(as_json)]
Seat = Whole
PerSeat = tuple[Whole | None, ...]


@dataclass(frozen=True)
class Asks:
    """What to say when a key that an entry needs is missing: `Annotated[Seat, Asks(...)]`."""

    question: Text


class Entry(BaseModel, ABC):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    kind: ClassVar[str]
    label: ClassVar[Text]
    is_round: ClassVar[bool] = True
    """It is a round, or a step of one, and so has a dealer."""

    @abstractmethod
    def describe(self, names: Names) -> Value:
        """What was entered, in a few words. It must not assume that the rules accept it."""

    def describe_with(self, words: DealerWords, names: Names) -> Value:
        """An entry that speaks of the dealer overrides this and `label_with`."""
        return self.describe(names)

    @classmethod
    def label_with(cls, words: DealerWords) -> Text:
        return cls.label

    def with_parts(self, old: Sequence[Part], places: Sequence[int]) -> Self:
        """The same under another list of parts, from `former_places`."""
        return self

    @classmethod
    def read(cls, keys: Mapping[str, object]) -> Self:
        given = {key: value for key, value in keys.items() if key != "kind" and value is not None}
        try:
            return cls.model_validate(given)
        except ValidationError as invalid:
            raise cls._refusal(invalid.errors()[0]) from None

    @classmethod
    def from_form(cls, data: Mapping[str, object]) -> Self:
        """Leaves out the form's other fields."""
        return cls.read({key: data.get(key) for key in cls.model_fields})

    def as_json(self) -> dict[str, JsonValue]:
        return {"kind": self.kind, **self.model_dump(mode="json", exclude_none=True)}

    @classmethod
    def _refusal(cls, error: ErrorDetails) -> Refusal:
        key, *within = error["loc"] or ("",)
        field = str(key)[:40]
        seat = within[0] if within and isinstance(within[0], int) else None
        match error["type"]:
            case "missing":
                asks = [mark for mark in cls.model_fields[field].metadata if isinstance(mark, Asks)]
                reason = asks[0].question if asks else _("“%(key)s” is missing.", key=field)
            case "extra_forbidden":
                reason = _("“%(key)s” is no part of this entry.", key=field)
            case "less_than_equal" | "greater_than_equal":
                reason = TOO_LARGE
            case "int_type":
                reason = _("“%(key)s” takes whole numbers only.", key=field)
            case "half":
                reason = NOT_A_HALF
            case _:
                reason = _("That is not a value that “%(key)s” can have.", key=field)
        return Refusal(reason, field, seat)


class WholeRound(Entry):
    """Stands for a round that is recorded in steps, so that one form can edit or insert it."""

    steps: ClassVar[tuple[type[Entry], ...]]

    def describe(self, names: Names) -> Value:
        return self.label


def one_of(entry: Entry, first: str, second: str, neither: Text, both: Text) -> None:
    """Where an entry has two ways in, exactly one must be taken."""
    given = [getattr(entry, key) is not None for key in (first, second)]
    if not any(given):
        raise Refusal(neither, first)
    if all(given):
        raise Refusal(both, first)
