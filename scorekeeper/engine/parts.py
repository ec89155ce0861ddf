"""What a score is made of, where a table lists that in its house rules."""

from collections.abc import Mapping, Sequence
from itertools import count
from typing import NamedTuple

from scorekeeper.engine.names import clean_name, folded
from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.text import _

MAX_PARTS = 12
MAX_WORTH = 10_000


class Part(NamedTuple):
    name: str
    worth: int


def read_parts(listed: object, field: str) -> tuple[Part, ...]:
    """From a list as in a session file. A refusal's `seat` is the place in that list."""
    if not isinstance(listed, list) or len(listed) > MAX_PARTS:
        reason = _("Parts of a score come as a list of at most %(most)s.", most=MAX_PARTS)
        raise Refusal(reason, field)
    parts: dict[str, Part] = {}
    for place, keys in enumerate(listed):
        part = _part(keys, field, place)
        if parts.setdefault(folded(part.name), part) is not part:
            reason = _("There is a part called “%(name)s” already.", name=part.name)
            raise Refusal(reason, field, place)
    return tuple(parts.values())


def former_places(old: Sequence[Part], new: Mapping[int, Part]) -> tuple[int, ...] | None:
    """Each part's place in the old list, past its end if it is new. `None` if no count must move.

    `new` is by the row that a part was typed in. A new name in a part's row renames it.
    """
    places = {folded(part.name): place for place, part in enumerate(old)}
    kept = {places.get(folded(part.name)) for part in new.values()}
    unused, found = count(len(old)), []
    for row, part in new.items():
        is_renamed = row < len(old) and row not in kept
        place = places.get(folded(part.name), row if is_renamed else None)
        found.append(next(unused) if place is None else place)
    return tuple(found) if old and found != [*range(len(old))] else None


def _part(keys: object, field: str, place: int) -> Part:
    match keys:
        case {"name": str(typed), "worth": worth, **others} if not others:
            name = clean_name(typed, field, place)
            if type(worth) is int and 0 < abs(worth) <= MAX_WORTH:
                return Part(name, worth)
            reason = _(
                "What is “%(name)s” worth? Enter a whole number from 1 to %(most)s, plus or minus.",
                name=name,
                most=MAX_WORTH,
            )
        case _:
            reason = _("A part has a “name”, a “worth” and nothing else.")
    raise Refusal(reason, field, place)
