"""What an import would do with each session of its files. Nothing here stores anything."""

import datetime as dt
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any

from scorekeeper.exchange.listed import Listed, located
from scorekeeper.exchange.metadata import read_details
from scorekeeper.exchange.session_file import score_session
from scorekeeper.exchange.spreadsheets.found import Found
from scorekeeper.exchange.uncounted import with_uncounted
from scorekeeper.sessions.session import Session
from scorekeeper.sessions.start import new_session
from scorekeeper.storage.known import KnownSession
from scorekeeper.storage.variants import NewVariant

_COLUMNS = (
    "title",
    "date",
    "note",
    "started_at",
    "saved_at",
    "unit_value",
    "binned",
    "variant",
    "counts_as",
)


class Verdict(StrEnum):
    NEW = "new"
    SAME = "same"
    OLDER = "older"
    """This and the next two are said of a session file's version of a stored session."""
    NEWER = "newer"
    DIVERGED = "diverged"
    REPLACES = "replaces"
    """A spreadsheet's session is much like stored ones that came from a spreadsheet."""


class Choice(StrEnum):
    REPLACE = "replace"
    KEEP_BOTH = "keep-both"
    KEEP_STORED = "keep-stored"


CHOICES = {
    Verdict.NEWER: (Choice.REPLACE, Choice.KEEP_STORED),
    Verdict.DIVERGED: tuple(Choice),
    Verdict.REPLACES: tuple(Choice),
}


@dataclass(slots=True, eq=False)
class Step:
    incoming: Listed | Found
    verdict: Verdict
    origin: str
    """The one that it gets if it is added."""
    stored: list[KnownSession] = field(default_factory=list)
    choice: Choice | None = None
    is_a_save: bool = False
    """To replace the stored session is to save to it. Otherwise that goes to the bin."""
    can_replace: bool = True

    @property
    def is_open(self) -> bool:
        """It waits for a choice."""
        return self.verdict in CHOICES

    @property
    def replaces(self) -> bool:
        return self.is_open and self.can_replace and self.choice is Choice.REPLACE

    @property
    def adds(self) -> bool:
        keeps_both = self.choice is Choice.KEEP_BOTH and self.choice in CHOICES.get(
            self.verdict, ()
        )
        return self.verdict is Verdict.NEW or keeps_both or (self.replaces and not self.is_a_save)


@dataclass
class Plan:
    group_id: int
    today: dt.date
    files: list[str]
    steps: list[Step] = field(default_factory=list)
    hidden_players: list[str] = field(default_factory=list)
    variants: list[NewVariant] = field(default_factory=list)

    @property
    def open_steps(self) -> list[Step]:
        return [step for step in self.steps if step.is_open]

    def replay(self, incoming: Listed | Found) -> Session:
        """Raises a `Refusal` that names the session, the entry and the cause."""
        keys: dict[str, Any] = incoming.as_json()
        with located(incoming.number if isinstance(incoming, Listed) else 1, keys):
            sheet = with_uncounted(score_session(keys), keys.get("uncounted"))
            details = {
                name: value for name, value in read_details(keys).items() if name in _COLUMNS
            }
        saves = " ".join(incoming.saves) if isinstance(incoming, Listed) else ""
        return replace(new_session(self.group_id, sheet, self.today), saves=saves, **details)
