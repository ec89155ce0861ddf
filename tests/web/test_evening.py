import datetime as dt
from random import Random

import pytest

from scorekeeper.engine.common import Finish
from scorekeeper.games import all_games
from scorekeeper.storage import groups
from scorekeeper.web.views import evening
from tests.support.evenings import DAY, FINISH, one_round, sheet_of, store
from tests.support.history import edit_details, move_to_bin
from tests.support.phones import per_seat
from tests.support.random_play import random_sheet

PAGE = f"/evening?game=plain&date={DAY}"
NEXT_DAY = DAY + dt.timedelta(days=1)


def words(element):
    return " ".join(element.get_text().split()) if element else None


def ranking(page):
    parts = (".rank [aria-hidden]", "bdi", "b")
    rows = page.html.select(".ranking li")
    return [" ".join(filter(None, (words(row.select_one(p)) for p in parts))) for row in rows]


def follow(phone, page, selector):
    return phone.get(page.html.select_one(selector)["href"])


@pytest.mark.both_databases
def test_a_days_tables_are_ranked_together_finished_or_not(phone, database):
    done = store(database, one_round({"Ana": 10, "Ben": 30}, FINISH))
    going = store(database, one_round({"Ana": 25, "Cy": 30, "Dora": -5}), title="By the stove")
    fresh = store(database, sheet_of("plain", ["Emil", "Dora"]))
    page = phone.get(PAGE)
    assert ranking(page) == ["1 Ana 35", "2 Ben 30", "2 Cy 30", "4 Dora −5", "Emil"]
    details = [words(small) for small in page.html.select(".ranking small")]
    assert details == ["2 tables", "1 table · 1 win", "1 table", "1 table", "No round yet"]
    assert [
        (a["href"], words(a.select_one(".section-head"))) for a in page.html.select("#tables a")
    ] == [
        (going, "By the stove 1 round played"),
        (fresh, "Table 3 0 rounds played"),
        (done, "Table 1 Finished after 1 round"),
    ]


def test_other_days_games_variants_and_groups_and_the_bin_are_left_out(phone, database):
    with database.writing() as db:
        club = groups.add(db, "Club").id
    store(database, one_round({"Ana": 2, "Ben": 1}))
    other = one_round({"Ana": 100, "Cy": 200})
    store(database, other, NEXT_DAY)
    store(database, other, variant="Canasta")
    store(database, other, group_id=club)
    store(database, other, binned=True)
    store(database, sheet_of("gin", ["Ana", "Cy"]))
    assert ranking(phone.get(PAGE)) == ["1 Ana 2", "2 Ben 1"]
    canasta = phone.get(f"{PAGE}&variant=CANASTA")
    assert ranking(canasta) == ["1 Cy 200", "2 Ana 100"]
    assert words(canasta.html.h1) == "Canasta · Mar 6, 2025"


def test_where_the_lowest_wins_a_second_table_is_no_handicap(phone, database):
    store(database, one_round({"Ana": 10, "Ben": 15}, FINISH, lowest_wins=True))
    assert ranking(phone.get(PAGE)) == ["1 Ana 10", "2 Ben 15"]
    store(database, one_round({"Ana": 11, "Cy": 40}, FINISH, lowest_wins=True))
    page = phone.get(PAGE)
    assert ranking(page) == ["1 Ana 10.5", "2 Ben 15.0", "3 Cy 40.0"]
    assert words(page.html.select_one(".ranking small")) == "2 tables · 21 in all"


def test_where_the_lowest_wins_playing_less_is_no_way_to_win(phone, database):
    leave, join = {"kind": "leave", "seat": 0}, {"kind": "join", "name": "Fay"}
    last = {"kind": "round", "scores": [10, 10, 2]}
    store(database, one_round({"Ana": 1, "Ben": 5, "Cy": 9}, leave, FINISH, lowest_wins=True))
    store(database, one_round({"Dora": 10, "Emil": 20}, join, last, FINISH, lowest_wins=True))
    page = phone.get(PAGE)
    assert ranking(page) == ["1 Ben 5", "2 Cy 9", "3 Dora 20", "4 Emil 30", "5 Fay 2", "6 Ana 1"]
    assert [words(small) for small in page.html.select(".ranking small")][-2:] == [
        "1 table · 1 win · played in part",
        "1 table · left",
    ]
    store(database, one_round({"Fay": 7, "Gus": 40}, FINISH, lowest_wins=True))
    assert ranking(phone.get(PAGE))[:3] == ["1 Ben 5", "2 Fay 7", "3 Cy 9"]


