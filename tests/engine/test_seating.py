"""Where a latecomer sits, coming back, and how long a list is."""

import pytest

from scorekeeper.engine.attendance import Attendance, attendance
from scorekeeper.engine.common import Back, Finish, Join, Leave, Options
from scorekeeper.games.plain.entries import Round
from scorekeeper.games.skat.entries import Passed
from tests.support.tables import NAMES, table


def test_who_sits_out_at_skat_follows_the_latecomers_places():
    game = table("skat", "Ana", "Ben", "Cy").play(
        Join(name="Dora", after=0), Join(name="Eli", after=1)
    )
    assert game.state.playing == [0, 3, 1, 4, 2]
    assert (game.state.sitting_out, game.state.in_turn) == ([0, 4], [3, 1, 2])
    assert game.play(Passed()).state.sitting_out == [3, 2]


def test_a_latecomer_sits_behind_someone_who_is_still_playing():
    game = table("plain", "Ana", "Ben", "Cy").play(Leave(seat=1))
    assert game.refusal(Join(name="Dora", after=1)).field == "after"
    assert game.play(Join(name="Dora", after=0), Back(seat=1)).state.playing == [0, 3, 1, 2]


@pytest.mark.parametrize(
    ("options", "missed", "total"),
    [
        ({"lowest_wins": True}, 1, 9),
        ({"lowest_wins": True}, 0, -8),
        ({}, 1, -8),
        ({"lowest_wins": True, "zero_sum": True}, 1, -8),
    ],
)
def test_a_break_raises_a_total_only_where_it_would_gain_something(options, missed, total):
    game = table("plain", "Ana", "Ben", "Cy", **options).play(
        Round(scores=[-8, 3, 5]), Leave(seat=0)
    )
    game = game.play(*[Round(scores=[None, -4, 4])] * missed, Back(seat=0))
    assert (game.totals[0], game.out, game.dealer) == (total, [], 1 + missed)


def test_one_round_away_is_a_session_played_in_part_and_none_is_not():
    game = table("plain", "Ana", "Ben", "Cy", lowest_wins=True).play(*[Round(scores=[1, 2, 3])] * 3)
    game = game.play(Leave(seat=1), Back(seat=1), Leave(seat=0), Round(scores=[None, 1, 1]))
    found = attendance(game.play(Back(seat=0), Round(scores=[1, 1, 1]), Finish()).sheet)
    assert found == [Attendance.PARTIAL, Attendance.WHOLE, Attendance.WHOLE]


def test_nobody_comes_back_to_a_full_table_or_into_blitz():
    full = table("skat", *NAMES[:5]).play(Leave(seat=0), Join(name="Zoe"))
    assert "The table is full" in str(full.refusal(Back(seat=0)))
    assert "Blitz" in str(table("blitz", *NAMES[:3]).play(Leave(seat=0)).refusal(Back(seat=0)))


def test_a_lists_length_is_set_by_those_who_started_and_the_shorter_limit_ends_it():
    game = table("skat", "Ana", "Ben", "Cy", rounds_each=2).play(Join(name="Dora"), *[Passed()] * 5)
    assert (game.finished, game.play(Passed()).finished) == (False, True)
    assert table("skat", *NAMES[:4], rounds_each=12, rounds=40).state.last_round == 40
    assert game.play(Options(changes={"rounds_each": 3})).state.last_round == 9
