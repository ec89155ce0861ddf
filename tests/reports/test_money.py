"""The money of a season is the sum of what each session's result says."""

import re
from collections import Counter
from decimal import Decimal

import pytest
from sqlmodel import select, update

from benchmarks import club
from scorekeeper.games import all_games
from scorekeeper.sessions import details, refresh, save
from scorekeeper.sessions.verify import verify_all
from scorekeeper.storage.tables import SeatRow, SessionRow
from tests.support.history import move_to_bin
from tests.support.phones import per_seat
from tests.support.seasons import facts, follow, lines, records, result, rows, store


def set_value(phone, session, value):
    form = phone.get(f"{session}/result").form("#settling form")
    assert phone.post(form, {"unit_value": value}).status == 303


def balances(phone):
    return {row["player"]: row["balance"] for row in records(phone, "/stats/money.csv")}


def problems(database):
    return [problem for _id, problem in verify_all(database) if problem]


@pytest.fixture
def session(phone):
    session = phone.start("plain", "Ana", "Ben")
    phone.record(session, "round", per_seat("scores", [7, 2]))
    return session


@pytest.mark.both_databases
def test_wins_and_losses_add_up_over_sessions_with_a_value(phone):
    store(
        phone,
        result("2023-01-01", {"Ana": 10, "Ben": 0}, unit_value="0.1"),
        result("2024-01-01", {"Ana": 9, "Ben": 2}, lowest_wins=True, unit_value="0.5"),
        result("2024-01-02", {"Ana": 100, "Cy": 0}),
    )
    assert lines(phone, "/stats/money.csv") == [
        "player,sessions,won,lost,balance",
        "Ben,2,3.50,1.00,2.50",
        "Ana,2,1.00,3.50,-2.50",
    ]
    assert (
        lines(phone, "/stats/money.csv?until=2023-12-31&sep=semicolon")[2]
        == "Ben;1;0,00;1,00;-1,00"
    )
    page = phone.get("/stats")
    assert rows(page, "money") == ["Ben 2 +2.50 +3.50 / −1.00", "Ana 2 −2.50 +1.00 / −3.50"]
    assert facts(follow(phone, page, "Ana"))["Balance"] == "−2.50"


def test_it_is_the_sum_of_the_payments_on_every_games_result_page(phone, database, monkeypatch):
    monkeypatch.setattr(club, "UNIT_VALUES", ("0.0033",))
    club.fill(database, 2 * len(all_games()))
    with database.reading() as db:
        session_ids = db.exec(select(SessionRow.id)).all()
    paid = Counter()
    for session_id in session_ids:
        for payment in phone.get(f"/s/{session_id}/result").html.select(".payments li"):
            payer, payee, amount = re.fullmatch(r"(\w+) pays (\w+) ([\d.]+)", payment.text).groups()
            paid[payer] -= Decimal(amount)
            paid[payee] += Decimal(amount)
    assert len(paid) > 10
    assert Counter({name: Decimal(amount) for name, amount in balances(phone).items()}) == paid


@pytest.mark.both_databases
def test_it_follows_the_value_the_finish_and_the_bin(phone, database, session):
    set_value(phone, session, "1")
    assert balances(phone) == {}
    phone.record(session, "finish")
    assert balances(phone) == {"Ana": "5.00", "Ben": "-5.00"}
    set_value(phone, session, "")
    assert balances(phone) == {}
    set_value(phone, session, "0.02")
    assert balances(phone) == {"Ana": "0.10", "Ben": "-0.10"}
    assert problems(database) == []
    phone.undo(session)
    assert balances(phone) == {}
    phone.record(session, "finish")
    move_to_bin(phone, session)
    assert balances(phone) == {}


def test_a_session_without_a_round_is_paid_too(phone):
    entries = [{"kind": "adjust", "amounts": [3, 0], "note": "Bet"}, {"kind": "finish"}]
    store(phone, result("2024-01-01", {"Ana": 0, "Ben": 0}, entries=entries, unit_value="1"))
    assert rows(phone.get("/stats"), "money")[0] == "Ana 1 +3.00 +3.00 / 0.00"


@pytest.mark.both_databases
@pytest.mark.parametrize("path", ["/stats", "/stats?game=plain"])
def test_the_league_and_the_money_each_count_their_own_sessions(phone, path):
    bet = [{"kind": "adjust", "amounts": [30, 0], "note": "Bet"}, {"kind": "finish"}]
    store(
        phone,
        result("2024-01-01", {"Ana": 0, "Cy": 0}, entries=bet, unit_value="1"),
        result("2024-01-02", {"Ana": 2, "Ben": 5}),
    )
    page = phone.get(path)
    assert rows(page, "money") == ["Ana 1 +30.00 +30.00 / 0.00", "Cy 1 −30.00 0.00 / −30.00"]
    with_points = ["1. Ben 1 1 (100%) 5 5.0 1.0", "2. Ana 1 0 (0%) 2 2.0 2.0"]
    without = ["Ben 1 1 100% 1.0", "Ana 1 0 0% 2.0"]
    assert rows(page, "league") == (with_points if "game" in path else without)


def test_a_value_set_while_the_finish_is_being_saved_counts(phone, database, session, monkeypatch):
    results_of = save.results_of

    def after_another_phone(loaded):
        monkeypatch.setattr(save, "results_of", results_of)
        details.set_money(database, loaded.id, {"unit_value": "2"})
        return results_of(loaded)

    monkeypatch.setattr(save, "results_of", after_another_phone)
    phone.record(session, "finish")
    assert balances(phone) == {"Ana": "10.00", "Ben": "-10.00"}


def test_money_that_the_last_release_did_not_store_is_filled_in(phone, database, session):
    phone.record(session, "finish")
    set_value(phone, session, "1")
    with database.writing() as db:
        db.exec(update(SeatRow).values(cents=None))
        db.exec(update(SessionRow).values(results_version=2))
    assert problems(database) == ["is off: cents stored as [None, None], replayed as [500, -500]"]
    refresh.refresh_results(database)
    assert balances(phone) == {"Ana": "5.00", "Ben": "-5.00"}


def test_a_sum_beyond_64_bits_does_not_overflow(phone, database):
    store(phone, *(result(f"2024-01-0{day}", {"Ana": 1, "Ben": 0}, unit_value="1") for day in "12"))
    with database.writing() as db:
        db.exec(update(SeatRow).values(cents=SeatRow.cents / 100 * 5 * 10**18))
    assert balances(phone)["Ana"] == "100000000000000000.00"
