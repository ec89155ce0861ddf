"""The fields for a game's house rules, made from its declared options."""

from collections.abc import Callable, Mapping
from typing import TypeVar, cast

from scorekeeper.engine.options import HouseRules, Option
from scorekeeper.forms.base import Form
from scorekeeper.forms.fields import Field, FlagField, NumberField
from scorekeeper.forms.parts import PartsField, part_controls

FormType = TypeVar("FormType", bound=type[Form])


def with_options(
    form: FormType, house: type[HouseRules], offered: Callable[[Option], bool] = lambda _: True
) -> FormType:
    """The form, with one field more for each option that is offered, by its name."""
    options = {name: option for name, option in house.options().items() if offered(option)}
    fields = {name: _field(option) for name, option in options.items()}
    return cast(FormType, type(form.__name__, (form,), {**fields, "options": options}))


def _field(option: Option) -> Field:
    if option.lists_parts:
        return PartsField()
    if option.span:
        return NumberField()
    return Field() if option.choices else FlagField()


def controls_for(settings: Mapping[str, object]) -> dict[str, object]:
    """What each control holds under these settings, by its name."""
    controls: dict[str, object] = {}
    for name, value in settings.items():
        controls |= part_controls(name, value) if isinstance(value, list) else {name: value}
    return controls


class HouseForm(Form):
    options: Mapping[str, Option] = {}

    def part_rows(self) -> list[int]:
        """Those that list a part, if the form asks for parts."""
        return [row for field in self if isinstance(field, PartsField) for row in field.listed()]

    def settings(self) -> dict[str, object]:
        """A script may leave options out: all of them, or any that is not a tick box."""
        values = self.validated_data()
        sent = [name for name in self.options if self.was_sent(name)]
        return {
            name: values[name]
            for name in self.options
            if name in sent or (sent and isinstance(self[name], FlagField))
        }
