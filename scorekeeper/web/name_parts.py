"""Where a long name may wrap or be cut, so that it still differs from the others at its table."""

import unicodedata
from typing import NamedTuple

ALWAYS_FITS = 6
"""This many letters fit the narrowest tile."""
LOOKS_ALIKE = 4
"""Names that start with this many of the same letters can't be told apart once they are cut."""


class NameParts(NamedTuple):
    start: str
    end: str = ""
    wraps: bool = False
    """A space lies between the two, where the line may break. Otherwise `start` is cut first."""


def name_parts(name: str, among: tuple[str, ...] = ()) -> NameParts:
    if len(name) <= ALWAYS_FITS:
        return NameParts(name)
    shared = max((_same_letters(name, other) for other in among if other != name), default=0)
    spaces = [at for at, letter in enumerate(name) if letter == " "]
    if shared >= LOOKS_ALIKE:
        # The second line must show the difference within its first letters.
        spaces = [at for at in spaces if shared - LOOKS_ALIKE <= at < shared]
        at = min(shared, len(name) - 2)
        if not spaces and _can_split(name, at):
            return NameParts(name[:at], name[at:])
    if not spaces:
        return NameParts(name)
    at = min(spaces, key=lambda at: abs(2 * at + 1 - len(name)))
    return NameParts(name[:at], name[at + 1 :], wraps=True)


def shortened(name: str, length: int, among: tuple[str, ...]) -> str:
    """For text that CSS can't cut, as in a chart. It keeps the letters that tell the name apart."""
    if len(name) <= length:
        return name
    alike = any(other != name and other[: length - 1] == name[: length - 1] for other in among)
    end = name_parts(name, among).end[: length // 2 - 1] if alike else ""
    return f"{name[: length - 1 - len(end)]}…{end}"


def _same_letters(name: str, other: str) -> int:
    """How many both start with."""
    pairs = enumerate(zip(name, other, strict=False))
    differences = (at for at, (mine, theirs) in pairs if mine.lower() != theirs.lower())
    return next(differences, min(len(name), len(other)))


def _can_split(name: str, at: int) -> bool:
    """Not inside an accented letter or an emoji, nor where the parts would swap sides."""
    right_to_left = any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in name)
    return not right_to_left and unicodedata.category(name[at])[0] in "LNPZ"
