"""What an import would do with each session of its files. Nothing here stores anything."""

import datetime as dt
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any

from scorekeeper.exchange.listed import Listed, located, read_details
from scorekeeper.exchange.listed_tournaments import ListedTournament
from scorekeeper.exchange.session_file import items_of, whole_sheet
from scorekeeper.exchange.spreadsheets.found import Found
from scorekeeper.sessions.session import COLUMNS, Session
from scorekeeper.sessions.start import new_session
from scorekeeper.storage.known import KnownSession
from scorekeeper.storage.variants import NewVariant


class Verdict(StrEnum):
    """From `SAME` to `DIVERGED`, a session file's version is ever further from the stored one."""

    NEW = "new"
    SAME = "same"
    OLDER = "older"
    NEWER = "newer"
    DIVERGED = "diverged"
    REPLACES = "replaces"
    """A spreadsheet's session is much like stored ones that came from a spreadsheet."""


class Choice(StrEnum):
    REPLACE = "replace"
    KEEP_BOTH = "keep-both"
    KEEP_STORED = "keep-stored"


@dataclass(slots=True, eq=False)
class Step:
    incoming: Listed | Found
    verdict: Verdict
    origin: str
    """The one that it gets if it is added."""
    stored: list[KnownSession] = field(default_factory=list)
    is_a_save: bool = False
    """To replace the stored session is to save to it. Otherwise that goes to the bin."""
    can_replace: bool = True
    choice: Choice | None = None

    @property
    def details(self) -> dict[str, Any]:
        return self.incoming.details if isinstance(self.incoming, Listed) else {}

    @property
    def size(self) -> int:
        each = self.incoming
        return len(each.lines if isinstance(each, Found) else items_of(each.keys, "entries"))

    @property
    def replaces(self) -> bool:
        return self.can_replace and self.choice is Choice.REPLACE

    @property
    def adds(self) -> bool:
        keeps_both = self.choice is Choice.KEEP_BOTH and self.verdict is not Verdict.NEWER
        return self.verdict is Verdict.NEW or keeps_both or (self.replaces and not self.is_a_save)


@dataclass
class Plan:
    group_id: int
    today: dt.date
    files: list[str]
    steps: list[Step] = field(default_factory=list)
    hidden_players: list[str] = field(default_factory=list)
    variants: list[NewVariant] = field(default_factory=list)
    tournaments: list[ListedTournament] = field(default_factory=list)
    tournaments_to_take: int = 0

    def having(self, *verdicts: Verdict) -> list[Step]:
        return [step for step in self.steps if step.verdict in verdicts]

    @property
    def open_steps(self) -> list[Step]:
        """Those that wait for a choice."""
        return self.having(Verdict.NEWER, Verdict.DIVERGED, Verdict.REPLACES)

    def replay(self, incoming: Listed | Found) -> Session:
        """Raises a `Refusal` that names the session, the entry and the cause."""
        if isinstance(incoming, Found):
            incoming = Listed(incoming.row, incoming.as_json(), {}, "", [])
        with located(incoming.number, incoming.keys):
            session = new_session(self.group_id, whole_sheet(incoming.keys), self.today)
            details = read_details(incoming.keys)
        given = {name: details[name] for name in {*details} & {*COLUMNS} - {"id", "rematch_of"}}
        return replace(session, saves=" ".join(incoming.saves), **given)
