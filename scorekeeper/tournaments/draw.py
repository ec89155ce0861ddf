"""Who sits where in a series. It knows no game and no database: a player is any value."""

from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from itertools import count, islice, permutations
from math import ceil, inf
from random import Random
from typing import TypeVar

from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.text import _, ngettext

Player = TypeVar("Player", bound=Hashable)

_PARTNERS = 30
"""With how many others a player who would meet someone again tries changing places."""
_PASSES, _TURNS = 100, 3000
"""The search ends after so many passes over such players, or so many of their turns."""


def table_sizes(players: int, size: int, playable: Collection[int]) -> list[int]:
    """As equal as can be, the larger first. `size` is one of the `playable` ones."""
    if sizes := _sizes(players, size, playable):
        return sizes
    more = next(n for n in count(1) if _sizes(players + n, size, playable))
    fewer = next((n for n in range(1, players) if _sizes(players - n, size, playable)), None)
    way_out = _("It would work with %(more)s more.", more=more)
    if fewer:
        way_out = _("It would work with %(more)s more, or %(fewer)s fewer.", more=more, fewer=fewer)
    reason = ngettext(
        "%(num)s player can’t be seated at tables for this game. %(advice)s",
        "%(num)s players can’t be seated at tables for this game. %(advice)s",
        players,
        advice=way_out,
    )
    raise Refusal(reason)


def _sizes(players: int, size: int, playable: Collection[int]) -> list[int] | None:
    for tables in filter(None, (ceil(players / size), players // size)):
        smaller, larger_tables = divmod(players, tables)
        sizes = [smaller + (table < larger_tables) for table in range(tables)]
        if all(each in playable for each in sizes):
            return sizes
    return None


def by_standings(
    ranks: Mapping[Player, int | None], sizes: Sequence[int], random: Random
) -> list[list[Player]]:
    """Those without a rank come last, and ties are settled by lot."""
    shuffled = random.sample(list(ranks), len(ranks))
    in_order = iter(sorted(shuffled, key=lambda player: ranks[player] or inf))
    return [list(islice(in_order, size)) for size in sizes]


def by_lot(
    players: Sequence[Player],
    sizes: Sequence[int],
    usual_size: int,
    earlier: Iterable[Sequence[Player]],
    random: Random,
) -> list[list[Player]]:
    """Tables of an unusual size go to those who have had fewest. Within that, few meet again."""
    unusual, met = Counter[Player](), defaultdict[Player, Counter[Player]](Counter)
    for table in earlier:
        unusual.update(table if len(table) != usual_size else ())
        for one, other in permutations(table, 2):
            met[one][other] += 1
    in_turn = iter(sorted(random.sample(players, len(players)), key=unusual.__getitem__))
    tables: list[list[Player]] = [[] for _ in sizes]
    for number in sorted(range(len(sizes)), key=lambda number: sizes[number] == usual_size):
        tables[number] += islice(in_turn, sizes[number])
    _part_those_who_have_met(tables, met, unusual, usual_size, random)
    return [random.sample(table, len(table)) for table in tables]


def _part_those_who_have_met(
    tables: list[list[Player]],
    met: Mapping[Player, Counter[Player]],
    unusual: Counter[Player],
    usual_size: int,
    random: Random,
) -> None:
    """By swaps that make it no worse. Taking the level ones too gets the search past dead ends."""
    table_of = {player: table for table in tables for player in table}
    players, turns = list(table_of), _TURNS

    def meetings(player: Player, table: list[Player], without: Player) -> int:
        return sum(met[player].get(other, 0) for other in table if other != without)

    def may_swap(one: Player, other: Player) -> bool:
        ours, theirs = table_of[one], table_of[other]
        same_kind = (len(ours) == usual_size) == (len(theirs) == usual_size)
        return ours is not theirs and (same_kind or unusual[one] == unusual[other])

    def cost(one: Player, other: Player) -> int:
        ours, theirs = table_of[one], table_of[other]
        after = meetings(one, theirs, other) + meetings(other, ours, one)
        return after - meetings(one, ours, one) - meetings(other, theirs, other)

    for _pass in range(_PASSES):
        again = [player for player in players if meetings(player, table_of[player], player)]
        if not (again := random.sample(again, min(len(again), turns))):
            return
        turns -= len(again)
        for one in again:
            partners = random.sample(players, min(len(players), _PARTNERS))
            costs = {other: cost(one, other) for other in partners if may_swap(one, other)}
            if costs and costs[other := min(costs, key=costs.__getitem__)] <= 0:
                ours, theirs = table_of[one], table_of[other]
                ours[ours.index(one)], theirs[theirs.index(other)] = other, one
                table_of[one], table_of[other] = theirs, ours
