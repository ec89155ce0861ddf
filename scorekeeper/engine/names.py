"""Players' names, and the other free text that people type."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.text import Series, Value, _

MAX_NAME = 40
MAX_NOTE = 200

# These reverse the text that follows them, and with it a neighbour's score.
_DIRECTION_CONTROLS = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")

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

_WITHOUT_ACCENTS = dict.fromkeys(range(0x300, 0x370))
_PLAIN_FORMS = str.maketrans(
    dict.fromkeys("`\u00b4\u02b9\u02bb\u02bc\u05f3\u2018\u2019\u201b\u2032\ua78c\uff07", "'")
    | dict.fromkeys("\u2010\u2011\u2012\u2013\u2212", "-")
    | dict.fromkeys("\u2800\u3164\uffa0\U0001d159", " ")  # blank braille, Hangul and music signs
)


class Names(tuple[str, ...]):
    """The names at a table, by seat."""

    def of(self, seat: int) -> Value:
        """Also for a seat that a correction took away from under a later entry."""
        return self[seat] if 0 <= seat < len(self) else _("seat %(number)s", number=seat + 1)

    def listed(self, seats: Iterable[int]) -> tuple[Value, ...]:
        return tuple(self.of(seat) for seat in seats)

    def paired(self, values: Sequence[Value | None]) -> Series:
        """A per-seat list, as in "Ana 2, Cy 0"."""
        return Series(
            tuple(
                _("%(name)s %(value)s", name=self.of(seat), value=value)
                for seat, value in enumerate(values)
                if value is not None
            )
        )

    def joined_by(self, typed: str, field: str, seat: int | None = None) -> "Names":
        name = clean_name(typed, field, seat)
        if folded(name) in map(folded, self):
            raise _at_the_table(name, field, seat)
        return Names((*self, name))

    def check_typed(self, field: str) -> None:
        """Stricter than `joined_by`, which must go on accepting every name that is stored."""
        looks = [appearance(name) for name in self]
        for seat, name in enumerate(self):
            typed_name(name, field, seat)
            if looks[seat] in looks[:seat]:
                raise _at_the_table(name, field, seat)


def folded(name: str) -> str:
    """What two spellings of one name have in common."""
    return unicodedata.normalize("NFC", name).casefold()


def alphabetical(name: str) -> str:
    """A key to sort by, with Özil among the Os and not after Z."""
    return unicodedata.normalize("NFD", name).casefold().translate(_WITHOUT_ACCENTS)


def spelled_as(name: str, known: Iterable[str]) -> str | None:
    """The known name that was meant: the same one, or else the first that looks like it."""
    looks = appearance(name)
    alike = [other for other in known if appearance(other) == looks]
    return min(alike, key=lambda other: folded(other) != folded(name), default=None)


def typed_name(typed: str, field: str, seat: int | None = None) -> str:
    """For a form. A stored session or a file may have a name that this refuses."""
    name = clean_name(typed, field, seat)
    if is_blank(name):
        raise Refusal(_("That name would show as blank. Type it again."), field, seat)
    return name


def clean_name(typed: str, field: str, seat: int | None = None) -> str:
    name = clean_line(typed, MAX_NAME, field, seat)
    if all(unicodedata.category(character) in ("Cf", "Zs") for character in name):
        raise Refusal(_("Enter a name."), field, seat)
    return name


def clean_line(typed: str, limit: int, field: str, seat: int | None = None) -> str:
    """One line of text, trimmed and with its white space collapsed."""
    line = unicodedata.normalize("NFC", " ".join(typed.split()))
    _check_length(line, limit, field, seat)
    if any(unicodedata.category(c) in ("Cc", "Cs") or c in _DIRECTION_CONTROLS for c in line):
        raise _control_character(field, seat)
    return line


def check_note(note: str, field: str = "note") -> str:
    """A note may hold anything that a database and a web page can."""
    _check_length(note, MAX_NOTE, field)
    if any(c == "\0" or unicodedata.category(c) == "Cs" for c in note):
        raise _control_character(field)
    return note


def _check_length(text: str, limit: int, field: str, seat: int | None = None) -> None:
    if len(text) > limit:
        reason = _(
            "That is %(length)s characters long, and the limit is %(limit)s.",
            length=len(text),
            limit=limit,
        )
        raise Refusal(reason, field, seat)


def _at_the_table(name: str, field: str, seat: int | None) -> Refusal:
    reason = _("%(name)s is at the table already. Each needs their own name.", name=name)
    return Refusal(reason, field, seat)


def _control_character(field: str, seat: int | None = None) -> Refusal:
    return Refusal(_("That has a control character in it. Type it again."), field, seat)


def appearance(name: str) -> str:
    """The same for two names that look alike. It is for comparing, and is never stored.

    Only what people type is compared so. Stored sessions and session files may hold such pairs, and
    keep them apart: there, two names are the same only if they are equal ignoring case.
    """
    visible = _SHAPING_OR_INVISIBLE.sub(r"\1", name).translate(_PLAIN_FORMS)
    return unicodedata.normalize("NFC", " ".join(visible.split())).casefold()


def is_blank(name: str) -> bool:
    """Accents with no letter to sit on count as blank too."""
    categories = map(unicodedata.category, appearance(name))
    return all(category in ("Cf", "Mc", "Me", "Mn", "Zs") for category in categories)
