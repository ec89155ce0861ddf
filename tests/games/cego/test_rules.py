from collections import Counter
from random import Random

import pytest

from scorekeeper.engine.line import Feat
from scorekeeper.games.cego.entries import CountedGame, Raeuber, Special
from scorekeeper.games.cego.house import PRESETS
from scorekeeper.games.cego.points import HIGH_CARDS, Deck
from tests.support.tables import NAMES, table


def cego(players=4, **options):
    return table("cego", *NAMES[:players], **options)


def game(contract="cego", **count):
    return CountedGame(soloist=1, contract=contract, **count)


@pytest.mark.parametrize(
    ("players", "counting", "needed"),
    [(4, "threes", 36), (3, "threes", 35), (4, "twos", 40), (4, "plain", 54), (3, "plain", 52)],
)
def test_each_side_of_the_winning_line(players, counting, needed):
    start = cego(players, counting=counting, round_to=1)
    assert start.play(game(points=needed)).totals[0] == -1
    assert start.play(game(points=needed - 1)).totals[0] == 1


@pytest.mark.parametrize(("points", "paid"), [(34, 20), (35, 10), (44, -10), (45, -20)])
def test_each_side_of_a_band(points, paid):
    championship = cego(**PRESETS["championship"].changes)
    assert championship.play(game("halbe", points=points)).totals[0] == paid


def test_the_working_is_shown():
    assert cego().play(game("one_blank", points=41)).working == [
        "One blank ×3, 41 points, margin 6: 18, rounded to 20 from each"
    ]
    assert cego(payment="bands").play(game(card_sum=48, tricks=5, against_solo=True)).working == [
        "The pile’s 30 cards add up to 48, which counts 28 of 70.",
        "A margin of 7 counts as 10.",
        "Bid over a Solo, it counts one step more.",
        "Cego ×2, 28 points, margin 10: 20 to each",
    ]


def test_the_soloists_success_is_kept_by_contract():
    ulti = Special(soloist=2, contract="ulti", won=True)
    lines = cego().play(game("babber", points=35), ulti, Raeuber(loser=0)).sheet.lines
    feats = [feat for line in lines for feat in line.feats]
    assert feats == [Feat(1, "babber", False), Feat(2, "ulti", True)]


def test_the_dealer_of_five_pays_but_cannot_lose_the_raeuber():
    assert cego(5).play(game(points=36)).totals == [-5, 20, -5, -5, -5]
    assert str(cego(5).refusal(Raeuber(loser=0))) == "Ana takes no part in this round."


@pytest.mark.parametrize(
    ("players", "counting", "size"), [(3, "threes", 3), (4, "threes", 3), (4, "twos", 2)]
)
def test_the_counter_agrees_with_counting_by_hand(players, counting, size):
    deck, random = Deck.for_players(players), Random(0)
    for tricks in [*range(deck.tricks + 1)] * 20:
        pile = random.sample(deck.values, deck.pile_size(tricks))
        groups = [pile[at : at + size] for at in range(0, len(pile), size)]
        by_hand = sum(sum(group) - (size - 1 if len(group) == size else 1) for group in groups)
        card_sum = deck.card_sum({value: Counter(pile)[value] for value in HIGH_CARDS}, tricks)
        assert (card_sum, deck.points(card_sum, tricks, counting)) == (sum(pile), by_hand)


def test_each_tied_loser_of_a_raeuber_pays_everyone_else_and_the_dealer_of_five():
    played = cego(5).play(Raeuber(loser=1, tied=[3], doubled=True))
    assert played.totals == [160, -240, 160, -240, 160]
    assert str(played.sheet.lines[0].title) == "Ben and Dora lose a doubled Räuber"


@pytest.mark.parametrize(
    ("tied", "cause"),
    [
        ([1], "Ben is among the losers already"),
        ([2, 2], "Cy is among the losers already"),
        ([0], "Ana takes no part"),
        ([5], "Nobody sits"),
        ([2, 3, 4], "Not everyone who held cards"),
    ],
)
def test_who_cannot_tie_in_a_raeuber(tied, cause):
    refusal = cego(5).refusal(Raeuber(loser=1, tied=tied))
    assert refusal.field == "tied"
    assert cause in str(refusal)
