"""What the pocket remembers of its server, and what follows from that for each session.

It is a file beside the database, and the browser stores the two in one transaction.
"""

import datetime as dt
from collections.abc import Iterator
from contextlib import contextmanager
from enum import Enum, StrEnum, auto
from pathlib import Path

from scorekeeper.exchange.sync.fingerprints import Fingerprint, Index, Kind, index_of
from scorekeeper.exchange.sync.messages import Message
from scorekeeper.web.access import current_group
from scorekeeper.web.context import database, settings


class Trouble(StrEnum):
    UNTRIED = "untried"
    """A person has asked for a sync, which has had no answer yet."""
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


class Waiting(Message):
    """Not tried again for as long as both versions are these. Without them, it is pulled."""

    ours: Fingerprint | None = None
    theirs: Fingerprint | None = None
    file: str = ""
    """The server's version, if a person must choose."""
    is_stuck: bool = False
    """A choice could not be carried out, since the rules refuse that sheet here."""
    reason: str = ""
    """Without a file, why it was refused."""


class State(Message):
    server: str = ""
    key: str = ""
    """Empty once the sync has ended. The rest stays, for the same group's next link."""
    rejected: str = ""
    """A link that the server has never accepted, for its box."""
    group: tuple[str, int] | None = None
    """Its server and its number there."""
    group_name: str = ""
    generation: int | None = None
    synced_at: dt.datetime | None = None
    """With this link."""
    trouble: Trouble | None = None
    reason: str = ""

    theirs: Index = {}
    """The server's index, as it last gave it."""
    unanswered: Index = {}
    """What the last push had, if its answer has not come."""
    seen: Index = {}
    """The server's versions that the pocket has taken in."""
    sent: dict[str, Fingerprint | None] = {}
    """The pocket's versions that have nothing more for the server, if they differ from `seen`.

    `None` is for an empty table that was left out, since it doesn't fit the pocket's draw.
    """
    waiting: dict[str, Waiting] = {}

    @property
    def link(self) -> str:
        return f"{self.server}/join/{self.key}"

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
        if theirs and (theirs != seen or waiting):
            return Task.PULL
        return Task.PUSH if has_changed and is_session else Task.NONE

    def tasks(self, ours: Index) -> dict[str, Task]:
        return {key: self.task(key, ours.get(key)) for key in ours | self.theirs}

    def note_agreements(self, ours: Index) -> None:
        for key in {*ours, *self.seen, *self.sent, *self.waiting}:
            if ours.get(key) == (theirs := self.theirs.get(key)):
                self.note_seen(key, theirs)

    def note_what_arrived(self) -> None:
        """Of the push without an answer, as far as the server's new index shows it."""
        for key, sent in self.unanswered.items():
            if (theirs := self.theirs.get(key)) == sent:
                self.note_seen(key, sent)
            elif theirs and key in self.seen:
                same = {
                    name: own for name, own in sent.details.items() if own == theirs.details[name]
                }
                if sent.names == theirs.names[: len(sent.names)]:
                    same["names"] = sent.names
                self.seen[key] = self.seen[key]._replace(**same)
        self.unanswered = {}

    def note_seen(self, key: str, theirs: Fingerprint | None) -> None:
        self.forget(key)
        if theirs:
            self.seen[key] = theirs

    def set_aside(self, key: str, ours: Index, reason: str) -> None:
        self.waiting[key] = Waiting(ours=ours.get(key), theirs=self.theirs.get(key), reason=reason)

    def retry_refused(self) -> None:
        self.waiting = {key: each for key, each in self.waiting.items() if each.file}

    def forget_tournaments(self, digests: set[str]) -> None:
        """With the tables that were left out here, so that they travel together again."""
        for key, theirs in self.theirs.items():
            is_left_out = key in self.sent and not self.sent[key]
            if theirs.tournament in digests - {""} and (key[0] == Kind.TOURNAMENT or is_left_out):
                self.forget(key)

    def forget(self, key: str) -> None:
        for notes in (self.seen, self.sent, self.waiting):
            notes.pop(key, None)


def is_set_up() -> bool:
    return _file().exists()


def load() -> State:
    return State.model_validate_json(_file().read_bytes()) if is_set_up() else State()


@contextmanager
def changing() -> Iterator[State]:
    yield (state := load())
    _file().write_text(state.model_dump_json(exclude_defaults=True), "utf-8")


def own_index() -> Index:
    return index_of(database(), current_group().id)


def _file() -> Path:
    return settings().data_dir / "sync.json"
