import pytest

from scorekeeper.engine.common import Adjust, Join, Leave, Options
from scorekeeper.games.plain.entries import Round
from tests.support.phones import per_seat
from tests.support.tables import table


def plain(**options):
    return table("plain", "Ana", "Ben", "Cy", **options)


def test_an_empty_field_is_sitting_out_and_0_is_a_score(phone):
    session = phone.start("plain", "Ana", "Ben", "Cy")
    phone.record(session, "round", per_seat("scores", [0, None, 7]))
    assert phone.stored(session)["entries"] == [{"kind": "round", "scores": [0, None, 7]}]
    changes = phone.get(session).html.select("#sheet .change")
    assert [change.get_text() for change in changes] == ["0", "–", "+7"]
    assert phone.get(f"{session}/sheet.csv").text.splitlines()[1] == "1,0,,7,Dealt by Ana"


def test_the_sign_key_works_without_javascript(phone):
    session = phone.start("plain", "Ana", "Ben")
    phone.record(session, "round", {**per_seat("scores", [5, 5]), "scores-1-minus": "y"})
    assert phone.stored(session)["entries"][0]["scores"] == [5, -5]


def test_a_round_needs_a_score_and_0_will_do():
    assert str(plain().refusal(Round(scores=[None] * 3))).startswith("Enter a score")
    assert plain().play(Round(scores=[None, 0, None])).dealer == 1


def test_a_round_that_must_balance_says_by_how_much_it_is_off():
    refusal = plain(zero_sum=True).refusal(Round(scores=[5, -4, None]))
    assert str(refusal) == "These must add up to 0, but make +1."


@pytest.mark.parametrize(("score", "winners"), [(99, []), (100, [0]), (-100, [])])
def test_the_target_must_be_reached(score, winners):
    assert plain(target=100).play(Round(scores=[score, 1, 2])).winners == winners


def test_only_a_round_ends_the_session_even_one_that_the_leader_sat_out():
    game = plain(target=100).play(Join(name="Dora", start=100))
    assert not game.finished
    assert game.play(Round(scores=[1, 1, 1, None])).winners == [3]


def test_the_total_of_someone_who_went_home_ends_nothing():
    game = plain(target=100).play(Adjust(amounts=[100, 0, 0]), Leave(seat=0))
    assert not game.play(Round(scores=[None, 1, 1])).finished


@pytest.mark.parametrize(("lowest_wins", "total", "rank"), [(True, 1, 3), (False, 9, 1)])
def test_going_home_forfeits_the_lead_only_where_the_lowest_wins(lowest_wins, total, rank):
    game = plain(lowest_wins=lowest_wins).play(Round(scores=[total, 5, 6]), Leave(seat=0))
    assert game.ranks[0] == rank


def test_the_session_ends_with_its_last_round_and_an_adjustment_is_none():
    game = plain(rounds=2).play(Round(scores=[1, 2, 3]), Adjust(amounts=[1, 0, 0]))
    assert not game.finished
    assert game.play(Round(scores=[1, 2, 3])).winners == [2]


def test_fewer_rounds_than_were_played_end_the_session_after_one_more():
    game = plain().play(*[Round(scores=[1, 2, 3])] * 2, Options(changes={"rounds": 1}))
    assert not game.finished
    assert game.play(Round(scores=[1, 2, 3])).finished
