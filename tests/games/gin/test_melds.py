"""The search against a brute force that shares no code with it."""

from functools import cache
from itertools import combinations
from random import Random

import pytest

from scorekeeper.games.gin.melds import best_spreads
from tests.games.gin.hands import crowded_hands, melded_hands


def height(card):
    return "A23456789TJQK".index(card[0]) + 1


def points(cards):
    return sum(min(height(card), 10) for card in cards)


@cache
def is_meld(cards):
    heights = sorted(map(height, cards))
    in_a_row = len({card[1] for card in cards}) == 1 and heights[-1] - heights[0] == len(cards) - 1
    return len(cards) >= 3 and (in_a_row or heights[0] == heights[-1])


def subsets(cards):
    return [frozenset(some) for size in range(len(cards) + 1) for some in combinations(cards, size)]


@cache
def arrangements(hand):
    """Every collection of melds that share no card."""
    found = {frozenset()}
    for meld in filter(is_meld, subsets(hand)):
        found |= {rest | {meld} for rest in arrangements(hand - meld)}
    return found


@cache
def least_left(hand, on_table):
    """Lay off one card at a time, on any meld that takes it, and meld what is left."""
    options = [points(hand.difference(*melds)) for melds in arrangements(hand)]
    for meld in on_table:
        for card in hand:
            if is_meld(meld | {card}):
                options.append(least_left(hand - {card}, on_table - {meld} | {meld | {card}}))
    return min(options)


def brute_force(knocker, opponent):
    knocker, opponent = frozenset(knocker), frozenset(opponent)
    least = least_left(knocker, frozenset())
    best = [m for m in arrangements(knocker) if points(knocker.difference(*m)) == least]
    return least, max(least_left(opponent, melds if least else frozenset()) for melds in best)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.slow
def test_the_search_agrees_with_brute_force(seed):
    random, laid_off = Random(seed), 0
    deals = [crowded_hands(random) for _ in range(60)]
    deals += [melded_hands(random, sizes) for sizes in [(3, 3, 3, 1), (4, 4, 3), (5, 4, 1)] * 10]
    for hands in deals:
        spreads = best_spreads(*hands)
        assert tuple(spread.deadwood for spread in spreads) == brute_force(*hands), hands
        for hand, spread in zip(hands, spreads, strict=True):
            assert all(map(is_meld, spread.melds))
            assert sorted(sum(spread.melds, spread.laid_off + spread.loose)) == sorted(hand)
        laid_off += len(spreads[1].laid_off) > 1
    assert laid_off >= 10


def test_of_two_equal_spreads_the_one_that_leaves_the_opponent_more_counts():
    knocker = ["5H", "6H", "7H", "8H", "8S", "8D", "8C", "AS", "AD", "2C"]
    opponent = ["9H", "TH", "KS", "KD", "KC", "QS", "QD", "QC", "3S", "3D"]
    spread, reply = best_spreads(knocker, opponent)
    assert ("5H", "6H", "7H") in spread.melds
    assert (reply.laid_off, reply.deadwood) == ((), 25)
