"""The rows in which a table lists the parts of a score."""

from collections.abc import Mapping, Sequence
from typing import Any

from scorekeeper.engine.parts import MAX_PARTS, read_parts
from scorekeeper.engine.refusal import Refusal
from scorekeeper.forms.fields import Field, FieldGroup, FlagField, NumberField

_EMPTY = {"name": "", "worth": "", "remove": False}


class PartField(FieldGroup):
    """Its data is `None` if the row is empty, or is ticked for removal."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(None, (), **kwargs)
        self.add({"name": Field(), "worth": NumberField(), "remove": FlagField()}, kwargs["_form"])

    def process(self, formdata: Any, data: Any = None, extra_filters: Any = None) -> None:
        self.process_fields(formdata, _EMPTY | data if isinstance(data, dict) else _EMPTY)
        if self["remove"].data:
            self["worth"].process_errors = []

    def collect(self) -> dict[str, object] | None:
        name, worth = self["name"], self["worth"]
        is_listed = (name.text + worth.text).strip() and not self["remove"].data
        return {"name": name.text, "worth": worth.data} if is_listed else None


class PartsField(FieldGroup):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(PartField(), range(MAX_PARTS), **kwargs)

    def process(self, formdata: Any, data: Any = None, extra_filters: Any = None) -> None:
        self.process_fields(formdata, dict(enumerate(data)) if isinstance(data, list) else {})
        self.data = self.collect()  # presets are compared with it before the form is validated

    def collect(self) -> list[dict[str, object]]:
        return list(self._listed().values())

    def validate(self, form: Any, extra_validators: Any = ()) -> bool:
        """Empty rows are left out, so only here can a refusal be put beside its row."""
        if not super().validate(form, extra_validators):
            return False
        try:
            read_parts(self.data, self.name)
        except Refusal as refusal:
            [*self._listed()][refusal.seat or 0].errors = [refusal.reason]
            return False
        return True

    def _listed(self) -> dict[Field, dict[str, object]]:
        rows = (row for row in self.fields.values() if isinstance(row, PartField))
        return {row: part for row in rows if (part := row.collect())}


def part_controls(name: str, parts: Sequence[Mapping[str, object]]) -> dict[str, object]:
    """What each control of a `PartsField` holds, by its name."""
    rows = [*parts, *[{}] * (MAX_PARTS - len(parts))]
    return {
        f"{name}-{place}-{key}": value
        for place, part in enumerate(rows)
        for key, value in {**_EMPTY, "worth-minus": False, **part}.items()
    }