def test_where_the_lowest_wins_a_table_counts_once_it_has_finished(phone, database):
    store(database, one_round({"Ana": 20, "Ben": 50}, FINISH, lowest_wins=True))
    begun = store(database, one_round({"Ben": 0, "Cy": 3}, lowest_wins=True))
    page = phone.get(PAGE)
    assert ranking(page) == ["1 Ana 20", "2 Ben 50", "Cy"]
    assert words(page.html.select(".ranking small")[-1]) == "Their table is still playing"
    phone.record(begun, "finish")
    assert ranking(phone.get(PAGE)) == ["1 Cy 3.0", "2 Ana 20.0", "3 Ben 25.0"]


def test_minus_points_are_ranked_like_any_other_penalties(phone, database):
    def table(names, *entries):
        null = {"kind": "game", "soloist": 0, "contract": "null", "result": "won"}
        store(database, sheet_of("skat", names, null, *entries, scoring="beer"))

    table(["Ana", "Ben", "Cy"], FINISH)
    table(["Dora", "Ben", "Emil"], FINISH)
    table(["Fay", "Gus", "Cy"])
    assert ranking(phone.get(f"/evening?game=skat&date={DAY}")) == [
        *("1 Ana 0.0", "1 Dora 0.0", "3 Ben −23.0", "3 Cy −23.0", "3 Emil −23.0", "Fay", "Gus")
    ]


@pytest.mark.parametrize("lowest_wins", [True, False])
def test_sitting_out_every_round_so_far_is_no_total_of_0(phone, database, lowest_wins):
    scores = {"Ana": -1, "Ben": -1, "Cy": None}
    store(database, one_round(scores, FINISH, lowest_wins=lowest_wins))
    assert ranking(phone.get(PAGE)) == ["1 Ana −1", "1 Ben −1", "Cy"]


def test_totals_that_count_in_opposite_directions_are_not_added_up(phone, database):
    store(database, one_round({"Ana": 1, "Ben": 2}))
    store(database, one_round({"Ana": 10, "Ben": 20}, FINISH, lowest_wins=True))
    assert ranking(phone.get(PAGE)) == ["1 Ben 2", "2 Ana 1", "1 Ana 10", "2 Ben 20"]


def test_a_game_for_lives_is_ranked_by_wins_and_then_by_lives(phone, database):
    ben_loses = {"kind": "showdown", "lowest": [1]}
    store(database, sheet_of("blitz", ["Ana", "Ben"], ben_loses, ben_loses, lives=1))
    store(database, sheet_of("blitz", ["Cy", "Dora"], ben_loses, ben_loses, FINISH, lives=3))
    store(database, sheet_of("blitz", ["Emil", "Fay"], ben_loses, lives=9))
    page = phone.get(f"/evening?game=blitz&date={DAY}")
    assert ranking(page) == ["1 Cy 1", "2 Ana 1", "3 Dora 0", "4 Ben 0", "Emil", "Fay"]
    lives = [words(small).partition("· ")[2] for small in page.html.select(".ranking small")]
    assert lives[:4] == ["3 lives", "1 life", "1 life", "0 lives"]


def test_in_every_game_each_player_has_their_tables_total_partners_too(phone, database):
    for key, game in all_games().items():
        for seed in range(4):
            sheet, day = random_sheet(game, Random(seed), 6), DAY + dt.timedelta(days=seed)
            if sheet.table.counts_penalties and not sheet.table.finished:
                sheet = sheet.play(Finish())
            store(database, sheet, day)
            page, table = phone.get(f"/evening?game={key}&date={day}"), sheet.table
            assert ("The lowest total wins" in page.text) == table.lowest_wins
            shown = {words(row.bdi): words(row.b) for row in page.html.select(".ranking li")}
            assert shown.keys() == set(table.names)
            for seat in set(table.seats) - table.never_played:
                if game.has_points and table.rounds:
                    total = shown[table.names[seat]].replace(",", "").replace("−", "-")
                    assert float(total) == table.totals[seat], (key, seed)


