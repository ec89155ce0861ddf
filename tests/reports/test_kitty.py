"""Settling into a kitty, from the result page to the statistics and the session file."""

import pytest

from scorekeeper.engine.balances import balances
from scorekeeper.engine.common import Join, Leave
from scorekeeper.engine.kitty import Kitty
from scorekeeper.games.doppelkopf.entries import ValuedGame
from scorekeeper.games.plain.entries import Round
from tests.support.files import file_of, plain, upload
from tests.support.phones import per_seat
from tests.support.seasons import facts, follow, lines, result, rows, store
from tests.support.tables import NAMES, table

KITTY = {"unit_value": "0,10", "kitty_pays": "below_zero", "kitty_fee": "2.5"}


@pytest.mark.parametrize(
    ("scores", "options", "kitty", "value", "cents"),
    [
        ([7, -3, -20], {}, ("below_zero", "2.50"), "0.1", [250, 280, 450]),
        ([7, -3, -20], {"lowest_wins": True}, ("below_zero", ""), "0.1", [70, 0, 0]),
        ([7, -3, 7], {}, ("behind_leader", ""), "0.1", [0, 100, 0]),
        ([7, 3, None], {"lowest_wins": True}, ("behind_leader", "1.00"), "0.1", [140, 100, 0]),
        ([-7, -3, None], {}, ("behind_leader", ""), "1", [400, 0, 0]),
        ([-1, -3, 0], {}, ("below_zero", ""), "0.005", [1, 2, 0]),
        ([10, 5], {"teams": 2}, ("behind_leader", "1.00"), "0.01", [100, 103, 100, 103]),
        ([7, -3, 0], {}, ("below_zero", "2.50"), "", [250, 250, 250]),
    ],
)
def test_what_each_pays(scores, options, kitty, value, cents):
    game = table("plain", *NAMES[: len(cents)], **options).play(Round(scores=scores))
    assert Kitty(*kitty).cents(game.state, value) == cents


def finished(phone):
    session = phone.start("plain", "Ana", "Ben")
    phone.record(session, "round", per_seat("scores", [7, -20]))
    phone.record(session, "finish")
    return session


def settle(phone, session, **fields):
    return phone.post(phone.get(f"{session}/result").form("#settling form"), fields)


def payments(phone, session):
    return [item.text for item in phone.get(f"{session}/result").html.select(".payments li")]


def test_the_result_lists_what_goes_in_and_a_correction_changes_the_statistics(phone):
    session = finished(phone)
    assert settle(phone, session, **KITTY).status == 303
    paid = ["Ana pays 2.50 into the kitty", "Ben pays 4.50 into the kitty"]
    assert payments(phone, session) == [*paid, "The kitty gets 7.00 in all"]
    assert paid[1] in phone.get(f"{session}/result").html.select_one("#result-text").text
    phone.confirm(phone.get(f"{session}/entries/0").form(), {"scores-1": -30})
    assert lines(phone, "/stats/kitty.csv") == ["player,sessions,paid", "Ben,1,5.50", "Ana,1,2.50"]
    settle(phone, session, kitty_pays="", kitty_fee="")
    assert payments(phone, session) == ["Ben pays Ana 3.70"]
    assert lines(phone, "/stats/kitty.csv") == ["player,sessions,paid"]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"kitty_fee": "2.505"}, "2 decimal places"),
        ({"kitty_fee": "-1"}, "0 to 10,000"),
        ({"kitty_fee": "2 €"}, "not an amount"),
        ({"kitty_pays": ""}, "A fee goes into the kitty"),
    ],
)
def test_a_bad_fee_is_refused_beside_its_box(phone, typed, cause):
    session = finished(phone)
    answer = settle(phone, session, **KITTY | typed)
    assert cause in answer.html.select_one("[open] #kitty_fee-error").text
    assert "unit_value" not in phone.stored(session)


def test_a_rematch_keeps_the_kitty_and_the_next_evening_is_offered_it(phone, new_phone):
    session = finished(phone)
    settle(phone, session, **KITTY)
    rematch = phone.post(phone.get(session).form("[data-action=rematch]")).location
    assert phone.stored(rematch)["kitty"] == {"pays": "below_zero", "fee": "2.50"}
    later = finished(phone)
    guest = new_phone().opening(phone.link(later, "score"))
    assert guest.get(f"{later}/result").form("#settling form").fields["kitty_fee"] == ""
    assert payments(phone, later) == []
    settle(phone, later)
    assert payments(phone, later)[-1] == "The kitty gets 7.00 in all"


@pytest.mark.both_databases
def test_the_statistics_show_who_paid_in_what_and_count_it_as_lost(phone):
    totals = {"Ana": 10, "Ben": -4, "Cy": None}
    store(
        phone,
        result("2024-01-01", totals, unit_value="0.5", kitty={"pays": "behind_leader"}),
        result("2025-01-01", totals, kitty={"pays": "below_zero", "fee": "2"}),
        result("2025-02-01", totals, unit_value="1"),
    )
    page = phone.get("/stats")
    assert rows(page, "kitty") == ["Ben 2 9.00", "Ana 2 2.00"]
    assert "It took 11.00 in all." in page.text
    assert "It took 4.00 in all." in phone.get("/stats?since=2025-01-01").text
    assert "Ben,3,0.00,23.00,-23.00" in lines(phone, "/stats/money.csv")
    assert facts(follow(phone, page, "Ben"))["Of that, into the kitty"] == "9.00"


@pytest.mark.parametrize(
    ("kitty", "cause"),
    [
        ("below_zero", "must be a JSON object"),
        ({"pays": "below_zero", "fees": "2"}, "must be a JSON object"),
        ({"fee": "2"}, "below_zero, behind_leader"),
        ({"pays": "below_zero", "fee": 2}, "must be text"),
    ],
)
def test_a_file_with_a_bad_kitty_is_refused(phone, kitty, cause):
    (alert,) = upload(phone, file_of(plain(kitty=kitty))).alerts
    assert cause in alert


def test_whoever_was_at_the_table_for_no_round_neither_pays_nor_is_paid():
    game = table("doppelkopf", *NAMES[:5], counting="losers", dealer=1).play(Leave(seat=0))
    game = game.play(ValuedGame(winners=[1, 2], value=3), Join(name="Zoe", start=-3))
    assert Kitty("below_zero", "2.00").cents(game.state, "1") == [0, 200, 200, 500, 500, 0]
    assert balances(game.state) == [0, 6, 6, -6, -6, 0]
    game = game.play(ValuedGame(winners=[1, 3], value=0))
    assert Kitty("below_zero", "2.00").cents(game.state, "1")[::5] == [0, 500]


def test_a_starting_total_is_not_playing():
    game = table("plain", "Ana", "Ben").play(Round(scores=[20, 6]), Join(name="Zoe", start=20))
    assert balances(game.state) == [14, -14, 0]
