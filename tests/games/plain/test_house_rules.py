"""Teams, sums, parts, ties and the knock-out, where the worked cases leave off."""

import pytest

from scorekeeper.engine.common import Adjust, Back, Join, Leave, Options
from scorekeeper.engine.refusal import Refusal
from scorekeeper.games.plain.entries import Rebuy, Round
from tests.support.tables import NAMES, table

KNOCK_OUT = {"lowest_wins": True, "target": 100, "at_target": "knocks_out"}
PARTS = [{"name": "Canastas", "worth": 500}, {"name": "In hand", "worth": -1}]


def plain(players=4, **options):
    return table("plain", *NAMES[:players], **options)


@pytest.mark.parametrize(
    ("players", "options", "field", "cause"),
    [
        (5, {"teams": 2}, "teams", "5 players can’t make 2 equal teams"),
        (3, {"teams": 3}, "teams", "3 players can’t make 3 equal teams of two or more"),
        (4, {"teams": 1}, "teams", "nobody to play against"),
        (4, {"zero_sum": True, "round_sum": 26}, "round_sum", "both 0 and 26"),
        (4, {**KNOCK_OUT, "target": 0}, "at_target", "set a target"),
        (4, {**KNOCK_OUT, "lowest_wins": False}, "at_target", "let the lowest total win"),
        (4, {**KNOCK_OUT, "teams": 2}, "at_target", "in teams"),
        (4, {"parts": [*PARTS, {"name": " in  HAND", "worth": 2}]}, "parts", "“in HAND” already"),
        (4, {"parts": [{"name": "Aces", "worth": 0}]}, "parts", "What is “Aces” worth?"),
        (4, {"parts": [{"name": "Aces", "worth": True}]}, "parts", "What is “Aces” worth?"),
        (4, {"parts": [{"name": "Aces", "worth": -10_001}]}, "parts", "1 to 10,000"),
        (4, {"parts": [{"name": "Aces", "worth": 1, "max": 4}]}, "parts", "nothing else"),
        (4, {"parts": [{"name": f"P{n}", "worth": 1} for n in range(13)]}, "parts", "at most 12"),
    ],
)
def test_rules_that_cannot_be_played_name_their_cause(players, options, field, cause):
    with pytest.raises(Refusal, match=cause.replace("?", r"\?")) as refused:
        plain(players, **options)
    assert refused.value.field == field


def test_three_teams_score_once_each_and_the_deal_goes_round_the_people():
    game = plain(6, teams=3, target=50).play(*[Round(scores=[1, None, 10])] * 4)
    assert (game.totals, game.dealer) == ([4, 0, 40, 4, 0, 40], 4)
    assert game.play(Round(scores=[0, 0, 10])).working == ["Cy and Fay have reached 50."]


def test_partners_are_adjusted_together_and_stay_to_the_end():
    game = plain(teams=2)
    assert game.play(Adjust(amounts=[5, 0, 5, 0])).totals == [5, 0, 5, 0]
    assert game.refusal(Adjust(amounts=[5, 0, 0, 0])).seat == 2
    for entry in (Join(name="Eli"), Leave(seat=0), Back(seat=0)):
        assert str(game.refusal(entry)) == "In teams, nobody can come or go before the end."


def test_a_sum_is_of_the_teams_and_not_of_their_players():
    assert plain(teams=2, round_sum=26).play(Round(scores=[20, 6])).totals == [20, 6, 20, 6]
    assert "make +1" in str(plain(teams=2, zero_sum=True).refusal(Adjust(amounts=[1, 0, 1, 0])))


def test_the_working_names_each_part_that_was_counted():
    game = plain(teams=2, parts=PARTS).play(Round(counts=[[2, 45], [0, 0]]))
    assert game.working == ["Ana and Cy: Canastas 2 × 500, In hand −45 = 955"]


@pytest.mark.parametrize(
    ("counts", "cause"),
    [([1], "list 2"), ([-1, 0], "0 to 10,000"), ([2001, 0], "limit is 1,000,000")],
)
def test_counts_that_do_not_fit_are_refused_for_their_side(counts, cause):
    refusal = plain(2, parts=PARTS).refusal(Round(counts=[None, counts]))
    assert (cause in str(refusal), refusal.seat) == (True, 1)


def test_a_tie_also_outlasts_the_last_round_but_only_one_for_first_place():
    game = plain(3, rounds=1, play_on_tie=True)
    assert game.play(Round(scores=[5, 2, 2])).winners == [0]
    level = game.play(Round(scores=[5, 5, 2]))
    assert (level.finished, level.working) == (False, ["First place is tied, so play goes on."])
    assert level.play(Round(scores=[0, 1, 0])).winners == [1]


def test_partners_are_not_tied_with_each_other():
    assert plain(teams=2, target=11, play_on_tie=True).play(Round(scores=[12, 11])).finished


def test_a_rebuy_is_for_the_latest_round_and_only_as_often_as_agreed():
    game = plain(**KNOCK_OUT, rebuys=1).play(Round(scores=[100, 120, 30, 40]), Rebuy(seat=0))
    assert (game.totals, game.out) == ([40, 120, 30, 40], [1])
    again = game.play(Round(scores=[60, None, 0, 0]))
    assert str(again.refusal(Rebuy(seat=0))) == "Ana has no rebuy left."
    more = again.play(Options(changes={"rebuys": 2}))
    assert str(more.refusal(Rebuy(seat=1))) == "Ben was not knocked out by the latest round."
    assert more.play(Rebuy(seat=0)).out == [1]


def test_someone_who_was_knocked_out_cannot_come_back_as_if_from_a_break():
    game = plain(**KNOCK_OUT).play(Round(scores=[100, 1, 2, 3]), Leave(seat=1))
    assert str(game.refusal(Back(seat=0))) == "Ana hasn’t gone home."


def test_the_last_one_left_wins_even_without_a_score():
    game = plain(2, **KNOCK_OUT).play(Round(scores=[1, 2]), Join(name="Cy"))
    assert game.play(Leave(seat=0), Leave(seat=1)).winners == [2]
