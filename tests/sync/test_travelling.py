"""What goes from a pocket to its group and back by itself."""

import json

import pytest

from pocket.bridge.sync.requests import BATCH
from scorekeeper.settings import Settings
from tests.support.apps import first_groups_link
from tests.support.files import file_of, plain, upload
from tests.support.releases import install, kept_of
from tests.support.sync import SERVER, Side

pytestmark = pytest.mark.usefixtures("club")


def many(count):
    return file_of(*(plain(id=f"old-{number}", title=f"{number:03}") for number in range(count)))


def comparable(side):
    """But for when each was stored."""
    found = side.everything()
    return found | {"sessions": [each | {"saved_at": None} for each in found["sessions"]]}


@pytest.mark.both_databases
def test_an_evening_in_a_cellar_reaches_the_league_and_a_new_phone(pocket, club, new_pocket):
    pocket.begin("Cellar", 5, 7)
    pocket.record(pocket.path_of("Cellar"), "finish")
    assert pocket.says() == "Not synced yet. Sessions to send: 1. Syncing…"
    assert pocket.sync() == ["index", "push"]
    assert "Ana,1,1," in club.get("/stats/league.csv").text
    assert pocket.says().startswith("Friends Last synced:")
    assert pocket.says().endswith("Nothing is waiting.")
    other = new_pocket()
    assert other.sync() == ["index", "pull"]
    assert comparable(other) == comparable(pocket) == comparable(club)


def test_the_export_reminder_gives_way_once_there_is_a_copy(pocket):
    pocket.begin("Friday", 1)
    assert pocket.get("/").tree.css("#export-reminder")
    pocket.sync()
    assert not pocket.get("/").tree.css("#export-reminder")
    pocket.post(pocket.get("/sync").form("[data-action=stop]"))
    assert pocket.get("/").tree.css("#export-reminder")
    assert pocket.sync() == []


@pytest.mark.usefixtures("friday")
@pytest.mark.both_databases
def test_rounds_corrections_and_undo_go_both_ways(pocket, club):
    club.correct("Friday", 0, 10)
    assert pocket.sync() == ["index", "pull"]
    pocket.correct("Friday", 1, 20)
    pocket.play("Friday", 30, 40)
    pocket.undo(pocket.path_of("Friday"))
    assert pocket.sync() == ["index", "push"]
    assert club.sheets() == pocket.sheets() == [("Friday", [10, 20, 30])]
    assert not club.get("/data").tree.css("[data-action=undo-import]")


def test_only_what_has_changed_travels(pocket, club):
    upload(club, many(150))
    assert pocket.sync().count("pull") == 150 / BATCH
    assert pocket.sync() == ["index"]
    assert json.loads(pocket.travelled[0][2])["index"] == {}
    club.play("149", 8)
    pocket.play("148", 9)
    assert pocket.sync() == ["index", "push", "pull"]
    (_, _, listed), (_, pushed, _), (_, _, pulled) = pocket.travelled
    assert len(json.loads(listed)["index"]) < 10
    assert [each["id"] for each in json.loads(pulled)["sessions"]] == ["old-149"]
    assert [each["id"] for each in json.loads(json.loads(pushed)["file"])["sessions"]] == [
        "old-148"
    ]


@pytest.mark.parametrize("cut_at", range(10))
def test_a_cut_at_any_moment_doubles_nothing(pocket, club, friday, cut_at):
    club.begin("Club", 4)
    pocket.sync()
    upload(pocket, many(BATCH + 1))
    upload(club, file_of(*(plain(id=f"new-{n}", title=f"n{n}") for n in range(BATCH + 1))))
    pocket.play("Friday", 3, 4)
    club.play("Club", 5)
    pocket.sync(cut_at=cut_at)
    assert "can’t be reached just now" in pocket.says()
    pocket.play("Friday", 5)
    pocket.sync()
    assert comparable(pocket) == comparable(club)
    assert len(club.sheets()) == 2 * BATCH + 4
    assert {"Friday": [1, 2, 3, 4, 5], "Club": [4, 5]}.items() <= dict(club.sheets()).items()
    assert pocket.says().endswith("Nothing is waiting.")


@pytest.mark.usefixtures("friday")
def test_a_round_entered_while_its_session_is_on_the_way_follows(pocket, club):
    scores = iter([4])
    pocket.play("Friday", 3)
    pocket.sync(before=lambda sent: sent["action"] == "push" and pocket.play("Friday", *scores))
    assert club.sheets() == [("Friday", [1, 2, 3, 4])]


