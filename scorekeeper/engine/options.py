"""House rules. A game declares them as a frozen dataclass, with `number`, `switch` and so on."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cache
from typing import Any, Self, TypedDict, Unpack

from scorekeeper.engine.parts import Part, read_parts
from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.text import Series, Text, Value, _, pgettext

Setting = bool | int | str | list[Any]
"""An option's value, as a session file has it."""


@dataclass(frozen=True)
class Option:
    default: bool | int | str | tuple[()]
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

    @property
    def lists_parts(self) -> bool:
        return isinstance(self.default, tuple)

    def read(self, name: str, value: object) -> object:
        """From a `Setting` to what the house rules hold."""
        if self.lists_parts:
            return read_parts(value, name)
        if self.span is not None:
            if type(value) is int and value in self.span:
                return value
            reason = _(
                "“%(option)s” takes a whole number from %(low)s to %(high)s.",
                option=self.label,
                low=self.span[0],
                high=self.span[-1],
            )
        elif self.choices is not None:
            if isinstance(value, str) and value in self.choices:
                return value
            reason = _(
                "“%(option)s” takes one of these: %(choices)s.",
                option=self.label,
                choices=", ".join(self.choices),
            )
        elif isinstance(value, bool):
            return value
        else:
            reason = _("“%(option)s” is either true or false.", option=self.label)
        raise Refusal(reason, name)

    def written(self, held: Any) -> Setting:
        """The reverse of `read`."""
        return [part._asdict() for part in held] if self.lists_parts else held

    def worded(self, value: Setting) -> Value:
        if isinstance(value, bool):
            return _("Yes") if value else _("No")
        if isinstance(value, list):
            parts = (_("%(name)s (%(count)s)", name=p["name"], count=p["worth"]) for p in value)
            return Series(tuple(parts)) if value else pgettext("parts of a score", "None")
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


def part_list(label: Text, **remarks: Unpack[Remarks]) -> Any:
    return _declare(Option((), label, **remarks))


def _declare(option: Option) -> Any:
    return field(default=option.default, metadata={"option": option})


@dataclass(frozen=True)
class HouseRules:
    @classmethod
    @cache
    def options(cls) -> Mapping[str, Option]:
        return {declared.name: declared.metadata["option"] for declared in fields(cls)}

    def settings(self) -> dict[str, Setting]:
        return {
            name: option.written(getattr(self, name)) for name, option in self.options().items()
        }

    def differences(self, settings: Mapping[str, Any]) -> dict[str, Setting]:
        """Those of the settings that are not as they are here."""
        own = self.settings()
        return {name: value for name, value in settings.items() if value != own[name]}

    def counting_otherwise(self, settings: Mapping[str, Any]) -> list[str]:
        """Those of the settings by which final totals would be read otherwise than here."""
        deciding = (name for name, option in self.options().items() if option.decides_result)
        return [*self.differences({name: settings[name] for name in deciding if name in settings})]

    def changed(self, changes: Mapping[str, object], players: int) -> Self:
        held = {}
        for name, value in changes.items():
            if name not in self.options():
                raise Refusal(_("This game has no house rule “%(name)s”.", name=name[:40]))
            held[name] = self.options()[name].read(name, value)
        house = replace(self, **held)
        house.check(players)
        return house

    def check(self, players: int) -> None:
        """Refuse what each option's own range allows but this table cannot play."""

    def listed_parts(self) -> tuple[Part, ...]:
        return getattr(self, "parts", ())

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


@dataclass(frozen=True)
class GamePreset:
    """A game that needs no code of its own, only house rules."""

    changes: Mapping[str, Setting]
    parts: Mapping[Text, int] = field(default_factory=dict)
    two_teams_of: tuple[int, ...] = ()
    """The numbers of players who play it in two teams."""

    def settings(self, say: Callable[[Text], str]) -> dict[str, Setting]:
        """`say` names the parts in the language of the set-up."""
        parts = [{"name": say(name), "worth": worth} for name, worth in self.parts.items()]
        return {**self.changes, "parts": parts, "teams": 2 if self.two_teams_of else 0}

    def teams_for(self, players: int) -> int:
        return 2 if players in self.two_teams_of else 0


def nearest(presets: Mapping[str, Preset], house: HouseRules) -> set[str]:
    """The keys of the presets that the fewest changes turn into `house`; "default" is the usual.

    A preset may stand for a game with other cards, which no option records. By this, a table that
    has also changed its target is still known to play that game.
    """
    usual = type(house)().settings()
    every = {"default": {}, **{key: preset.changes for key, preset in presets.items()}}
    away = {key: len(house.differences({**usual, **changes})) for key, changes in every.items()}
    return {key for key, count in away.items() if count == min(away.values())}
