"""What keeps two phones, or one phone's two tries, from overwriting or doubling a save."""

from collections.abc import Mapping
from typing import NamedTuple, TypeVar

T = TypeVar("T")


class Conflict(Exception):
    """What the form was rendered from has changed, or its key was used with other values."""


class IdempotencyKey(NamedTuple):
    """Each form brings one, so that it counts once however often it is sent."""

    key: str
    digest: str
    """Of the form's values, to tell a resent form from one that was changed and sent again."""


def three_way_merge(
    base: Mapping[str, T], mine: Mapping[str, T], theirs: Mapping[str, T]
) -> tuple[dict[str, T], list[str]]:
    """Their values with my changes on top, and the names that we changed to different values."""
    changed = {name: value for name, value in mine.items() if value != base[name]}
    clashes = [name for name, value in changed.items() if theirs[name] not in (base[name], value)]
    return {**theirs, **changed}, clashes