@pytest.mark.usefixtures("friday")
@pytest.mark.both_databases
def test_details_and_money_from_both_sides_are_combined(pocket, club):
    pocket.record(path := pocket.path_of("Friday"), "finish")
    pocket.sync()
    form = pocket.get(f"{path}/result").form("form.unprinted")
    assert pocket.post(form, {"unit_value": "0.50"}).status == 303
    pocket.describe("Friday", note="Two\r\nlines")
    club.describe("Friday", title="Cup", date="2026-03-06")
    pocket.sync()
    assert comparable(pocket) == comparable(club)
    (stored,) = club.everything()["sessions"]
    wanted = {"title": "Cup", "date": "2026-03-06", "note": "Two\nlines", "unit_value": "0.5"}
    assert wanted.items() <= stored.items()
    assert "1.50" in club.get("/stats").text
    assert pocket.sync() == ["index"]


@pytest.mark.usefixtures("friday")
def test_a_session_goes_to_the_bin_and_comes_back_on_both_sides(pocket, club, sides):
    side = sides[0]
    side.play("Friday", 3)
    side.bin("Friday")
    pocket.sync()
    assert pocket.sheets() == club.sheets() == []
    side.restore("Friday")
    side.play("Friday", 4)
    pocket.sync()
    assert pocket.sheets() == club.sheets() == [("Friday", [1, 2, 3, 4])]


@pytest.mark.usefixtures("friday")
def test_an_emptied_bin_is_not_filled_again(pocket, club, sides):
    side = sides[0]
    side.bin("Friday")
    pocket.sync()
    side.empty_bin()
    assert pocket.sync() == ["index"]
    assert side.everything()["sessions"] == []
    assert pocket.says().endswith("Nothing is waiting.")


@pytest.mark.usefixtures("friday")
@pytest.mark.parametrize(("played", "left"), [((), []), ((3,), [("Friday", [1, 2, 3])])])
def test_one_deleted_for_good_offline_is_binned_unless_played_on(pocket, club, played, left):
    pocket.bin("Friday")
    pocket.empty_bin()
    club.play("Friday", *played)
    pocket.sync()
    pocket.sync()
    assert club.sheets() == pocket.sheets() == left
    assert len(club.everything()["sessions"]) == 1


@pytest.mark.usefixtures("friday")
def test_the_same_round_on_both_sides_is_no_conflict_later(pocket, club):
    pocket.play("Friday", 3)
    club.play("Friday", 3)
    pocket.sync()
    club.undo(club.path_of("Friday"))
    pocket.sync()
    assert pocket.sheets() == club.sheets() == [("Friday", [1, 2])]


@pytest.mark.usefixtures("friday")
def test_a_session_that_both_have_binned_rests(pocket, club):
    pocket.join("Friday", "Cy")
    pocket.bin("Friday")
    club.bin("Friday")
    pocket.sync()
    assert pocket.sync() == ["index"]
    assert pocket.only("entries") == club.only("entries")


@pytest.mark.usefixtures("friday")
def test_a_session_that_is_moved_to_an_own_game_counts_there_on_both_sides(pocket, club, sides):
    form = sides[0].get(f"{sides[0].path_of('Friday')}/details").form("[data-action=move]")
    assert sides[0].post(form, {"variant": "Canasta"}).status == 303
    pocket.sync()
    assert comparable(pocket) == comparable(club)
    assert sides[1].only("variant") == "Canasta"


def test_a_copy_that_was_kept_beside_its_original_travels_too(pocket, club):
    upload(pocket, file_of(plain(id="a", title="One")))
    pocket.sync()
    upload(club, file_of(plain(id="b", title="Two"), plain(id="b-copy-1", title="Too", entries=[])))
    pocket.sync()
    assert pocket.sheets() == club.sheets() == [("One", [3]), ("Too", []), ("Two", [3])]


@pytest.mark.parametrize("schema", [1, 9])
@pytest.mark.slow
def test_a_new_phone_gets_every_game_of_an_old_server(new_app, new_pocket, tmp_path, schema):
    install(f"schema-{schema}", settings := Settings(tmp_path / "old"))
    link = first_groups_link(server := new_app(settings))
    pocket, member = new_pocket(SERVER + link, server), Side(server).opening(link)
    pocket.sync()
    old = comparable(member)
    assert kept_of(old, comparable(pocket)) == old  # an old own game gains the newer house rules
    assert pocket.get("/stats/league.csv").text == member.get("/stats/league.csv").text
    member.rename(member.players()[0], "Renamed")
    assert "push" not in pocket.sync()
    assert pocket.sync() == ["index"]
    assert pocket.says().endswith("Nothing is waiting.")
