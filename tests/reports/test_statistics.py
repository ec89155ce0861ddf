import datetime as dt
from collections import Counter

import pytest
from sqlmodel import select

from benchmarks import club
from scorekeeper.games import all_games
from scorekeeper.reports.statistics import Streaks, rates_by_feat
from scorekeeper.sessions.verify import verify_all
from scorekeeper.storage import feats, groups
from scorekeeper.storage.statistics import Rate
from scorekeeper.storage.tables import SessionRow
from tests.support.phones import per_seat
from tests.support.seasons import facts, rows


def play(phone, options=None, **totals):
    session = phone.start("plain", *totals, **(options or {}))
    phone.record(session, "round", per_seat("scores", totals.values()))
    phone.record(session, "finish")
    return session


def change(database, session, **columns):
    with database.writing() as db:
        db.get_one(SessionRow, session.removeprefix("/s/")).sqlmodel_update(columns)


def path_of(phone, name, query=""):
    links = phone.get(f"/stats{query}").html.select("#league tbody a")
    return next(link["href"] for link in links if link.text == name)


@pytest.fixture
def evening(phone):
    """Ana ranks 1, 1, 3, 1; Ben 2, 1, 2, 2; Cy 3, 3, 1."""
    return [
        play(phone, Ana=9, Ben=5, Cy=-1),
        play(phone, Ana=4, Ben=4, Cy=-3),
        play(phone, Cy=-2, Ben=-6, Ana=-7),
        play(phone, ana=2, Ben=1),
    ]


@pytest.mark.both_databases
def test_the_league_counts_a_shared_win_for_all_who_tied(phone, evening):
    page = phone.get("/stats?game=plain")
    assert rows(page, "league") == [
        "1. Ana 4 3 (75%) 8 2.0 1.5",
        "2. Ben 4 1 (25%) 4 1.0 1.8",
        "3. Cy 3 1 (33%) −6 −2.0 2.3",
    ]
    assert rows(page, "highest") == ["Ana 9", "Ben 5", "Cy −1"]


@pytest.mark.both_databases
def test_a_player_has_streaks_and_a_head_to_head(phone, evening):
    page = phone.get(path_of(phone, "Ana"))
    assert facts(page) == {
        "Played": "4",
        "Won": "3",
        "Share won": "75%",
        "Average rank": "1.5",
        "Winning streak": "1",
        "Longest streak": "2",
    }
    assert rows(page, "games") == ["Plain sheet 4 3 75% 1.5"]
    assert rows(page, "rivals") == ["Ben 2 1 1", "Cy 2 0 1"]


@pytest.mark.both_databases
def test_streaks_follow_the_date_before_the_starting_time(phone, database, evening):
    change(database, evening[2], date=dt.date(2001, 1, 1))
    assert facts(phone.get(path_of(phone, "Ana")))["Winning streak"] == "3"


@pytest.mark.parametrize(
    ("wins", "streaks"), [([], (0, 0)), ([0], (0, 0)), ([1, 1, 0], (0, 2)), ([0, 1, 1], (2, 2))]
)
def test_streaks(wins, streaks):
    assert Streaks.of(wins) == streaks


@pytest.mark.both_databases
def test_unfinished_binned_and_other_groups_sessions_are_left_out(phone, database, evening):
    with database.writing() as db:
        others = groups.add(db, "Others")
    phone.undo(evening[0])
    change(database, evening[1], binned=True)
    change(database, evening[2], group_id=others.id)
    page = phone.get("/stats")
    assert rows(page, "league") == ["Ana 1 1 100% 1.0", "Ben 1 0 0% 2.0"]
    assert "Unfinished sessions and those in the bin are left out." in page.text
    assert rows(phone.get(path_of(phone, "Ana")), "rivals") == ["Ben 1 0 0"]


@pytest.mark.both_databases
def test_where_the_lowest_wins_the_best_is_the_lowest_of_a_whole_session(phone):
    play(phone, Ana=50, Ben=60)
    play(phone, {"lowest_wins": "y"}, Ana=70, Ben=8)
    session = phone.start("plain", "Ana", "Ben", "Cy", lowest_wins="y")
    phone.record(session, "leave", {"seat": 0})
    phone.record(session, "round", per_seat("scores", [None, 20, 0]))
    phone.record(session, "join", {"name": "Dora", "start": 1})
    phone.record(session, "finish")
    page = phone.get("/stats?game=plain")
    assert rows(page, "highest") == ["Ben 60", "Ana 50"]
    assert rows(page, "lowest") == ["Cy 0", "Ben 8", "Ana 70"]


