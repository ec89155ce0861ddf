import pytest

from scorekeeper.engine.common import Adjust, Dealer, Finish, Join, Leave, Options, Result
from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.sheet import MAX_ENTRIES, Sheet
from scorekeeper.games.plain.entries import Round
from scorekeeper.games.pocha.entries import Bids
from tests.support.tables import NAMES, table


def plain(**options):
    return table("plain", "Ana", "Ben", "Cy", **options)


def mid_round():
    return table("pocha", "Ana", "Ben", "Cy").play(Bids(bids=[0, 0, 0], trump="cups"))


@pytest.mark.parametrize(
    "entry",
    [
        Finish(),
        Dealer(seat=1),
        Options(changes={"target": 5}),
        Adjust(amounts=[1, 0, 0]),
        Join(name="Dora"),
        Leave(seat=1),
        Round(scores=[1, 2, 3]),
    ],
    ids=lambda entry: entry.kind,
)
def test_nothing_follows_the_finish(entry):
    assert "has finished" in str(plain().play(Finish()).refusal(entry))


def test_the_middle_of_a_round_takes_only_an_adjustment_or_the_finish():
    game = mid_round()
    assert "middle of a round" in str(game.refusal(Dealer(seat=1)))
    assert "middle of a round" in str(game.refusal(Options(changes={"dealer_barred": False})))
    assert game.play(Adjust(amounts=[0, 5, 0]), Finish()).winners == [1]


@pytest.mark.parametrize("kind", [Dealer, Leave])
@pytest.mark.parametrize(("seat", "cause"), [(-1, "Nobody"), (3, "Nobody"), (2, "no longer")])
def test_only_someone_still_playing_can_deal_or_leave(kind, seat, cause):
    assert cause in str(plain().play(Leave(seat=2)).refusal(kind(seat=seat)))


def test_new_house_rules_end_nothing_until_the_next_round():
    game = plain().play(Round(scores=[50, 0, 0]), Options(changes={"target": 10}))
    assert not game.finished
    assert game.play(Round(scores=[0, 0, 0])).winners == [0]


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({}, "at least one"),
        ({"zero_sum": True}, "shapes the whole session"),
        ({"target": -1}, "from 0 to 1,000,000"),
        ({"jokers": 2}, "no house rule"),
    ],
)
def test_house_rules_that_cannot_change(changes, cause):
    assert cause in str(plain().refusal(Options(changes=changes)))


def test_an_adjustment_is_no_round_and_may_touch_a_leaver():
    game = plain(target=5).play(Leave(seat=2), Adjust(amounts=[9, 0, -1], note="n" * 200))
    assert (game.totals, game.dealer, game.state.rounds) == ([9, 0, -1], 0, 0)


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"amounts": [0, 0, 0]}, "other than 0"),
        ({"amounts": [1, -1, None]}, "for Cy"),
        ({"amounts": [1, -1]}, "table of 2"),
        ({"amounts": [1, 0, 0]}, "must add up to 0"),
        ({"amounts": [1, -1, 0], "note": "n" * 201}, "limit is 200"),
    ],
)
def test_adjustments_that_are_refused(keys, cause):
    assert cause in str(plain(zero_sum=True).refusal(Adjust(**keys)))


@pytest.mark.parametrize("sign", [1, -1])
def test_an_amount_may_be_a_million_and_no_more(sign):
    assert Join.read({"name": "Dora", "start": sign * 1_000_000}).start == sign * 1_000_000
    with pytest.raises(Refusal, match="1,000,000"):
        Join.read({"name": "Dora", "start": sign * 1_000_001})


def test_a_latecomer_takes_the_last_seat_and_moves_no_dealer():
    game = plain().play(Round(scores=[1, 2, 3]), Join(name=" Dora  D ", start=-4))
    assert (game.state.names[-1], game.totals, game.dealer) == ("Dora D", [1, 2, 3, -4], 1)
    assert "table of 3" in str(game.refusal(Round(scores=[1, 2, 3])))


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"name": "ANA"}, "at the table already"),
        ({"name": " cy"}, "went home"),
        ({"name": " "}, "Enter a name"),
        ({"name": "n" * 41}, "limit is 40"),
        ({"name": "Dora", "start": 1}, "starts on 0"),
    ],
)
def test_latecomers_who_are_refused(keys, cause):
    assert cause in str(plain(zero_sum=True).play(Leave(seat=2)).refusal(Join(**keys)))


@pytest.mark.parametrize(("game", "most"), [("plain", 12), ("seventeen-four", 8)])
def test_a_full_table_has_room_again_when_someone_leaves(game, most):
    full = table(game, *NAMES[:most])
    assert f"limit is {most}" in str(full.refusal(Join(name="Max")))
    assert len(full.play(Leave(seat=1), Join(name="Max")).totals) == most + 1


@pytest.mark.parametrize("entry", [Join(name="Dora"), Leave(seat=1)], ids=["join", "leave"])
def test_some_games_keep_their_players(entry):
    assert "In Pocha, nobody can" in str(table("pocha", "Ana", "Ben", "Cy").refusal(entry))


def test_a_leaver_hands_the_deal_on_and_two_must_stay():
    game = plain(dealer=2).play(Leave(seat=2))
    assert (game.dealer, game.out) == (0, [2])
    assert "Too few" in str(game.refusal(Leave(seat=0)))
    assert "takes no part" in str(game.refusal(Round(scores=[1, 1, 0])))


@pytest.mark.slow
def test_people_may_come_and_go_up_to_the_limit_of_entries():
    guests = range(3, 3 + MAX_ENTRIES // 2)
    entries = [entry for at in guests for entry in (Join(name=f"Guest {at}"), Leave(seat=at))]
    sheet = Sheet.replay(plain().sheet.setup, entries)
    assert (sheet.table.playing, sheet.standings.out) == ([0, 1, 2], tuple(guests))
    with pytest.raises(Refusal, match="at most 5,000"):
        sheet.play(Finish())


@pytest.mark.parametrize(
    ("players", "out", "dealer", "sitting_out"),
    [(3, (), 1, []), (4, (), 1, [1]), (5, (), 3, [3, 1]), (6, (4,), 3, [3, 1])],
)
def test_the_dealer_and_the_third_after_sit_out_of_a_game_for_three(
    players, out, dealer, sitting_out
):
    state = table("preference", "Ana", "Ben", "Cy").state
    state = state.but(names=NAMES[:players], out=frozenset(out), dealer=dealer)
    assert state.sitting_out == sitting_out
    assert sorted(state.active + sitting_out) == state.playing


def test_final_totals_end_the_session_and_name_its_winner():
    assert plain(lowest_wins=True).play(Result(totals=[3, 0, 7])).winners == [1]


@pytest.mark.parametrize(
    "before", [Round(scores=[0, 0, 0]), Adjust(amounts=[1, 0, 0]), Leave(seat=2)]
)
def test_final_totals_need_an_empty_sheet(before):
    assert "empty sheet" in str(plain().play(before).refusal(Result(totals=[1, 2, 3])))
