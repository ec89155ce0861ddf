"""The fields for a game's house rules, made from its declared options."""

from collections.abc import Mapping
from typing import TypeVar, cast

from scorekeeper.engine.options import HouseRules, Option
from scorekeeper.forms.base import Typed, TypedForm
from scorekeeper.forms.fields import FlagField, NumberField, TypedField

FormType = TypeVar("FormType", bound=type[TypedForm])


def with_options(form: FormType, house: type[HouseRules], *, fixed_too: bool = True) -> FormType:
    """The form, with one field more for each option, by its name."""
    options = {name: o for name, o in house.options().items() if fixed_too or not o.fixed}
    fields = {name: _field(option) for name, option in options.items()}
    return cast(FormType, type(form.__name__, (form,), {**fields, "options": options}))


def _field(option: Option) -> TypedField:
    if option.span:
        return NumberField()
    return TypedField() if option.choices else FlagField()


def on_top_of(now: HouseRules, then: HouseRules, typed: Typed) -> Typed:
    """The rules as they are now, with only those that were typed otherwise than they were then."""
    form = with_options(HouseForm, type(now))
    seen, current, merged = form(), form(), typed.copy()
    seen.fill(then.settings())
    current.fill(now.settings())
    for was, field in zip(seen.parts(), current.parts(), strict=True):
        if typed.getlist(field.name) == was.sent:
            merged.setlist(field.name, field.sent)
    return merged


class HouseForm(TypedForm):
    options: Mapping[str, Option] = {}

    @property
    def has_option_errors(self) -> bool:
        return any(field.errors for field in self.parts() if field.name in self.options)

    def settings(self) -> dict[str, object]:
        """A script may leave options out: all of them, or any that is not a tick box."""
        values = self.read()
        sent = {field.name for field in self.parts() if field.sent} & self.options.keys()
        return {
            name: values[name]
            for name in self.options
            if name in sent or (sent and isinstance(self[name], FlagField))
        }