@pytest.mark.both_databases
def test_partners_win_together_and_finish_level(phone):
    play(phone, Ana=0, Cy=1)
    session = phone.start("coech", "Ana", "Ben", "Cy", "Dora")
    phone.record(session, "round", {"team": 0, "points": "15"})
    phone.record(session, "finish")
    page = phone.get(path_of(phone, "Ana", "?game=coech"))
    assert sorted(rows(page, "rivals")) == ["Ben 1 0 0", "Cy 0 1 0", "Dora 1 0 0"]
    assert (facts(page)["Played"], facts(page)["Won"]) == ("1", "1")


@pytest.mark.both_databases
def test_a_games_own_rate_adds_up_over_sessions_and_seats(phone):
    for names, knocks in [("Ana Ben Cy", [(0, 1), (0, 0)]), ("Ben Ana Cy", [(1, 2), (0, 2)])]:
        session = phone.start("blitz", *names.split())
        for knocker, lowest in knocks:
            phone.record(session, "showdown", {"knocker": knocker, "lowest": [lowest]})
        phone.record(session, "finish")
    assert rows(phone.get("/stats?game=blitz"), "rates-1") == ["Ben 100% 1 of 1", "Ana 67% 2 of 3"]
    assert rows(phone.get(path_of(phone, "Ana")), "rates-blitz") == ["Knocks that held 67% 2 of 3"]


@pytest.mark.both_databases
def test_there_is_a_page_before_any_session_is_finished(phone):
    phone.start("plain", "Ana", "Ben")
    for path in ("/stats", "/stats?game=gin", "/stats/players/1"):
        assert "No finished sessions yet." in phone.get(path).text


@pytest.mark.both_databases
def test_only_the_groups_own_players_have_a_page(phone, new_phone, database):
    guest = new_phone().opening(phone.link(play(phone, Ana=1, Ben=0), "score"))
    ana = path_of(phone, "Ana")
    with database.writing() as db:
        link = f"/join/{groups.add(db, 'Others').key}"
    assert [guest.get(path).status for path in ("/stats", ana)] == [403, 403]
    assert new_phone().opening(link).get(ana).status == 404
    assert phone.get(f"/stats/players/{10**30}").status == 404


@pytest.mark.both_databases
def test_more_sessions_take_no_more_queries(phone, database, queries_of):
    play(phone, Ana=1, Ben=0)
    files = [f"/stats/{table}.csv" for table in ("league", "money", "season")]
    pages = "/stats", path_of(phone, "Ana"), "/export/results.csv", *files
    paths = [page + query for page in pages for query in ("", "?game=plain&since=2000-01-01")]
    few = [len(queries_of(phone.get, path)) for path in paths]
    club.fill(database, 24)
    assert [len(queries_of(phone.get, path)) for path in paths] == few


def test_the_benchmarks_club_is_sound(phone, database, monkeypatch):
    monkeypatch.setattr(club, "SHEETS_A_GAME", 1)
    club.fill(database, 2 * len(all_games()))
    assert [error for _id, error in verify_all(database)] == [None] * 2 * len(all_games())
    with database.reading() as db:
        played = Counter(
            row.game for row in db.exec(select(SessionRow)) if row.finished and row.rounds
        )
    assert played == dict.fromkeys(all_games(), 2)


def test_the_one_game_club_ends_with_a_busy_evening_of_rematches(phone, database, monkeypatch):
    monkeypatch.setattr(club, "SHEETS_A_GAME", 1)
    monkeypatch.setattr(club, "BUSY_PERCENT", 67)
    club.fill(database, 15, "gin")
    assert len(phone.get(phone.get("/evening").location).html.select("#tables li")) == 10
    last = phone.get("/history?game=gin").html.select_one(".session-card")["href"]
    assert phone.get(last).html.select_one("#series small").text == "10 sessions"


def test_every_feat_survives_being_stored_as_text():
    for game in all_games().values():
        counts = [feats.FeatCount(0, key, 12, 3) for key in game.feats]
        twice = " ".join(2 * list(feats.as_texts(counts).values()))
        assert feats.added_up(twice) == dict.fromkeys(game.feats, (24, 6))


def test_equal_rates_are_in_the_order_of_the_players_ids():
    rates = {3: Rate(1, 2), 2: Rate(2, 4), 1: Rate(1, 2), 4: Rate(1, 1)}
    (tried,) = rates_by_feat("skat", {id_: {"soloist": own} for id_, own in rates.items()}).values()
    assert [player_id for player_id, _rate in tried] == [4, 2, 1, 3]
