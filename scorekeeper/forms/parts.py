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
        super().__init__({"name": Field(), "worth": NumberField(), "remove": FlagField()}, **kwargs)

    def process(self, formdata: Any, data: Any = None, extra_filters: Any = None) -> None:
        self.process_fields(formdata, _EMPTY | data if isinstance(data, dict) else _EMPTY)
        if self["remove"].data:
            self["worth"].process_errors = []
        elif formdata is not None and self["worth"].data:
            self["worth"].process(None, self["worth"].data)  # with its sign, in place of a ticked ±

    def collect(self) -> dict[str, object] | None:
        name, worth = self["name"], self["worth"]
        is_listed = (name.text + worth.text).strip() and not self["remove"].data
        return {"name": name.text, "worth": worth.data} if is_listed else None


class PartsField(FieldGroup):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(dict.fromkeys(range(MAX_PARTS), PartField()), **kwargs)

    def process(self, formdata: Any, data: Any = None, extra_filters: Any = None) -> None:
        self.process_fields(formdata, dict(enumerate(data)) if isinstance(data, list) else {})
        self.data = self.collect()  # presets are compared with it before the form is validated

    def collect(self) -> list[dict[str, object]]:
        return list(self.listed().values())

    def validate(self, form: Any, extra_validators: Any = ()) -> bool:
        """Empty rows are left out, so only here can a refusal be put beside its row."""
        if not super().validate(form, extra_validators):
            return False
        try:
            read_parts(self.data, self.name)
        except Refusal as refusal:
            self[[*self.listed()][refusal.seat or 0]].errors = [refusal.reason]
            return False
        return True

    def listed(self) -> dict[int, dict[str, object]]:
        """By row."""
        rows = {at: row for at, row in self.fields.items() if isinstance(row, PartField)}
        return {at: part for at, row in rows.items() if (part := row.collect())}


def part_controls(name: str, parts: Sequence[Mapping[str, object]]) -> dict[str, object]:
    """What each control of a `PartsField` holds, by its name."""
    rows = [*parts, *[{}] * (MAX_PARTS - len(parts))]
    return {
        f"{name}-{place}-{key}": value
        for place, part in enumerate(rows)
        for key, value in {**_EMPTY, "worth-minus": False, **part}.items()
    }
