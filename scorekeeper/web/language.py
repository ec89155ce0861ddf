"""Each phone's language: the one it chose, or else the one its browser asks for."""

import io
from collections.abc import Callable, Mapping
from decimal import Decimal
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from babel import Locale, dates, numbers
from babel.support import NullTranslations, Translations
from flask import Flask, g, request
from flask import session as cookie
from markupsafe import Markup

from scorekeeper.engine.text import Language, Value, isolated

CATALOGUES = Path(__file__).resolve().parent.parent / "translations"


def init_app(app: Flask) -> None:
    templates = app.jinja_env
    templates.add_extension("jinja2.ext.i18n")
    templates.policies["ext.i18n.trimmed"] = True
    templates.install_null_translations(newstyle=True)  # type: ignore[attr-defined]
    templates.globals.update(gettext=_gettext, pgettext=_pgettext, ngettext=_ngettext)
    templates.globals.update(language=current, languages=own_names)
    templates.filters.update(
        say=say,
        money=money,
        dateformat=_localized(dates.format_date),
        decimalformat=_localized(numbers.format_decimal),
        percentformat=_localized(numbers.format_percent),
        skeletonformat=_localized(dates.format_skeleton),
    )
    app.before_request(_remember_choice)


@cache
def offered() -> tuple[str, ...]:
    return ("en", *sorted(file.stem for file in CATALOGUES.glob("*.[mp]o")))


@cache
def own_names() -> dict[str, str]:
    """Each language's name in that language. Babel loads all its data for that, which is slow."""
    return {code: str(_locale(code).get_display_name()).capitalize() for code in offered()}


def current() -> Language:
    language: Language | None = g.get("language")
    if language is None:
        chosen = (request.args.get("lang"), cookie.get("lang"))
        code = next((code for code in chosen if code in offered()), None) or _accepted()
        language = g.language = Language(code, _catalogue(code))
    return language


def say(value: Value) -> str:
    return current().say(value)


def say_about_file(value: Value) -> str:
    """It may quote the file, which can hold a lone surrogate."""
    return say(value).encode(errors="replace").decode()


def money(amount: Decimal) -> str:
    return _money(amount, current().code)


@lru_cache(maxsize=1024)  # a ranking's fines are a few amounts, a thousand times
def _money(amount: Decimal, code: str) -> str:
    return numbers.format_decimal(amount, "#,##0.00", locale=_locale(code))


def has_decimal_comma() -> bool:
    return numbers.get_decimal_symbol(current().code) == ","


def _gettext(message: str, /, **values: object) -> Markup:
    return _filled(current().catalogue.gettext(message), values)


def _pgettext(context: str, message: str, /, **values: object) -> Markup:
    return _filled(str(current().catalogue.pgettext(context, message)), values)


def _ngettext(singular: str, plural: str, count: int, **values: object) -> Markup:
    message = current().catalogue.ngettext(singular, plural, count)
    return _filled(message, {"num": say(count), **values})


def _filled(message: str, values: Mapping[str, object]) -> Markup:
    """As in Jinja's own gettext, but a right-to-left name can't reorder the words around it."""
    return Markup(message) % {
        key: isolated(value) if isinstance(value, str) else value for key, value in values.items()
    }


def _localized(format_value: Callable[..., str]) -> Callable[..., str]:
    def in_current_locale(*args: Any) -> str:
        return format_value(*args, locale=_locale(current().code))

    return in_current_locale


@cache
def _locale(code: str) -> Locale:
    """Given a code, Babel would parse it again for each of a table's numbers."""
    return Locale.parse(code)


def _accepted() -> str:
    """By language alone, so that "de-AT, en;q=0.8" gets German."""
    asked = (tag[:2].lower() for tag, quality in request.accept_languages if quality)
    return next((code for code in asked if code in offered()), "en")


def _remember_choice() -> None:
    if request.args.get("lang") in offered():
        cookie.permanent = True
        cookie["lang"] = request.args["lang"]


@cache
def _catalogue(code: str) -> NullTranslations:
    """Compiled on first use, so that there is no build step and no stale binary file."""
    if code == "en":
        return NullTranslations()
    if not (file := CATALOGUES / f"{code}.po").exists():  # the pocket edition's are compiled ahead
        return Translations(io.BytesIO(file.with_suffix(".mo").read_bytes()))
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    compiled = io.BytesIO()
    with file.open("rb") as source:
        write_mo(compiled, read_po(source))
    compiled.seek(0)
    return Translations(compiled)
