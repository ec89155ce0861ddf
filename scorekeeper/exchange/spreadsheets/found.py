"""A session as it was found in a spreadsheet, and the session-file keys that it becomes."""

import datetime as dt
import hashlib
from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from scorekeeper.engine.entry import TOO_LARGE
from scorekeeper.engine.names import folded
from scorekeeper.engine.numbers import MAX_AMOUNT
from scorekeeper.engine.setup import MAX_LISTED
from scorekeeper.engine.sheet import MAX_ENTRIES
from scorekeeper.engine.text import _
from scorekeeper.exchange.spreadsheets.tabs import Question, Tab
from scorekeeper.games import game_called, plain_sheet


class Line(NamedTuple):
    row: int
    scores: dict[str, int]
    """Without those who are absent."""
    round: str | None = ""
    """Its label. `None` for an adjustment."""


@dataclass(slots=True, eq=False)
class Found:
    tab: Tab
    names: list[str]
    date: dt.date | None
    lines: list[Line] = field(default_factory=list)
    date_assumed: bool = False
    """The file has none. It has the user's if they gave one."""
    id: str = ""
    """Only our own files have one."""
    title: str = ""
    counts_as: str = ""
    variant: str = ""
    lowest_wins: bool | None = None
    """`None` for what is usual in its game."""

    @property
    def rounds(self) -> int:
        return sum(line.round is not None for line in self.lines)

    @property
    def is_a_list(self) -> bool:
        return len(self.names) > plain_sheet().players[-1]

    def totals(self, rounds: int | None = None) -> dict[str, int]:
        """After so many rounds, or else at the end."""
        totals = Counter(dict.fromkeys(self.names, 0))
        for line in self.lines if rounds in (None, self.rounds) else self.lines[:rounds]:
            totals.update(line.scores)
        return dict(totals)

    def played_as(self, name: str) -> None:
        """One of our games, or else one of the group's own."""
        game = game_called(name)
        self.counts_as, self.variant = game.key if game else "", "" if game else name

    def finish(self, row: int) -> None:
        """Checks its limits. With more players than a table has, only their totals stay."""
        if not 2 <= len(self.names) <= MAX_LISTED:
            reason = _(
                "A session needs %(fewest)s to %(most)s players, and this one has %(count)s.",
                fewest=2,
                most=MAX_LISTED,
                count=len(self.names),
            )
            raise Question(reason, "skip", self.tab, row)
        if self.is_a_list:
            self.lines = [Line(row, self.totals())]
        if len(self.lines) >= MAX_ENTRIES:
            reason = _("A session holds at most %(limit)s entries.", limit=MAX_ENTRIES)
            raise Question(reason, "rows", self.tab, self.lines[MAX_ENTRIES - 1].row)
        for line in self.lines:
            if max(map(abs, line.scores.values()), default=0) > MAX_AMOUNT:
                raise Question(TOO_LARGE, "skip", self.tab, line.row)

    def digest(self, date: dt.date | None) -> str:
        """Of the date, the players and their scores, in any order of columns.

        Stored ids start with it, so it must not change between releases.
        """
        seats = sorted(
            (folded(name), tuple(line.scores.get(name) for line in self.lines))
            for name in self.names
        )
        return hashlib.sha256(ascii((str(date), seats)).encode()).hexdigest()[:24]

    def as_json(self) -> dict[str, object]:
        entries: list[dict[str, object]] = [
            {"kind": "adjust", "amounts": [line.scores.get(name, 0) for name in self.names]}
            if line.round is None
            else {"kind": "round", "scores": [*map(line.scores.get, self.names)]}
            for line in self.lines
        ]
        result = (
            {"kind": "result", "totals": list(self.totals().values())} if self.is_a_list else {}
        )
        return {
            "game": plain_sheet().key,
            "counts_as": self.counts_as or None,
            "variant": self.variant or None,
            "title": self.title or None,
            "date": self.date and self.date.isoformat(),
            "players": self.names,
            "options": {"lowest_wins": bool(self.lowest_wins)},
            "entries": [result] if result else [*entries, {"kind": "finish"}],
        }
