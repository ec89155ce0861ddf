"""A tournament in a pocket and on its server."""

import json

import pytest

from tests.support.tournaments import Organiser

NAMES = ["Ana", "Ben", "Cy", "Di", "Ed", "Flo"]


def organiser_of(side):
    link = side.get("/tournaments").tree.css_first("main a[href^='/t/']")
    return Organiser(side, link.attrs["href"])


def alike(pocket, club):
    pocket.sync()
    ours, theirs = organiser_of(pocket), organiser_of(club)
    assert ours.ranking("points") == theirs.ranking("points")
    assert [*ours.tables().values()] == [*theirs.tables().values()]
    assert len(pocket.sheets()) == len(club.sheets())
    assert pocket.sync() == ["index"]
    assert pocket.says().endswith("Nothing is waiting.")
    return theirs.ranking("points")


def test_it_follows_each_draw_and_each_table(pocket, club, sides):
    organiser = Organiser.starting(sides[0], "gin", NAMES)
    organiser.draw()
    alike(pocket, club)
    organiser.do("redraw", by="lot")
    alike(pocket, club)
    organiser.enter_totals({"Cy": 100})
    assert alike(pocket, club)[0] == "1 Cy 100"
    organiser.play({"Ana": 120})
    assert alike(pocket, club)[:2] == ["1 Ana 120", "2 Cy 100"]
    assert len(club.sheets()) == 6


@pytest.mark.both_databases
def test_a_renamed_entrant_is_ranked_once(pocket, club, sides):
    organiser = Organiser.starting(pocket, "gin", NAMES)
    organiser.set_ticks("paid", Ana=True)
    organiser.play({"Ana": 100})
    pocket.sync()
    sides[0].rename("Ana", "Anna")
    organiser.play({"Ana": 120, "Anna": 120})
    pocket.sync()
    assert alike(pocket, club)[0] == "1 Anna 220"
    for side in (pocket, club):
        assert len(organiser_of(side).ranking()) == 6
        assert organiser_of(side).ticked("paid") == ["Anna"]


def test_a_table_goes_to_the_bin_and_comes_back(pocket, club, sides):
    organiser = Organiser.starting(side := sides[0], "gin", NAMES)
    (table,) = (path for path, names in organiser.play({"Ana": 100}).items() if "Ana" in names)
    pocket.sync()
    side.post(side.get(f"{table}/details").form("[data-action=bin]"))
    organiser.set_ticks("paid", Ana=True)
    assert alike(pocket, club)[0] != "1 Ana 100"
    side.post(side.get(table).form("[data-action=restore]"))
    assert alike(pocket, club)[0] == "1 Ana 100"


def test_a_large_one_comes_in_batches_and_a_tick_sends_no_table(pocket, club):
    organiser = Organiser.starting(club, "gin", 44)
    organiser.draw()
    assert pocket.sync() == ["index", "pull", "pull"]  # 5 tables, and the tournament with 17
    organiser_of(pocket).set_ticks("paid", **{"Player 001": True})
    pocket.sync()
    assert json.loads(json.loads(pocket.travelled[1][1])["file"])["sessions"] == []
    assert organiser.ticked("paid") == ["Player 001"]
    alike(pocket, club)


def test_a_table_scored_on_both_sides_keeps_its_place(pocket, club):
    organiser = Organiser.starting(club, "gin", NAMES[:2])
    organiser.draw()
    pocket.sync()
    organiser.enter_totals({"Ana": 100})
    organiser_of(pocket).enter_totals({"Ben": 110})
    pocket.sync()
    pocket.choose("keep-both")
    assert alike(pocket, club)[0] == "1 Ana 100"
    assert len(club.sheets()) == 2


def test_one_that_was_drawn_on_both_sides_rests_until_the_servers_is_taken(pocket, club):
    organiser = Organiser.starting(club, "gin", NAMES, title="Cup")
    pocket.sync()
    organiser.play({"Ana": 100})
    organiser_of(pocket).play({"Ben": 110})
    pocket.sync()
    pocket.sync()
    assert pocket.sync() == ["index"]
    assert pocket.says().endswith("Tournaments that were changed on both sides: 1.")
    assert len(pocket.sheets()) == len(club.sheets()) == 6
    assert organiser.ranking("points")[0] == "1 Ana 100"
    pocket.take_tournament()
    assert alike(pocket, club)[0] == "1 Ana 100"
    assert len(club.sheets()) == 6


def test_empty_tables_of_two_draws_stay_on_their_sides_until_one_is_taken(pocket, club):
    organiser = Organiser.starting(club, "gin", NAMES)
    pocket.sync()
    organiser.draw()
    organiser_of(pocket).draw()
    pocket.sync()
    pocket.sync()
    assert "your choice" not in pocket.says()
    assert len(pocket.sheets()) == len(club.sheets()) == 3
    pocket.take_tournament()
    alike(pocket, club)
    assert len(club.sheets()) == 3


def test_the_servers_redraw_is_taken_with_its_empty_tables(pocket, club):
    organiser = Organiser.starting(club, "gin", NAMES)
    organiser.play({"Ana": 100})
    organiser.draw()
    pocket.sync()
    organiser_of(pocket).enter_totals({"Ben": 110})
    organiser.do("redraw", by="lot")
    club.rename("Ana", "Anna")
    pocket.rename("Cy", "Cyril")
    pocket.sync()
    assert not any(each.get("binned") for each in club.everything()["sessions"])
    pocket.settle_gone("send")
    pocket.sync()
    pocket.take_tournament()
    pocket.sync()
    assert alike(pocket, club)[0] == "1 Anna 100"


def test_new_tables_take_the_place_of_those_deleted_for_good(pocket, club, sides):
    organiser = Organiser.starting(side := sides[0], "gin", NAMES)
    tables = organiser.play({"Ana": 100})
    pocket.sync()
    for table in tables:
        side.post(side.get(f"{table}/details").form("[data-action=bin]"))
    side.empty_bin()
    organiser.do("redraw", by="lot")
    organiser.enter_totals({"Ben": 120})
    pocket.sync()
    if side is club:
        pocket.settle_gone("bin")
    pocket.sync()
    assert alike(pocket, club)[0] == "1 Ben 120"


@pytest.mark.parametrize("series", [0, 1])
def test_a_restored_server_gets_it_back(pocket, club, back_up, series):
    restore = back_up()
    organiser = Organiser.starting(pocket, "gin", NAMES)
    if series:
        organiser.play({"Ana": 100})
        pocket.sync()
        restore = back_up()
        organiser.play({"Ben": 150})
    pocket.sync()
    pocket.sync()
    restore()
    pocket.sync()
    if series:
        pocket.settle_gone("send")
    assert alike(pocket, club)[0] == ("1 Ben 150" if series else "- Ana 0")


def test_an_entrant_who_is_renamed_while_the_other_side_draws_is_ranked_once(pocket, club, sides):
    organiser = Organiser.starting(sides[0], "gin", NAMES)
    organiser.play({"Ana": 101})
    pocket.sync()
    organiser_of(sides[1]).set_ticks("paid", Ben=True)
    sides[1].rename("Ana", "Anna")
    organiser.play({"Ana": 111})
    pocket.sync()
    pocket.sync()
    assert [organiser_of(side).ranking("points")[0] for side in sides] == ["1 Anna 212"] * 2
