import pytest

from scorekeeper.engine.common import Adjust, Finish, Options
from scorekeeper.games.gin.entries import Dead, Knock
from scorekeeper.games.gin.house import SIMPLE
from tests.support.tables import table

KNOCKER = "4H 5H 6H KS KD KC 9C 9D 9S 2C"
OPPONENT = "7H 8H AS 2S 3S JD JC JH 4D 6C"
ELEVEN = "3H 4H 5H 6H KS KD KC KH 9C 9D 9S"


def gin(**options):
    return table("gin", "Ana", "Ben", **options)


def knock(knocker, *deadwood, **keys):
    return Knock(knocker=knocker, deadwood=deadwood, **keys)


def by_cards(own, other=OPPONENT, **keys):
    return Knock(knocker=0, cards=[own.split(), other.split()], **keys)


def lines(game):
    return [(str(line.title), line.number, line.changes) for line in game.sheet.lines]


def test_an_undercut_that_ends_the_game_gives_the_closing_bonus_to_the_undercutter():
    game = gin().play(knock(0, 1, 11), knock(1, 96, 1), knock(0, 8, 3))
    assert lines(game)[2:] == [
        ("Ben undercut Ana", 3, (0, 15)),
        ("Game bonus", None, (None, 100)),
        ("Box bonus", None, (20, 40)),
    ]
    assert (game.totals, game.winners) == ([30, 250], [1])


@pytest.mark.parametrize(
    ("adjustment", "totals", "winner"),
    [(25, [235, 140], 0), (11, [221, 140], 0), (10, [120, 240], 1)],
)
def test_the_higher_total_wins_and_on_a_tie_the_hands_winner(adjustment, totals, winner):
    game = gin().play(knock(0, 1, 91), knock(1, 91, 1), Adjust(amounts=(adjustment, 0)))
    game = game.play(knock(1, 11, 1))
    assert (game.totals, game.winners) == (totals, [winner])


def test_a_lowered_target_does_not_hand_the_game_to_the_one_behind():
    game = gin().play(knock(0, 1, 91), Options(changes={"target": 50}), knock(1, 61, 1))
    assert (game.totals, game.winners) == ([210, 80], [0])
    assert str(game.sheet.lines[1].working[-1]) == "Ana has the higher total, and wins the game."


def test_a_winner_by_adjustment_alone_gets_no_box_and_no_shutout():
    game = gin(target=10, shutout="all").play(Adjust(amounts=(50, 0)), knock(1, 11, 1))
    assert (game.totals, game.winners) == ([150, 30], [0])


def test_whoever_reaches_the_target_wins_even_if_the_boxes_put_the_other_ahead():
    game = gin(target=20, game_bonus=0).play(*[knock(0, 1, 2)] * 3, knock(1, 0, 0))
    assert (game.totals, game.winners) == ([63, 40], [1])


@pytest.mark.parametrize(("shutout", "total"), [("none", 230), ("game_bonus", 330), ("all", 460)])
def test_a_shutout_doubles_what_the_table_chose(shutout, total):
    assert gin(shutout=shutout).play(knock(0, 0, 90)).totals == [total, 0]


def test_a_hand_won_for_no_points_earns_a_box_and_stops_a_shutout():
    assert gin(undercut_bonus=0).play(knock(0, 5, 5), knock(0, 0, 90)).totals == [230, 20]


def test_finishing_early_adds_no_bonus():
    assert gin().play(knock(0, 2, 12), Finish()).totals == [10, 0]


def test_a_spade_doubles_the_hand_with_its_bonus_but_not_the_closing_bonuses():
    game = gin(oklahoma=True, spades_double=True, shutout="none")
    game = game.play(knock(0, 0, 30, limit=5, spade=True))
    assert [line.changes[0] for line in game.sheet.lines] == [100, 100, 20]
    assert str(game.sheet.lines[0].working[-1]) == "The upcard was a spade: 2 × 50"


def test_the_simple_preset_has_only_the_undercut_bonus_and_no_end():
    game = gin(**SIMPLE.changes).play(knock(0, 0, 90), knock(0, 0, 90), knock(0, 5, 3))
    assert (game.totals, game.sheet.table.finished) == ([180, 12], False)


def hollywood(*entries, **options):
    return gin(hollywood=True, **options).play(*entries)


def games(game):
    return [tally.totals for tally in game.sheet.table.games]


def test_in_hollywood_each_win_counts_in_one_game_more():
    game = hollywood(knock(0, 1, 11), knock(0, 1, 21), knock(1, 6, 1), knock(0, 1, 2))
    assert (games(game), game.totals) == ([(31, 5), (21, 0), (1, 0)], [53, 5])
    assert game.working[-1] == "Counts in games 1, 2, and 3: 3 × 1"


def test_in_hollywood_a_closed_game_is_skipped():
    game = hollywood(knock(0, 1, 61), knock(0, 1, 51), knock(1, 8, 1))
    assert games(game) == [(350, 0), (50, 7), (0, 0)]


