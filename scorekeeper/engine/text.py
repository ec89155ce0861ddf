"""Words kept as data until someone reads them, so that each phone gets its own language.

`_`, `ngettext` and `pgettext` mark a message for translation and return a `Text`.
"""

import re
import unicodedata
from dataclasses import dataclass
from datetime import date
from fractions import Fraction
from functools import lru_cache
from gettext import NullTranslations
from typing import TypeAlias

from babel.dates import format_date
from babel.lists import format_list
from babel.numbers import format_decimal

from scorekeeper.engine.numbers import Score, as_json

_ISOLATE, _END_ISOLATE = "\N{FIRST STRONG ISOLATE}", "\N{POP DIRECTIONAL ISOLATE}"
_RIGHT_TO_LEFT = frozenset({"R", "AL", "AN"})


@dataclass(frozen=True, slots=True)
class Signed:
    """A change, written with its sign: +5, −5, 0."""

    score: Score


@dataclass(frozen=True, slots=True)
class Series:
    """Items with only commas between them. A plain tuple reads "Ana, Ben and Cy"."""

    items: tuple["Value", ...]


@dataclass(frozen=True, slots=True)
class Text:
    message: str
    values: tuple[tuple[str, "Value"], ...] = ()
    plural: str | None = None
    context: str | None = None

    def __str__(self) -> str:
        return ENGLISH.say(self)


Value: TypeAlias = str | Score | float | date | Signed | Series | Text | tuple["Value", ...]


def _(message: str, /, **values: Value) -> Text:
    return Text(message, tuple(values.items()))


def ngettext(singular: str, plural: str, num: int, /, **values: Value) -> Text:
    return Text(singular, (("num", num), *values.items()), plural=plural)


def pgettext(context: str, message: str, /, **values: Value) -> Text:
    return Text(message, tuple(values.items()), context=context)


@dataclass(frozen=True)
class Language:
    code: str
    catalogue: NullTranslations

    def say(self, value: Value) -> str:
        match value:
            case str():
                return value
            case Text():
                values = {key: isolated(self.say(item)) for key, item in value.values}
                return self._template(value) % values
            case int() | Fraction():
                return _number(value, self.code)
            case float():  # a stored total
                return _number(Fraction(value), self.code)
            case Signed(score):
                return ("+" if score > 0 else "") + _number(score, self.code)
            case date():
                return format_date(value, "long", locale=self.code)
            case Series(items):
                return ", ".join(isolated(self.say(item)) for item in items)
            case (only,):
                return self.say(only)
            case _:
                return _listed([isolated(self.say(item)) for item in value], self.code)

    def _template(self, text: Text) -> str:
        if text.plural:
            num = text.values[0][1]
            assert isinstance(num, int)
            return self.catalogue.ngettext(text.message, text.plural, abs(num))
        if text.context:
            return self.catalogue.pgettext(text.context, text.message)
        return self.catalogue.gettext(text.message)


def isolated(words: str) -> str:
    """Like <bdi>, for plain text. Without it, a Hebrew name turns a "−1" after it into "1−"."""
    if words.isascii() or _ISOLATE in words:
        return words
    if _RIGHT_TO_LEFT.isdisjoint(map(unicodedata.bidirectional, words)):
        return words
    return _ISOLATE + words + _END_ISOLATE  # unlike an f-string, + keeps markup as markup


def _listed(items: list[str], locale: str) -> str:
    """Babel lacks one rule: in Spanish, "y" turns into "e" before the sound of an i."""
    words = format_list(items, locale=locale)
    if locale == "es" and len(items) > 1 and re.match(r"[ií]|h[ií](?![aeo])", items[-1].lower()):
        return words.removesuffix(f"y {items[-1]}") + f"e {items[-1]}"
    return words


@lru_cache(maxsize=4096)
def _number(score: Score, locale: str) -> str:
    return format_decimal(as_json(score), locale=locale).replace("-", "−")


ENGLISH = Language("en", NullTranslations())
