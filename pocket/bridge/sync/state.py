"""What the pocket remembers of its server, and what follows from that for each session.

It is a file beside the database, and the browser stores the two in one transaction.
"""

import datetime as dt
from collections.abc import Iterator
from contextlib import contextmanager
from enum import Enum, StrEnum, auto
from pathlib import Path

from pydantic import BaseModel

from scorekeeper.exchange.sync.fingerprints import Fingerprint, Index, Kind, index_of
from scorekeeper.web.access import current_group
from scorekeeper.web.context import database, settings


class Trouble(StrEnum):
    UNREACHABLE = "unreachable"
    BUSY = "busy"
    FULL = "full"
    ENDED = "ended"
    """The server doesn't know the key."""


class Task(Enum):
    NONE = auto()
    PULL = auto()
    PUSH = auto()
    WAIT = auto()
    GONE = auto()
    """The server has lost it, or someone there has deleted it for good. A person must say."""


class Waiting(BaseModel):
    """Not tried again for as long as both versions are these."""

    ours: Fingerprint | None
    theirs: Fingerprint | None
    file: str = ""
    """The server's version, if a person must choose."""
    reason: str = ""
    """Otherwise, why it was refused."""


class State(BaseModel):
    server: str = ""
    key: str = ""
    """Empty once the sync has ended. The rest stays, for the same group's next link."""
    group: tuple[str, int] | None = None
    """Its server and its number there."""
    group_name: str = ""
    synced_at: dt.datetime | None = None
    """With this link."""
    trouble: Trouble | None = None
    reason: str = ""

    theirs: Index = {}
    """The server's index, as it last gave it."""
    seen: Index = {}
    """The server's versions that the pocket has taken in."""
    sent: dict[str, Fingerprint | None] = {}
    """The pocket's versions that have nothing more for the server, if they differ from `seen`."""
    waiting: dict[str, Waiting] = {}

    def task(self, key: str, ours: Fingerprint | None) -> Task:
        theirs, seen, waiting = self.theirs.get(key), self.seen.get(key), self.waiting.get(key)
        is_session = key[0] == Kind.SESSION
        if ours == theirs:
            return Task.NONE
        if waiting and (waiting.ours, waiting.theirs) == (ours, theirs):
            return Task.WAIT
        if is_session and seen and not (ours and theirs):
            if (remaining := ours or theirs) and remaining.binned:
                return Task.NONE  # the other bin was emptied
            if ours:
                return Task.GONE
        has_changed = ours != self.sent.get(key, seen)
        if ours and has_changed and not is_session:
            return Task.PUSH  # first, so that new tables get the names that the server now has
        if theirs and theirs != seen:
            return Task.PULL
        return Task.PUSH if has_changed and is_session else Task.NONE

    def tasks(self, ours: Index) -> dict[str, Task]:
        return {key: self.task(key, ours.get(key)) for key in ours | self.theirs}

    def note_agreements(self, ours: Index) -> None:
        for key in {*ours, *self.seen, *self.sent, *self.waiting}:
            if ours.get(key) == (theirs := self.theirs.get(key)):
                self.forget(key)
                self.seen.update({key: theirs} if theirs else {})

    def retry_refused(self) -> None:
        self.waiting = {key: each for key, each in self.waiting.items() if each.file}

    def forget(self, key: str) -> None:
        for notes in (self.seen, self.sent, self.waiting):
            notes.pop(key, None)


def load() -> State:
    return State.model_validate_json(_file().read_bytes()) if _file().exists() else State()


@contextmanager
def changing() -> Iterator[State]:
    yield (state := load())
    _file().write_text(state.model_dump_json(exclude_defaults=True), "utf-8")


def own_index() -> Index:
    return index_of(database(), current_group().id)


def _file() -> Path:
    return settings().data_dir / "sync.json"
