"""House rules. A game declares them as a frozen dataclass, with `number`, `switch` and `choice`."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cache
from typing import Any, Self, TypedDict, Unpack

from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.text import Text, Value, _

Setting = bool | int | str


@dataclass(frozen=True)
class Option:
    default: Setting
    label: Text
    span: range | None = None
    choices: Mapping[str, Text] | None = None
    hint: Text | None = None
    fixed: bool = False
    """It shapes the whole session, so it cannot change from one round to the next."""
    decides_result: bool = False
    """It says how final totals are read: who wins, whether they add up to 0 or can have halves."""
    app_default: bool = False
    """The default is this app's choice, not the law of the game."""

    def check(self, name: str, value: object) -> None:
        if self.span is not None:
            if type(value) is int and value in self.span:
                return
            reason = _(
                "“%(option)s” takes a whole number from %(low)s to %(high)s.",
                option=self.label,
                low=self.span[0],
                high=self.span[-1],
            )
        elif self.choices is not None:
            if isinstance(value, str) and value in self.choices:
                return
            reason = _(
                "“%(option)s” takes one of these: %(choices)s.",
                option=self.label,
                choices=", ".join(self.choices),
            )
        elif isinstance(value, bool):
            return
        else:
            reason = _("“%(option)s” is either true or false.", option=self.label)
        raise Refusal(reason, name)

    def worded(self, value: Setting) -> Value:
        if isinstance(value, bool):
            return _("Yes") if value else _("No")
        if self.choices and isinstance(value, str):
            return self.choices.get(value, value)  # nobody has checked an uncounted entry
        return value


class Remarks(TypedDict, total=False):
    hint: Text
    fixed: bool
    decides_result: bool
    app_default: bool


def number(default: int, low: int, high: int, label: Text, **remarks: Unpack[Remarks]) -> Any:
    return _declare(Option(default, label, span=range(low, high + 1), **remarks))


def switch(default: bool, label: Text, **remarks: Unpack[Remarks]) -> Any:
    return _declare(Option(default, label, **remarks))


def choice(
    default: str, choices: Mapping[str, Text], label: Text, **remarks: Unpack[Remarks]
) -> Any:
    return _declare(Option(default, label, choices=choices, **remarks))


def _declare(option: Option) -> Any:
    return field(default=option.default, metadata={"option": option})


@dataclass(frozen=True)
class HouseRules:
    @classmethod
    @cache
    def options(cls) -> Mapping[str, Option]:
        return {declared.name: declared.metadata["option"] for declared in fields(cls)}

    def settings(self) -> dict[str, Setting]:
        return {name: getattr(self, name) for name in self.options()}

    def differences(self, settings: Mapping[str, Any]) -> dict[str, Setting]:
        """Those of the settings that are not as they are here."""
        return {name: value for name, value in settings.items() if value != getattr(self, name)}

    def changed(self, changes: Mapping[str, object], players: int) -> Self:
        for name, value in changes.items():
            if name not in self.options():
                raise Refusal(_("This game has no house rule “%(name)s”.", name=name[:40]))
            self.options()[name].check(name, value)
        house = replace(self, **changes)
        house.check(players)
        return house

    def check(self, players: int) -> None:
        """Refuse what each option's own range allows but this table cannot play."""

    @classmethod
    def worded(cls, settings: Mapping[str, Setting]) -> tuple[Text, ...]:
        return tuple(
            _("%(option)s: %(value)s", option=option.label, value=option.worded(settings[name]))
            for name, option in cls.options().items()
            if name in settings
        )


@dataclass(frozen=True)
class Preset:
    label: Text
    changes: Mapping[str, Setting]

    def why_not(self, defaults: HouseRules, players: int) -> Text | None:
        """Why so many can't play by it, if they can't."""
        try:
            defaults.changed(self.changes, players)
        except Refusal as refusal:
            return refusal.reason
        return None


def nearest(presets: Mapping[str, Preset], house: HouseRules) -> set[str]:
    """The keys of the presets that the fewest changes turn into `house`; "default" is the usual.

    A preset may stand for a game with other cards, which no option records. By this, a table that
    has also changed its target is still known to play that game.
    """
    usual = type(house)().settings()
    every = {"default": {}, **{key: preset.changes for key, preset in presets.items()}}
    away = {key: len(house.differences({**usual, **changes})) for key, changes in every.items()}
    return {key for key, count in away.items() if count == min(away.values())}
