"""A tournament's ranking, with its prizes and fines."""

from collections import Counter
from collections.abc import Callable, Sequence
from decimal import ROUND_DOWN, Decimal
from functools import cache
from typing import NamedTuple

from scorekeeper.engine.names import alphabetical
from scorekeeper.engine.table import SoloGames
from scorekeeper.reports.ranking import Played, Tally, add_table, ranked
from scorekeeper.storage import entrants, standings
from scorekeeper.storage.database import Db
from scorekeeper.storage.sessions import Filter
from scorekeeper.storage.standings import StoredTable
from scorekeeper.tournaments.tournament import Rules, Tournament

_CENT, _NOTHING = Decimal("0.01"), Decimal("0.00")


class Place(NamedTuple):
    rank: int | None
    name: str
    points: float
    """What is ranked by: the sum of the totals, or of the place points."""
    total: float
    by_series: list[float | None]
    """The `points` of each."""
    games: SoloGames
    fine: Decimal
    prize: Decimal
    table: int | None
    """In the latest series, while that is being played."""


class Ranking(NamedTuple):
    places: Sequence[Place]
    """The best first."""
    entrants: int
    fees: Decimal
    prizes: Sequence[tuple[int | None, str, Decimal]]
    """Each with its rank and its winner. While nobody has played, what each place would get."""
    still_playing: int
    """How many tables."""

    @property
    def has_tables(self) -> bool:
        return any(place.table for place in self.places)

    @property
    def left_over(self) -> Decimal:
        return self.fees - sum(prize for _rank, _name, prize in self.prizes)

    @property
    def fined(self) -> list[Place]:
        return sorted((p for p in self.places if p.fine), key=lambda p: alphabetical(p.name))


def ranking_of(db: Db, tournament: Tournament) -> Ranking:
    row, rules, settings = tournament.row, tournament.rules, tournament.rules.settings
    tables = standings.tables(db, row.group_id, Filter(tournament=row.id))
    entered = [entrant.name for entrant in entrants.every(db, row.id)]
    names = {*entered, *(seat.name for table in tables for seat in table.seats)}
    tallies = {name: Tally(name) for name in names}
    for table in tables:
        add_table(rules.game, table, tallies)
    points_of, fine_for = _scoring(rules), cache(settings.fine_for)
    in_order = list(ranked(tallies.values(), _weakness(rules, points_of)))
    fees = len(entered) * settings.fee
    prizes = shared_prizes([rank for rank, _tally in in_order if rank], fees, settings.prizes)
    table_of = _tables_to_go_to([table for table in tables if table.series == row.series])

    def place(rank: int | None, tally: Tally) -> Place:
        by_series: list[float | None] = [None] * row.series
        points: float = 0
        fine = _NOTHING
        for played in tally.played:
            points += (own := points_of(played))
            by_series[played.series - 1] = own
            fine += fine_for(played.lost)
        prize, table = prizes.get(rank or 0, _NOTHING), table_of.get(tally.name)
        return Place(
            rank, tally.name, points, tally.total, by_series, tally.games, fine, prize, table
        )

    still_playing = sum(not table.finished for table in tables)
    places = [place(*each) for each in in_order]
    listed = [(each.rank, each.name, each.prize) for each in places if each.prize]
    if not prizes:
        on_offer = shared_prizes(range(1, len(entered) + 1), fees, settings.prizes)
        listed = [(rank, "", prize) for rank, prize in on_offer.items()]
    return Ranking(places, len(entered), fees, listed, still_playing)


def _tables_to_go_to(series: Sequence[StoredTable]) -> dict[str, int]:
    """Nobody has one at a table that has finished, or it would be taken for the next."""
    return {name: t.table_number for t in series if not t.finished for name in t.names}


def _scoring(rules: Rules) -> Callable[[Played], float]:
    if rules.settings.ranking == "places":
        return lambda played: rules.settings.points_for(played.rank)
    return lambda played: played.total


def _weakness(
    rules: Rules, points_of: Callable[[Played], float]
) -> Callable[[Tally], tuple[float, ...]]:
    table, by_places = rules.first_table(), rules.settings.ranking == "places"
    sign, penalties = 1 if table.lowest_wins else -1, table.counts_penalties

    def weakness(tally: Tally) -> tuple[float, ...]:
        place_points = sum(map(points_of, tally.played)) if by_places else 0
        # Where the totals are penalties, playing less must not be a way to win.
        missed = (-tally.tables, tally.left_early) if penalties else ()
        return -place_points, *missed, sign * tally.total, *tally.games.weakness

    return weakness


def shared_prizes(
    ranks: Sequence[int], fees: Decimal, percentages: Sequence[Decimal]
) -> dict[int, Decimal]:
    """By rank, what each who has it gets: an equal share for the places that they fill."""
    return {
        rank: (fees * sum(percentages[rank - 1 :][:tied]) / (100 * tied)).quantize(
            _CENT, ROUND_DOWN
        )
        for rank, tied in Counter(ranks).items()
        if rank <= len(percentages)
    }
