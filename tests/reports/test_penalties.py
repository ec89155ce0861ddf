"""The league of a game in which playing makes a total worse."""

import pytest

from tests.support.evenings import FINISH, sheet_of, store
from tests.support.seasons import facts, follow, lines, rows

LEAVE, JOIN = {"kind": "leave", "seat": 2}, {"kind": "join", "name": "Cy"}
THREE = ["Ana", "Ben", "Cy"]


def scores(*each):
    return {"kind": "round", "scores": list(each)}


def lowest_wins(database, names, *entries, **options):
    store(database, sheet_of("plain", names, *entries, lowest_wins=True, **options))


def averages(phone, game="plain"):
    table = [line.split(",") for line in lines(phone, f"/stats/league.csv?game={game}")[1:]]
    return [f"{row[0]} {row[4]}".strip() for row in table]


@pytest.mark.both_databases
@pytest.mark.parametrize(
    ("names", "entries"),
    [
        (THREE, [scores(2, 3, 9), LEAVE, *[scores(2, 3, None)] * 9]),
        (THREE, [scores(2, 3, 9), *[scores(2, 3, None)] * 9]),
        (THREE[:2], [*[scores(2, 3)] * 9, JOIN, scores(2, 3, 9)]),
    ],
    ids=["goes home", "sits out", "comes late"],
)
def test_part_of_a_session_is_no_part_of_an_average(phone, database, names, entries):
    lowest_wins(database, names, *entries, FINISH)
    assert averages(phone) == ["Ana 20", "Ben 30", "Cy"]
    assert lines(phone, "/stats/season.csv?game=plain") == ["date,Ana,Ben", "2025-03-06,20,30"]
    page = phone.get("/stats?game=plain")
    assert rows(page, "lowest") == ["Ana 20", "Ben 30"]
    cy = facts(follow(phone, page, "Cy"))
    assert (cy["Points"], cy["Average points"]) == ("9", "–")
    lowest_wins(database, THREE, scores(20, 30, 25), FINISH)
    assert averages(phone) == ["Ana 20", "Cy 25", "Ben 30"]


@pytest.mark.parametrize(
    "rounds",
    [
        [(None, 5, 9), (1, None, 9), (1, 5, None), (None, 5, 9)],
        [(None, 5, 9), (None, 5, 9), (None, 5, 0), (2, None, 9)],
        [(None, 5, 9), (1, 5, 9), (None, 5, 0), (1, None, 9), (0, 0, 0)],
    ],
    ids=["the dealer sits out", "a dash for the winner", "sometimes a dash, sometimes 0"],
)
def test_blanks_that_belong_to_the_game_are_no_absence(phone, database, rounds):
    lowest_wins(database, THREE[:2], JOIN, *(scores(*each) for each in rounds), FINISH)
    assert averages(phone) == ["Ana 2", "Ben 15", "Cy 27"]


@pytest.mark.parametrize("away", [(0, 1), (4, 5), (8, 9), (0, 2, 4, 6, 8)])
def test_leaving_boxes_empty_is_being_away(phone, database, away):
    rounds = [scores(2, 3, None if number in away else 1) for number in range(10)]
    lowest_wins(database, THREE, *rounds, FINISH)
    assert averages(phone) == ["Ana 20", "Ben 30", "Cy"]


@pytest.mark.parametrize("after", range(1, 10))
def test_of_two_who_share_a_chair_only_one_who_missed_a_single_round_counts(phone, database, after):
    rounds = [scores(2, 3, 1, None)] * after + [scores(2, 3, None, 1)] * (10 - after)
    lowest_wins(database, [*THREE, "Dora"], *rounds, FINISH)
    nine_rounds = {1: ["Dora 9"], 9: ["Cy 9"]}.get(after, [])
    assert [row for row in averages(phone) if " " in row] == [*nine_rounds, "Ana 20", "Ben 30"]


def test_the_winners_dashes_stay_dashes_when_someone_joins(phone, database):
    before = scores(None, 5, 9), scores(None, 5, 9), scores(1, None, 9)
    after = scores(1, 5, None, 9), scores(1, 5, 9, None), scores(1, None, 9, 9)
    lowest_wins(database, THREE, *before, JOIN | {"name": "Dora"}, *after, FINISH)
    assert averages(phone) == ["Ana 4", "Ben 20", "Cy 45", "Dora"]


def test_the_winners_dashes_stay_dashes_when_someone_goes_home(phone, database):
    before = scores(None, 5, 9), scores(1, None, 9), scores(1, 5, None), scores(1, None, 9)
    lowest_wins(database, THREE, *before, LEAVE, *[scores(None, 5, None)] * 2, FINISH)
    assert averages(phone) == ["Ana 3", "Ben 20", "Cy"]


def test_where_only_the_loser_scores_a_long_run_of_blanks_is_no_absence(phone, database):
    later = [scores(None, 5, None), scores(None, None, 9)] * 3
    lowest_wins(database, THREE, scores(1, None, None), *later, FINISH)
    assert averages(phone) == ["Ana 1", "Ben 15", "Cy 27"]


def test_in_a_session_that_was_cut_short_a_latecomer_still_comes_last(phone, database):
    lowest_wins(database, THREE[:2], scores(18, 27), JOIN, scores(2, 3, 9), FINISH, target=100)
    assert averages(phone) == ["Ana", "Ben", "Cy"]
    evening = phone.get("/evening?game=plain&date=2025-03-06").html.select(".ranking .who")
    assert [" ".join(each.text.split()) for each in evening] == [
        "Ana 1 table · finished early",
        "Ben 1 table · finished early",
        "Cy 1 table · 1 win · played in part",
    ]


@pytest.mark.parametrize("end", [{"rounds": 2}, {"target": 50}])
def test_a_session_that_was_cut_short_is_no_part_of_an_average(phone, database, end):
    lowest_wins(database, THREE[:2], scores(10, 25), scores(10, 25), **end)
    lowest_wins(database, THREE[1:], scores(1, 0), FINISH, **end)
    assert averages(phone) == ["Ana 20", "Ben 50", "Cy"]


def test_with_only_minus_points_staying_away_gains_nothing(phone, database):
    def won_by(soloist):
        return {"kind": "game", "soloist": soloist, "contract": "null", "result": "won"}

    for third in ("Cy", "Dora", "Emil"):
        games = won_by(0), won_by(0), won_by(1), FINISH
        store(database, sheet_of("skat", ["Ana", "Ben", third], *games, scoring="beer"))
    assert averages(phone, "skat") == ["Ana -23", "Ben -46", "Cy -69", "Dora -69", "Emil -69"]
    store(database, sheet_of("skat", ["Ana", "Ben", "Fay"], won_by(0), FINISH))
    assert averages(phone, "skat")[::5] == ["Ana -23", "Fay"]
    page = phone.get("/stats?game=skat").text
    assert "the best average leads" in page
    assert "1 session was scored another way." in page


def test_averages_and_shares_round_halves_up(phone, database):
    for ana, ben in [(1, -2), *[(0, 1)] * 6, (9, -5)]:
        lowest_wins(database, THREE[:2], scores(ana, ben), FINISH)
    assert rows(phone.get("/stats?game=plain"), "league") == [
        "1. Ben 8 2 (25%) −1 −0.1 1.8",
        "2. Ana 8 6 (75%) 10 1.3 1.3",
    ]
    assert averages(phone) == ["Ben -0.13", "Ana 1.25"]