@pytest.mark.both_databases
def test_a_poll_answers_204_until_something_on_the_page_changes(phone, database):
    session = store(database, one_round({"Ana": 1, "Ben": 2}))
    poll = phone.get(PAGE).html.select_one("#board")["data-poll"]
    store(database, sheet_of("gin", ["Ana", "Ben"]))
    changes = (
        lambda: phone.record(session, "round", per_seat("scores", [5, 0])),
        lambda: phone.post(phone.get(f"{session}/players").form(), {"name": "Zoe"}),
        lambda: edit_details(phone, session, title="Final"),
        lambda: store(database, one_round({"Cy": 3, "Ben": 2})),
        lambda: store(database, one_round({"Cy": 3, "Ben": 2}), NEXT_DAY),
        lambda: move_to_bin(phone, session),
    )
    for change in changes:
        assert phone.get(poll).status == 204
        change()
        answer = phone.get(poll)
        assert answer.html.select_one("#board") == phone.get(PAGE).html.select_one("#board")
        poll = answer.html.select_one("#board")["data-poll"]
    assert ranking(answer) == ["1 Cy 3", "2 Ben 2"]


def test_an_evening_that_runs_past_midnight_can_be_counted_as_one(phone, database):
    store(database, one_round({"Ana": 9, "Ben": 0}), DAY - dt.timedelta(days=7))
    store(database, one_round({"Ana": 1, "Ben": 2}))
    store(database, one_round({"Ana": 30, "Ben": 20}), NEXT_DAY)
    page = phone.get(PAGE)
    assert ranking(follow(phone, page, "[rel=prev]")) == ["1 Ana 9", "2 Ben 0"]
    assert not page.html.select("[data-add=before]")
    later = follow(phone, page, "[rel=next]")
    assert ranking(later) == ["1 Ana 30", "2 Ben 20"]
    for both in (
        follow(phone, page, "[data-add=after]"),
        follow(phone, later, "[data-add=before]"),
    ):
        assert ranking(both) == ["1 Ana 31", "2 Ben 22"]


def test_an_address_without_a_day_leads_to_the_latest_and_stays_there(phone, database):
    assert "No session fits" in phone.get("/evening").text
    store(database, one_round({"Ana": 1, "Ben": 2}))
    store(database, sheet_of("gin", ["Ana", "Ben"]), NEXT_DAY, variant="Oklahoma")
    assert phone.get("/evening?game=plain").location == f"{PAGE}&group=1"
    latest = f"/evening?game=gin&variant=Oklahoma&date={NEXT_DAY}&group=1"
    assert phone.get("/evening").location == latest
    assert "No table has been started" in phone.get("/evening?game=gin&date=1900-01-01").text


def test_it_is_linked_from_home_the_history_and_a_members_menu(phone, new_phone):
    session = phone.start("plain", "Ana", "Ben")
    phone.start("gin", "Ana", "Ben")
    assert not any(phone.get(path).html.select("[data-evening]") for path in ("/", "/history"))
    phone.start("plain", "Cy", "Dora")
    for path in ("/", "/history", session):
        (link,) = phone.get(path).html.select("[data-evening]")
        assert ranking(phone.get(link["href"])) == ["Ana", "Ben", "Cy", "Dora"]
    assert not phone.get("/history?game=gin").html.select("[data-evening]")
    guest = new_phone().opening(phone.link(session, "score"))
    assert not any(guest.get(path).html.select("[data-evening]") for path in ("/", session))


@pytest.mark.both_databases
def test_junk_in_the_address_is_refused_with_a_reason(phone):
    for name in ("game", "variant", "date", "overnight"):
        for junk in ("%00", "9" * 5000, "%ff%0a", "<b>", "0001-01-01", "9999-12-31"):
            for path in ("/evening", "/evening/live"):
                answer = phone.get(f"{path}?{name}={junk}&game=plain&date={DAY}&v={junk}")
                assert (answer.status, len(answer.alerts)) == (422, 1), (name, junk)


def test_more_tables_take_no_more_queries_and_all_count(phone, database, queries_of, monkeypatch):
    monkeypatch.setattr(evening, "TABLES_LISTED", 5)
    counts = []
    for tables in (1, 9):
        for number in range(tables):
            store(database, one_round({"Ana": 10, f"Guest {number}": 1}))
        counts.append(len(queries_of(phone.get, PAGE)))
    page = phone.get(PAGE)
    assert counts[0] == counts[1]
    assert (ranking(page)[0], len(page.html.select("#tables li"))) == ("1 Ana 100", 5)
    assert "10 sessions" in follow(phone, page, "#tables .row-link").text


def test_without_javascript_a_link_reloads_the_same_evening(phone, database):
    page = phone.get(f"{PAGE}&overnight=y")
    store(database, one_round({"Ana": 1, "Ben": 2}), NEXT_DAY)
    again = phone.get("/evening" + page.html.select_one("noscript a")["href"])
    assert (ranking(page), ranking(again)) == ([], ["1 Ben 2", "2 Ana 1"])
