"""A session as it was found in a spreadsheet, and the session-file keys that it becomes."""

import datetime as dt
import hashlib
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from scorekeeper.engine.entry import TOO_LARGE
from scorekeeper.engine.names import folded
from scorekeeper.engine.numbers import MAX_AMOUNT
from scorekeeper.engine.setup import MAX_LISTED
from scorekeeper.engine.text import _
from scorekeeper.exchange.spreadsheets.tabs import Question, Tab
from scorekeeper.games import game_called, plain_sheet


class Line(NamedTuple):
    row: int
    scores: dict[str, int]
    round: str | None = ""
    """Its label. `None` for an adjustment."""


@dataclass(slots=True, eq=False)
class Found:
    tab: Tab
    row: int
    names: list[str]
    date: dt.date | None
    lines: list[Line]
    title: str = ""
    id: str = ""
    """Only our own files have one."""
    is_undated: bool = False
    """In the file. It has the user's date if they gave one."""
    counts_as: str = ""
    variant: str = ""
    lowest_wins: bool | None = None
    """`None` for what is usual in its game."""
    went_home: tuple[str, ...] = ()

    @property
    def is_a_list(self) -> bool:
        return len(self.names) > plain_sheet().players[-1]

    def totals(self, lines: int | None = None) -> dict[str, int]:
        return {n: sum(line.scores.get(n, 0) for line in self.lines[:lines]) for n in self.names}

    def folded_totals(self, lines: int | None = None) -> dict[str, int]:
        """For comparing with another session's."""
        return {folded(name): total for name, total in self.totals(lines).items()}

    def played_as(self, name: str) -> Self:
        """One of our games, or else one of the group's own."""
        game = game_called(name) if name else None
        self.counts_as, self.variant = (game.key, "") if game else ("", name)
        return self

    def fit(self) -> None:
        """Into one sheet. With more players than a table has, only their totals stay."""
        if not 2 <= len(self.names) <= MAX_LISTED:
            reason = _(
                "A session needs 2 to %(most)s players, and this one has %(count)s.",
                most=MAX_LISTED,
                count=len(self.names),
            )
            raise Question(reason, "skip", self.tab, self.row)
        lines = [Line(self.row, self.totals())] if self.is_a_list else self.lines
        self.lines = [line for line in lines if not line.scores.keys().isdisjoint(self.names)]
        for row, scores, _round in self.lines:
            if max(map(abs, scores.values())) > MAX_AMOUNT:
                raise Question(TOO_LARGE, "skip", self.tab, row)

    def digest(self, date: dt.date | None) -> str:
        """Of its players' scores, in any order. Stored ids start with it, so it must not change."""
        seats = ((folded(n), tuple(line.scores.get(n) for line in self.lines)) for n in self.names)
        return hashlib.sha256(ascii((str(date), sorted(seats))).encode()).hexdigest()[:24]

    def as_json(self) -> dict[str, Any]:
        entries: list[dict[str, object]] = [
            {"kind": "adjust", "amounts": [line.scores.get(name, 0) for name in self.names]}
            if line.round is None
            else {"kind": "round", "scores": [*map(line.scores.get, self.names)]}
            for line in self.lines
        ]
        entries += [{"kind": "leave", "seat": self.names.index(name)} for name in self.went_home]
        result = {"kind": "result", "totals": entries[0]["scores"]} if self.is_a_list else None
        return {
            **{name: getattr(self, name) for name in ("counts_as", "variant", "title")},
            "game": plain_sheet().key,
            "date": self.date and self.date.isoformat(),
            "players": self.names,
            "options": {"lowest_wins": self.lowest_wins},
            "entries": [result] if result else [*entries, {"kind": "finish"}],
        }
