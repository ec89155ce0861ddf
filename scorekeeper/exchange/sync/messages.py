"""The JSON that a pocket posts to a server, and what it gets back."""

from typing import Annotated

from pydantic import BaseModel, Field

from scorekeeper.exchange.sync.fingerprints import BUCKETS, Index

MAX_KEYS = 15_000
"""More than the largest tournament has tables."""

Key = Annotated[str, Field(pattern=r"^[stg][^\x00]+$", max_length=200)]


class Message(BaseModel, defer_build=True):
    """Built on first use, which a pocket's start needn't wait for."""


class AskForIndex(Message):
    digests: list[str] = Field(min_length=BUCKETS, max_length=BUCKETS)
    """Of the server's index as the pocket last had it."""


class IndexChanges(Message):
    group_id: int
    group_name: str
    generation: int
    """Another one means that the server may have gone back to a backup."""
    buckets: list[int]
    index: Index
    """All that is in those buckets."""


class Pull(Message):
    """Its answer is a session file."""

    keys: list[Key] = Field(max_length=MAX_KEYS)


class Push(Message):
    file: str
    bases: Index
    """The server's sessions as the pocket has seen them."""
    deleted: list[Key] = Field(max_length=MAX_KEYS)
    """Those that the pocket has emptied from its bin."""


class Pushed(Message):
    waiting: list[Key]
    """The sessions that were not taken, since the server's have changed too."""
    left_out: list[Key]


class Refused(Message):
    reason: str