def test_a_hand_that_closes_two_games_lists_the_bonuses_of_each():
    game = hollywood(knock(1, 2, 1), knock(0, 1, 2), knock(0, 0, 80))
    assert [
        (str(line.title), line.changes, str(line.marks[0])) for line in game.sheet.lines[2:]
    ] == [
        ("Gin for Ana", (200, 0), "101 · 100 · 0"),
        ("Game 1 · Game bonus", (100, None), "201 · 100 · 0"),
        ("Game 1 · Box bonus", (40, 20), "241 · 100 · 0"),
        ("Game 2 · Game bonus", (100, None), "241 · 200 · 0"),
        ("Game 2 · Box bonus", (20, None), "241 · 220 · 0"),
        ("Game 2 · Shutout: the game bonus doubles", (100, None), "241 · 320 · 0"),
    ]
    assert not game.sheet.table.finished


def test_in_hollywood_an_adjustment_closes_no_game_and_the_sums_decide():
    game = hollywood(Adjust(amounts=(0, 2000)), knock(1, 2, 1))
    assert games(game) == [(0, 1), (0, 0), (0, 0)]
    game = game.play(*[knock(0, 0, 80)] * 3)
    assert (game.totals, game.winners) == ([860, 2021], [1])


def test_in_hollywood_a_lowered_target_gives_a_game_to_its_higher_total():
    game = hollywood(knock(0, 1, 91), Options(changes={"target": 50}), knock(1, 61, 1))
    assert games(game) == [(210, 80), (0, 0), (0, 0)]
    assert str(game.sheet.lines[1].working[-1]) == "Ana wins game 1."


def test_a_dead_hand_is_a_round_and_the_same_player_deals():
    game = gin(next_dealer="alternate").play(Dead())
    assert (lines(game), game.dealer) == ([("Dead hand", 1, (0, 0))], 0)


def test_a_knock_holds_unless_it_is_undercut():
    lines = gin().play(knock(0, 3, 4), knock(0, 4, 4), knock(1, 0, 0)).sheet.lines
    feats = [feat for line in lines for feat in line.feats]
    assert feats == [(0, "knock", True), (0, "knock", False), (1, "knock", True)]


def test_two_cards_are_laid_off_in_a_row_on_one_run():
    game = gin().play(by_cards(KNOCKER))
    assert [step.replace("\ufe0e", "") for step in game.working] == [
        "Ana melds 9♠♦♣, K♠♦♣, and 4♥–6♥.",
        "Ana is left with 2♣.",
        "Ben melds A♠–3♠ and J♥♦♣.",
        "Ben lays off 7♥ and 8♥.",
        "Ben is left with 4♦ and 6♣.",
        "Deadwood: Ana 2, Ben 10",
        "10 − 2 = 8",
    ]


def test_a_card_that_fits_a_set_or_a_run_goes_where_another_can_follow():
    assert gin().play(by_cards("4H 5H 6H 7S 7D 7C QC QD QS AC")).totals == [9, 0]


def test_eleven_melded_cards_are_big_gin_and_nothing_is_laid_off():
    assert lines(gin(big_gin_bonus=31).play(by_cards(ELEVEN))) == [("Big gin for Ana", 1, (56, 0))]


@pytest.mark.parametrize(
    ("options", "entry", "field", "seat", "cause"),
    [
        ({}, knock(1, 30, 11), "deadwood", 1, "the limit is 10"),
        ({}, knock(0, 3, 101), "deadwood", 1, "0 to 100"),
        ({}, knock(0, 3, None), "deadwood", 1, "even if it is 0"),
        ({}, knock(0, 3, 9, limit=5), "limit", None, "only in Oklahoma"),
        ({}, knock(0, 0, 9, big_gin=True), "big_gin", None, "doesn’t play"),
        ({}, by_cards(ELEVEN), "cards", 0, "11 cards"),
        ({}, by_cards(KNOCKER, "7H"), "cards", 1, "1 card,"),
        ({}, by_cards(KNOCKER.replace("2C", "1C")), "cards", 0, "not a card"),
        ({}, by_cards(KNOCKER.replace("2C", "4H")), "cards", 0, "twice"),
        ({}, by_cards(KNOCKER, deadwood=[2, 10]), "deadwood", None, "not both"),
        ({"knock_limit": 1}, by_cards(KNOCKER), "cards", 0, "knock with 2"),
        ({"oklahoma": True}, knock(0, 3, 9), "limit", None, "upcard"),
        ({"oklahoma": True}, knock(0, 3, 9, limit=11), "limit", None, "0 to 10"),
        ({"oklahoma": True}, knock(0, 3, 9, limit=5, spade=True), "spade", None, "spades double"),
        ({"spades_double": True}, knock(0, 3, 9, spade=True), "spade", None, "Oklahoma"),
        ({"hollywood": True}, Options(changes={"target": 0}), "target", None, "more than 0"),
        ({}, Options(changes={"hollywood": True}), "hollywood", None, "whole session"),
        ({"big_gin_bonus": 31}, knock(0, 1, 9, big_gin=True), "big_gin", None, "no deadwood"),
        ({"big_gin_bonus": 31}, by_cards(ELEVEN, big_gin=True), "big_gin", None, "by themselves"),
        ({"big_gin_bonus": 31}, by_cards(KNOCKER + " 3H"), "cards", 0, "all of them melded"),
    ],
)
def test_a_refusal_names_its_field_and_its_cause(options, entry, field, seat, cause):
    refusal = gin(**options).refusal(entry)
    assert (refusal.field, refusal.seat) == (field, seat)
    assert cause in str(refusal.reason)
