"""Cöch: two teams share out 19 points, and a recount settles a draw."""

from collections.abc import Sequence
from dataclasses import dataclass

from scorekeeper.engine.entry import Entry, one_of
from scorekeeper.engine.game import Game, Step
from scorekeeper.engine.line import Line
from scorekeeper.engine.numbers import Score
from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.table import Table
from scorekeeper.engine.text import Text, Value, _, pgettext
from scorekeeper.games.coech.cards import ALL_POINTS, LEVEL, RECOUNTS, WHOLE_RECOUNT, count
from scorekeeper.games.coech.entries import TEAMS, Round
from scorekeeper.games.coech.house import House


@dataclass(frozen=True, kw_only=True)
class State(Table[House]):
    tie_breaks: tuple[Score, ...] = (0, 0, 0, 0)
    """Per seat, the measure that the totals don't count: rounds won, or points."""

    @property
    def teams(self) -> int:
        return len(TEAMS)

    @property
    def has_halves(self) -> bool:
        return self.house.decide_by == "points"


class Coech(Game[State]):
    key = "coech"
    name = _("Cöch")
    blurb = _("Brescia’s game for two teams, with the cuckoo cards.")
    players = range(4, 5)
    house = House
    state = State
    entries = (Round,)

    def apply(self, table: State, entry: Entry) -> Step[State]:
        assert isinstance(entry, Round)
        line, tie_breaks = _round(table, entry)
        after = table.scored(line).dealt_on()
        return after.but(
            tie_breaks=tuple(map(sum, zip(table.tie_breaks, tie_breaks, strict=True))),
            finished=after.rounds == table.house.rounds,
        ), [line]

    def strength(self, table: State, seat: int) -> tuple[Score, ...]:
        return table.totals[seat], table.tie_breaks[seat]


def _round(table: State, entry: Round) -> tuple[Line, tuple[Score, ...]]:
    """Its line, and what it adds to each seat's tie-break."""
    counted, recounted = _counts(entry)
    ours = [seat in TEAMS[entry.team] for seat in table.seats]
    points = tuple(counted if own else ALL_POINTS - counted for own in ours)
    working = [_compared(table, points)]
    deciding = points
    if recounted is not None:
        deciding = tuple(recounted if own else WHOLE_RECOUNT - recounted for own in ours)
        working.append(_("Recount: %(counts)s", counts=_compared(table, deciding)))
    wins = tuple(int(own > min(deciding)) for own in deciding)
    winners = [seat for seat in table.seats if wins[seat]]
    title = _("Nobody wins the round")
    if winners:
        title = _("%(names)s win the round", names=table.names.listed(winners))
    if recounted is not None:
        title = _(
            "Recount %(high)s to %(low)s: %(outcome)s",
            high=max(deciding),
            low=min(deciding),
            outcome=title,
        )
    marks: tuple[Value | None, ...]
    if table.house.decide_by == "rounds":
        marks = tuple(_("points: %(points)s", points=own) for own in points)
        return Line(title, wins, tuple(working), marks), points
    marks = tuple(pgettext("a round", "won") if won else None for won in wins)
    return Line(title, points, tuple(working), marks), wins


def _compared(table: State, counts: Sequence[Score]) -> Text:
    return _(
        "%(team)s have %(count)s, and %(other_team)s have %(other_count)s.",
        team=table.names.listed(TEAMS[0]),
        count=counts[0],
        other_team=table.names.listed(TEAMS[1]),
        other_count=counts[1],
    )


def _counts(entry: Round) -> tuple[Score, int | None]:
    """The team's points, and its recount if the points are level."""
    if entry.team not in range(len(TEAMS)):
        raise Refusal(_("The team is 0 or 1."), "team")
    one_of(
        entry,
        "points",
        "cards",
        neither=_("Enter the team’s points, or use the counter."),
        both=_("The counter is in use too. Empty this box, or choose “Ignore the counter”."),
    )
    if entry.recount is not None and entry.points != LEVEL:
        raise Refusal(_("A recount is entered only with 9½ points."), "recount", rule="recount")
    if entry.points is None:
        points, recount = count(entry.cards or {})
        return points, recount if points == LEVEL else None
    if not 0 <= entry.points <= ALL_POINTS:
        raise Refusal(_("A team has 0 to 19 points."), "points", rule="scoring")
    if entry.points == LEVEL and entry.recount is None:
        raise Refusal(
            _("It is 9½ each. Count this team’s cards again, for the recount."),
            "recount",
            rule="recount",
        )
    if entry.recount is not None and entry.recount not in RECOUNTS:
        raise Refusal(
            _("Cards that make 9½ points come to 13 to 69 in a recount."), "recount", rule="recount"
        )
    return entry.points, entry.recount
