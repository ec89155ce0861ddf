"""Names that differ only in ways that a reader can't see.

This is for what people type. Stored sessions and session files may hold such pairs, and keep them
apart: there, two names are the same only if they are equal ignoring case.
"""

import re
import unicodedata

_JOINING_SCRIPTS = "\u0600-\u0dff\u1000-\u109f\u1780-\u18af"  # Arabic, Indic and their like
_VIRAMAS = "\u094d\u09cd\u0d4d\u0dca"
_EMOJI = "\u2190-\u2bff\U0001f000-\U0001faff"

# An invisible character counts where it changes how its neighbours are drawn.
_SHAPING = (
    f"[{_JOINING_SCRIPTS}][\u200c\u200d](?=[{_JOINING_SCRIPTS}])"
    f"|[{_VIRAMAS}]\u200d"
    f"|(?<=[{_EMOJI}\ufe0f])\u200d(?=[{_EMOJI}])"
    "|\U0001f3f4[\U000e0020-\U000e007f]+"  # the flags of England, Scotland and Wales
)
# Unicode's default ignorable code points, which Python's `unicodedata` doesn't list.
_INVISIBLE = (
    "[\u00ad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u202a-\u202e"
    "\u2060-\u206f\ufe00-\ufe0f\ufeff\ufff0-\ufffc\U0001bca0-\U0001bca3\U0001d173-\U0001d17a"
    "\U000e0000-\U000e0fff]"
)
_SHAPING_OR_INVISIBLE = re.compile(f"({_SHAPING})|{_INVISIBLE}")

_PLAIN_FORMS = str.maketrans(
    dict.fromkeys("`\u00b4\u02b9\u02bb\u02bc\u05f3\u2018\u2019\u201b\u2032\ua78c\uff07", "'")
    | dict.fromkeys("\u2010\u2011\u2012\u2013\u2212", "-")
    | dict.fromkeys("\u2800\u3164\uffa0\U0001d159", " ")  # blank braille, Hangul and music signs
)


def appearance(name: str) -> str:
    """The same for two names that look alike. It is for comparing, and is never stored."""
    visible = _SHAPING_OR_INVISIBLE.sub(r"\1", name).translate(_PLAIN_FORMS)
    return unicodedata.normalize("NFC", " ".join(visible.split())).casefold()


def is_blank(name: str) -> bool:
    """Accents with no letter to sit on count as blank too."""
    categories = map(unicodedata.category, appearance(name))
    return all(category in ("Cf", "Mc", "Me", "Mn", "Zs") for category in categories)
