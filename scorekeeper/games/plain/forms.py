from collections.abc import Iterable
from typing import Any

from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.text import _
from scorekeeper.forms.base import EntryForm
from scorekeeper.forms.fields import (
    Field,
    FieldGroup,
    FlagField,
    NumberField,
    PerSeatField,
    SumField,
)
from scorekeeper.games.plain.entries import Rebuy, Round
from scorekeeper.games.plain.scores import check_count
from scorekeeper.games.plain.state import State


class PerSideField(PerSeatField):
    def keys_at(self, table: State) -> Iterable[int]:
        return table.side_numbers


class CountField(SumField):
    def parse(self, text: str) -> object:
        count = super().parse(text)
        assert isinstance(count, int)
        check_count(count)
        return count


class SideCounts(FieldGroup):
    """A count for each part. With none touched, its own name says "0", or "" for sat out."""

    def __init__(self, **kwargs: Any) -> None:
        places = range(len(kwargs["_form"].table.house.parts))
        super().__init__(dict.fromkeys(places, CountField()), **kwargs)

    def process(self, formdata: Any, data: Any = None, extra_filters: Any = None) -> None:
        counts = data if isinstance(data, list) else []
        self.process_fields(formdata, {part: count for part, count in enumerate(counts) if count})
        if formdata is not None:
            self.raw_data = formdata.getlist(self.name)[:1]
        elif counts and not self.is_touched:
            self.raw_data = ["0"]

    @property
    def is_touched(self) -> bool:
        return any(field.text.strip() for field in self.fields.values())

    def collect(self) -> list[int] | None:
        counts = [field.data or 0 for field in self.fields.values()]
        return counts if self.is_touched or self.text == "0" else None


class CountsField(PerSideField):
    def keys_at(self, table: State) -> Iterable[int]:
        return table.side_numbers if table.house.parts else ()


class RoundForm(EntryForm[State]):
    entry_type = Round
    scores = PerSideField(SumField(), optional=True)
    counts = CountsField(SideCounts())
    exception = FlagField()
    note = Field()

    def entry_keys(self) -> dict[str, Any]:
        keys = self.validated_data()
        sides = {n: each for n, each in self.counts.fields.items() if isinstance(each, SideCounts)}
        if not sides:
            return {**keys, "counts": None}
        if keys["scores"]:
            if any(each.is_touched for each in sides.values()):
                return keys  # which the rules refuse
            pairs = zip(keys["scores"], keys["counts"], strict=True)
            scores = [0 if score is None and scored_0 else score for score, scored_0 in pairs]
            return {**keys, "scores": scores, "counts": None}
        for side in self.table.sides_playing:
            if not (sides[side[0]].is_touched or sides[side[0]].raw_data):
                reason = _(
                    "Nothing is entered for %(names)s yet.", names=self.table.names.listed(side)
                )
                raise Refusal(reason, "counts", side[0])
        return keys


class RebuyForm(EntryForm[State]):
    entry_type = Rebuy
    seat = NumberField()


FORMS = (RoundForm, RebuyForm)
