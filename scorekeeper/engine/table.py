"""The state of a session between two entries. A game adds its own fields in a subclass."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Generic, NamedTuple, Self, TypeVar

from scorekeeper.engine.line import Line
from scorekeeper.engine.names import Names
from scorekeeper.engine.numbers import Score
from scorekeeper.engine.options import HouseRules
from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.text import Text, _

House = TypeVar("House", bound=HouseRules, covariant=True)
T = TypeVar("T")


class SoloGames(NamedTuple):
    """How many games a player has won and lost as the soloist."""

    won: int = 0
    lost: int = 0

    def plus(self, other: "SoloGames") -> "SoloGames":
        return SoloGames(self.won + other.won, self.lost + other.lost)

    @property
    def weakness(self) -> tuple[int, int]:
        """As a tie-break: the least is the best, with more won, and then fewer lost."""
        return -self.won, self.lost


def members(team: int, teams: int, players: int) -> tuple[int, ...]:
    """Partners sit apart, with one of each other team between them."""
    return tuple(range(team, players, teams))


@dataclass(frozen=True, kw_only=True)
class Table(Generic[House]):
    most_active: ClassVar[int | None] = None
    """How many hold cards in a round, where more may be at the table."""
    sitting_out_rule: ClassVar[str] = "deal"
    """The section of the rules page that says who holds no cards in a round."""

    names: Names
    house: House
    dealer: int
    totals: tuple[Score, ...]
    out: frozenset[int] = frozenset()
    gone_home: frozenset[int] = frozenset()
    """Those of `out` who left, rather than being knocked out."""
    out_since: Mapping[int, int] = field(default_factory=dict)
    """How many rounds had been played when each of those went home, or was knocked out."""
    seating: tuple[int, ...] = ()
    """The order of play once someone has joined, who has the last number but any place."""
    latecomers: int = 0
    bystanders: frozenset[int] = frozenset()
    """Those who have been at the table for no round: they have just come, or left before any."""
    rounds: int = 0
    finished: bool = False
    totals_only: bool = False
    """Only the final totals were entered, so whatever else a game counts is unknown."""

    @property
    def seats(self) -> range:
        return range(len(self.names))

    @property
    def order(self) -> Sequence[int]:
        """Every seat, in the order of play."""
        return self.seating or self.seats

    @property
    def playing(self) -> list[int]:
        return [seat for seat in self.order if seat not in self.out]

    @property
    def sitting_out(self) -> list[int]:
        """With one too many the dealer, and with two also the third player after the dealer."""
        playing = len(self.names) - len(self.out)
        too_many = playing - (self.most_active or playing)
        if too_many < 2:
            return [self.dealer] if too_many == 1 else []
        return [self.dealer, self.after(self.after(self.after(self.dealer)))]

    @property
    def active(self) -> list[int]:
        """Those who hold cards in the next round."""
        sitting_out = self.sitting_out
        return [seat for seat in self.order if seat not in self.out and seat not in sitting_out]

    @property
    def in_turn(self) -> list[int]:
        """The active seats, from the one after the dealer round to the dealer."""
        return sorted(self.active, key=lambda seat: self._places_between(self.dealer, seat))

    @property
    def next_round(self) -> int:
        """The number of the round that is under way, or about to be dealt."""
        return self.rounds + 1

    @property
    def last_round(self) -> int:
        """Its number, by the options `rounds` and `rounds_each` where a game has them; else 0."""
        each = getattr(self.house, "rounds_each", 0) * (len(self.names) - self.latecomers)
        return min(filter(None, (getattr(self.house, "rounds", 0), each)), default=0)

    @property
    def planned_rounds(self) -> int:
        """How many the session is expected to take; 0 if that is open."""
        return self.last_round

    @property
    def rounds_used_up(self) -> bool:
        """Also if new house rules ask for fewer rounds than have been played."""
        return 0 < self.last_round <= self.rounds

    @property
    def mid_round(self) -> bool:
        return False

    @property
    def zero_sum(self) -> bool:
        return False

    @property
    def lowest_wins(self) -> bool:
        return False

    @property
    def counts_penalties(self) -> bool:
        """Playing makes a total worse, so playing less must not be a way to win."""
        return self.lowest_wins

    @property
    def knocks_out(self) -> bool:
        """The last one left wins, so the totals don't say who did better."""
        return False

    @property
    def games_break_ties(self) -> bool:
        """Between equal totals, `solo_games` decide."""
        return False

    def solo_games(self, seat: int) -> SoloGames:
        """Only a game that `counts_solo_games` has any."""
        return SoloGames()

    @property
    def has_solo_games(self) -> bool:
        return any(any(self.solo_games(seat)) for seat in self.seats)

    @property
    def has_halves(self) -> bool:
        return False

    @property
    def offered_start(self) -> Score:
        """For a latecomer."""
        return self.worst_total if self.counts_penalties and not self.zero_sum else 0

    @property
    def worst_total(self) -> Score:
        """Of those still playing, since the others' are out of date."""
        worst = max if self.lowest_wins else min
        return worst(self.totals[seat] for seat in self.playing)

    @property
    def never_played(self) -> frozenset[int]:
        """Those who have sat out every round so far, so that their 0 is no score."""
        return frozenset()

    @property
    def left_out_of_settling(self) -> frozenset[int]:
        return self.never_played | self.bystanders if self.rounds else frozenset()

    @property
    def settling_totals(self) -> dict[tuple[int, ...], Score]:
        """Of each side that settles up, with the sign that makes a higher one better."""
        sign, left_out = -1 if self.lowest_wins else 1, self.left_out_of_settling
        return {side: sign * self.totals[side[0]] for side in self.sides if side[0] not in left_out}

    @property
    def teams(self) -> int:
        """How many there are; 0 where each plays alone."""
        return 0

    @property
    def sides(self) -> tuple[tuple[int, ...], ...]:
        """The seats that share a total, in the order of play. A side's number is its first seat."""
        if self.teams:
            return tuple(members(team, self.teams, len(self.names)) for team in range(self.teams))
        return tuple((seat,) for seat in self.order)

    def but(self, **changes: Any) -> Self:
        """Quicker than `dataclasses.replace`. It rules out a `cached_property` on a table."""
        return type(self)(**vars(self) | changes)

    def after(self, seat: int, among: Collection[int] | None = None) -> int:
        """The first seat after this one that is still playing, or is `among` those given."""
        if among is None and not (self.out or self.seating):
            return (seat + 1) % len(self.names)
        seats = self.playing if among is None else among
        return min(seats, key=lambda other: self._places_between(seat, other))

    def _places_between(self, seat: int, later: int) -> int:
        return (self.order.index(later) - self.order.index(seat) - 1) % len(self.names)

    def at_or_past(self, target: int) -> list[int]:
        """Those still playing whose total has reached the target. 0 is no target."""
        return [seat for seat in self.playing if 0 < target <= self.totals[seat]]

    def scored(self, line: Line, **others: Any) -> Self:
        """`others` are further fields to change, which saves a copy."""
        changes = zip(self.totals, line.changes, strict=True)
        totals = tuple(total + (change or 0) for total, change in changes)
        if self.bystanders and line.is_round:
            others["bystanders"] = self.bystanders & self.out
        return self.but(totals=totals, rounds=self.rounds + line.is_round, **others)

    def without(self, seats: Collection[int]) -> Self:
        """They go home, or are knocked out."""
        out_since = {**self.out_since, **dict.fromkeys(seats, self.rounds)}
        return self.but(out=self.out.union(seats), out_since=out_since)

    def playing_again(self, seat: int, total: Score, title: Text) -> tuple[Self, list[Line]]:
        """With the line that brings the seat to that total, if it has another."""
        table = self.but(out=self.out - {seat}, gone_home=self.gone_home - {seat})
        change = total - self.totals[seat]
        line = Line(title, self.per_seat({seat: change}), is_round=False)
        return (table.scored(line), [line]) if change else (table, [])

    def dealt_on(self) -> Self:
        return self.but(dealer=self.after(self.dealer))

    def per_seat(self, values: Mapping[int, T]) -> tuple[T | None, ...]:
        return tuple(values.get(seat) for seat in self.seats)

    def check_seat(self, seat: int, field: str) -> None:
        if seat not in self.seats:
            raise Refusal(_("Nobody sits in seat %(seat)s.", seat=seat), field)

    def check_playing(self, seat: int, field: str) -> None:
        self.check_seat(seat, field)
        if seat in self.out:
            raise Refusal(_("%(name)s is no longer playing.", name=self.names[seat]), field)

    def check_active(self, seat: int, field: str) -> None:
        self.check_playing(seat, field)
        if seat not in self.active:
            raise Refusal(self._takes_no_part(seat), field, rule=self.sitting_out_rule)

    def _takes_no_part(self, seat: int) -> Text:
        return _("%(name)s takes no part in this round.", name=self.names[seat])

    def given(
        self,
        values: Sequence[T | None],
        field: str,
        allowed: Collection[int],
        missing: Callable[[str], Text] | None = None,
    ) -> dict[int, T]:
        """The values of a per-seat list, which only `allowed` seats may have.

        With `missing`, which words the refusal from a name, each of those seats must have one.
        """
        if len(values) != len(self.names):
            reason = _(
                "This entry is for a table of %(count)s, but here the table has %(seats)s seats.",
                count=len(values),
                seats=len(self.names),
            )
            raise Refusal(reason, field)
        found = {seat: value for seat, value in enumerate(values) if value is not None}
        for seat in found:
            if seat not in allowed:
                sits_out = seat in self.playing and seat not in self.active
                rule = self.sitting_out_rule if sits_out else None
                raise Refusal(self._takes_no_part(seat), field, seat, rule=rule)
        for seat in allowed:
            if missing and seat not in found:
                raise Refusal(missing(self.names[seat]), field, seat)
        return found
