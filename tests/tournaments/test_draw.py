"""The draw, as a pure function."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.engine.refusal import Refusal
from scorekeeper.tournaments.draw import by_lot, by_standings, table_sizes

SKAT, DOPPELKOPF = range(3, 6), range(4, 7)
randoms = st.integers().map(Random)


@st.composite
def games(draw):
    """A table's usual size, and those that can be played."""
    fewest = draw(st.integers(2, 5))
    playable = range(fewest, fewest + draw(st.integers(1, 5)))
    return draw(st.sampled_from(playable)), playable


def fits(players, size, playable):
    try:
        return table_sizes(players, size, playable)
    except Refusal:
        return None


def series_of(players, count, random, playable=SKAT):
    sizes, tables = table_sizes(players, 4, playable), []
    for _ in range(count):
        tables += by_lot(list(range(players)), sizes, 4, tables, random)
    return tables


def meetings_again(tables):
    pairs = Counter(pair for table in tables for pair in combinations(sorted(table), 2))
    return sum(pairs.values()) - len(pairs)


@pytest.mark.parametrize(
    ("players", "playable", "sizes"),
    [
        (27, SKAT, [4] * 6 + [3]),
        (27, DOPPELKOPF, [5] * 3 + [4] * 3),
        (9, SKAT, [3] * 3),
        (5, SKAT, [5]),
        (3, SKAT, [3]),
    ],
)
def test_the_tables_are_rounded_up_or_else_down(players, playable, sizes):
    assert table_sizes(players, 4, playable) == sizes


@pytest.mark.parametrize(
    ("players", "size", "playable", "advice"),
    [
        (5, 2, [2], "with 1 more, or 1 fewer."),
        (7, 4, DOPPELKOPF, "with 1 more, or 1 fewer."),
        (10, 4, [4], "with 2 more, or 2 fewer."),
        (1, 4, SKAT, "with 2 more."),
        (0, 4, SKAT, "with 3 more."),
    ],
)
def test_a_refusal_says_how_many_would_fit(players, size, playable, advice):
    with pytest.raises(Refusal) as refused:
        table_sizes(players, size, playable)
    assert str(refused.value.reason).endswith(advice)


@given(st.integers(0, 1200), games())
def test_the_sizes_seat_everyone_as_evenly_as_can_be(players, game):
    size, playable = game
    if sizes := fits(players, size, playable):
        assert sum(sizes) == players
        assert sizes == sorted(sizes, reverse=True)
        assert sizes[0] - sizes[-1] <= 1
        assert set(sizes) <= set(playable)
        assert abs(len(sizes) - players / size) < 1


@given(st.lists(st.sets(st.integers(0, 40), min_size=2), min_size=1, max_size=4), games(), randoms)
def test_by_lot_the_odd_tables_go_to_those_who_had_fewest(attendance, game, random):
    (size, playable), earlier = game, []
    for playing in attendance:
        if sizes := fits(len(playing), size, playable):
            had = Counter(player for table in earlier if len(table) != size for player in table)
            tables = by_lot(sorted(playing), sizes, size, earlier, random)
            assert [len(table) for table in tables] == sizes
            assert sorted(player for table in tables for player in table) == sorted(playing)
            odd = {player for table in tables if len(table) != size for player in table}
            assert all(had[one] <= had[other] for one in odd for other in playing - odd)
            earlier += tables


@pytest.mark.parametrize("players", [*range(28, 41), 63, 201])
def test_no_pair_meets_again_in_three_series_among_28_or_more(players):
    assert {meetings_again(series_of(players, 3, Random(seed))) for seed in range(20)} == {0}


def test_where_pairs_must_meet_again_as_few_do_as_can_be():
    assert meetings_again(series_of(8, 2, Random(0))) == 4


def test_by_lot_anyone_can_get_any_seat():
    firsts = {series_of(7, 1, Random(seed))[1][0] for seed in range(100)}
    assert firsts == set(range(7))


@given(st.lists(st.none() | st.integers(1, 9), min_size=3, max_size=40), randoms)
def test_by_standings_the_best_fill_the_first_table(ranks, random):
    sizes = table_sizes(len(ranks), 4, SKAT)
    tables = by_standings(dict(enumerate(ranks)), sizes, random)
    seated = [player for table in tables for player in table]
    assert ([len(table) for table in tables], sorted(seated)) == (sizes, [*range(len(ranks))])
    assert [ranks[player] or 99 for player in seated] == sorted(rank or 99 for rank in ranks)


def test_by_standings_a_tie_is_settled_by_lot():
    drawn = (by_standings({"a": 1, "b": 1, "c": 3}, [3], Random(seed)) for seed in range(20))
    assert {"".join(tables[0]) for tables in drawn} == {"abc", "bac"}
