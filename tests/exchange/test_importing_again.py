"""A spreadsheet that is imported again never doubles an evening."""

import datetime as dt

import pytest

from scorekeeper.engine.refusal import Refusal
from scorekeeper.exchange.files import File
from scorekeeper.exchange.importer import Import
from scorekeeper.exchange.plan import Choice
from scorekeeper.exchange.planning import make_plan
from scorekeeper.exchange.spreadsheets.mapping import Mapping
from scorekeeper.exchange.spreadsheets.reader import Spreadsheets
from scorekeeper.settings import Settings
from tests.support.files import exported, file_of, importing, plain, stored_totals
from tests.support.releases import install

pytestmark = pytest.mark.slow

FIRST = "Date,Ana,Ben,Cy\n2025-01-03,1,2,9\n2025-01-03,3,5,1\n2025-01-20,7,1,1\n"
GROWN = FIRST + "2025-01-20,1,2,5\n2025-01-31,4,4,3\n"
UNDATED = "Ana,Ben\n1,2\n3,5\n"
ROUNDS = (
    "session,date,game,round,player,change,total,detail\n"
    "a,2025-01-01,gin,1,A,1,1,\na,2025-01-01,gin,1,B,2,2,\n"
)


@pytest.fixture
def folder(app, settings):
    return settings.data_dir


def run(folder, content, *flags, name="club.csv"):
    rows = [] if "--rows" in flags else ["--rows", "changes"]
    return importing(folder, content.encode(), *rows, *flags, name=name)


def figures(folder):
    return [list(totals.values()) for totals in stored_totals(folder)]


@pytest.mark.parametrize(
    ("flag", "expected"),
    [
        ("--replace", [[4, 7, 10], [8, 3, 6], [4, 4, 3]]),
        ("--keep-both", [[4, 7, 10], [7, 1, 1], [8, 3, 6], [4, 4, 3]]),
        ("--keep-stored", [[4, 7, 10], [7, 1, 1], [4, 4, 3]]),
    ],
)
def test_a_grown_evening_waits_for_a_choice_which_is_asked_once(folder, flag, expected):
    run(folder, FIRST)
    before, refused = exported(folder), run(folder, GROWN)
    assert (refused.exit_code, exported(folder)) == (1, before)
    assert "Ana 7, Ben 1, Cy 1\n  File: January 20, 2025" in refused.stderr
    assert run(folder, GROWN, flag).exit_code == 0
    assert run(folder, GROWN).stdout.startswith(
        "0 sessions imported. Here already, and left as they are: 3."
    )
    assert figures(folder) == expected


@pytest.mark.parametrize(
    ("first", "flags", "again", "name"),
    [
        (FIRST, [], FIRST.replace("Cy", "Cyrus"), "other.csv"),
        (FIRST, [], FIRST.replace("3,5,1", "3,6,1"), "club.csv"),
        (FIRST, [], GROWN, "club (1).csv"),
        (FIRST, [], FIRST.replace("Cy", "Cy,Di") + "2025-01-20,1,2,3,4", "club.csv"),
        (FIRST, ["--lowest-wins"], FIRST, "other.csv"),
        (FIRST, ["--variant", "Cego"], FIRST, "club.csv"),
        (FIRST, ["--players", "Ana,Ben"], FIRST, "club.csv"),
        (FIRST, ["--rows", "results"], FIRST, "club.csv"),
        (FIRST, ["--rows", "results"], GROWN, "club.csv"),
        (FIRST, ["--rows", "totals", "--totals", "restart"], FIRST, "other.csv"),
        (
            "Date,A,B\n1/2/25,1,2",
            ["--dates", "month-first"],
            "Date,A,B\n1/2/25,1,2\n13/2/25,1,3",
            "club.csv",
        ),
        (UNDATED, [], UNDATED.replace("3,5", "4,5"), "club.csv"),
        (UNDATED, ["--date", "2025-01-01"], UNDATED + "2,2", "other.csv"),
        (UNDATED, [], "Date,Ana,Ben\n2025-01-01,1,2\n,4,5", "club.csv"),
        ("Date,A,B,C,D,E\n2025-01-01,1,2,0,0,0", [], "Date,A,B\n2025-01-01,1,2", "club.csv"),
        ("Note,A,B\nC,1,2\nD,3,5", ["--transpose"], "Note,A,B\nC,1,2\nD,3,5", "club.csv"),
        (ROUNDS, [], ROUNDS + "a,2025-01-01,gin,2,A,1,2,\na,2025-01-01,gin,2,B,1,3,", "new.csv"),
    ],
    ids=range(17),
)
def test_replacing_leaves_what_a_first_import_would(folder, tmp_path, first, flags, again, name):
    assert run(folder, first, *flags).exit_code == 0
    assert "--replace" in run(folder, again, name=name).stderr
    for each in (folder, tmp_path / "fresh"):
        assert run(each, again, "--replace", name=name).exit_code == 0
    assert stored_totals(folder) == stored_totals(tmp_path / "fresh")


@pytest.mark.parametrize(
    ("first", "again", "name", "added"),
    [
        (FIRST, "Date,Ana,Ben,Cy\n2025-01-03,6,6,1", "second table.csv", 1),
        (FIRST, "Date,Ana,Di,Ed\n2025-01-20,7,1,1", "club.csv", 1),
        (FIRST, FIRST.replace("2025", "2026"), "club.csv", 2),
        (UNDATED, "Ana,Ben\n6,6", "other.csv", 1),
        ("Date,Ana,Ben\n2020-01-01,1,2", UNDATED, "other.csv", 1),
        (UNDATED, "Date,Ana,Ben\n2020-01-01,1,2\n,3,5", "other.csv", 0),
        ("Date,Ana,Ben\n2020-01-01,1,2\n,3,5", UNDATED, "other.csv", 0),
    ],
    ids=range(7),
)
def test_what_is_another_session_or_the_very_same_needs_no_choice(
    folder, first, again, name, added
):
    run(folder, first)
    assert run(folder, again, name=name).stdout.startswith(f"{added} session")


def test_a_row_too_many_of_a_first_reading_is_not_added_beside_it(folder):
    run(folder, FIRST)
    run(folder, FIRST, "--rows", "results", "--keep-stored")
    assert run(folder, FIRST, "--rows", "results").exit_code == 0
    assert figures(folder) == [[4, 7, 10], [7, 1, 1]]


def test_an_older_file_is_compared_with_what_replaced_it(folder):
    for content in (FIRST, GROWN, FIRST):
        run(folder, content, "--replace")
    assert figures(folder) == [[4, 7, 10], [7, 1, 1], [4, 4, 3]]


def test_one_in_the_bin_is_asked_about_and_one_mended_here_stays(folder, phone):
    run(folder, FIRST)
    later, earlier = (a["href"] for a in phone.get("/history").html.select(".session-card"))
    phone.confirm(phone.get(f"{earlier}/entries/0").form(), {"scores-0": 100})
    phone.post(phone.get(later).form("[data-action=delete]"))
    assert "but different now: 1." in run(folder, FIRST).stderr
    run(folder, FIRST, "--replace")
    assert figures(folder) == [[103, 7, 10], [7, 1, 1]]


def test_a_session_that_came_from_no_spreadsheet_is_never_replaced(folder):
    importing(folder, file_of(plain(date="2025-01-03")))
    assert run(folder, "Date,Ana,Ben\n2025-01-03,3,1\n,1,1").stdout == "1 session imported.\n"


def test_one_that_an_earlier_release_imported_is_recognised(tmp_path):
    install("schema-4-spreadsheet", settings := Settings(tmp_path / "old"))
    assert run(settings.data_dir, FIRST).stdout.startswith("0 sessions imported.")
    assert run(settings.data_dir, FIRST.replace("3,5,1", "3,6,1"), "--replace").exit_code == 0
    assert figures(settings.data_dir) == [[4, 8, 10], [7, 1, 1]]


@pytest.mark.both_databases
def test_an_import_is_undone_as_a_whole_and_can_be_made_again(folder, phone, database_url):
    def totals():
        return phone.get("/stats/league.csv?game=plain").text

    flags = "--database-url", database_url or ""
    run(folder, FIRST, *flags)
    before = totals()
    run(folder, GROWN, "--replace", *flags)
    after, form = totals(), phone.get("/data").form("[data-action=undo-import]")
    latest = phone.get("/data").html.select_one("button[name=import]")["value"]
    for _tap in range(2):
        assert "is undone" in phone.get(phone.post(form, {"import": latest}).location).text
        assert totals() == before != after
    assert run(folder, GROWN, "--replace", *flags).stdout.startswith(
        "2 sessions imported. Replaced, and now in the bin: 1."
    )
    assert totals() == after


@pytest.mark.parametrize("number", [-(10**30), 10**30])
def test_undoing_an_import_that_cannot_exist_changes_nothing(folder, phone, number):
    run(folder, FIRST)
    before, form = figures(folder), phone.get("/data").form("[data-action=undo-import]")
    assert phone.post(form, {"import": str(number)}).status == 303
    assert figures(folder) == before


def test_one_result_replaces_one(folder):
    run(folder, "Date,A,B\n2025-01-01,1,2\n,5,5\n,7,1", "--rows", "results")
    assert (
        "in the bin: 1."
        in run(folder, "Date,A,B\n2025-01-01,9,9", "--rows", "results", "--replace").stdout
    )


def test_an_import_that_was_replaced_in_turn_is_not_undone_beneath_that(folder, phone):
    for last in ("", "2025-01-20,1,2,5\n", "2025-01-20,1,2,5\n2025-01-20,3,3,3"):
        run(folder, FIRST + last, "--replace")
    page = phone.get("/data")
    middle = {"import": page.html.select("button[name=import]")[1]["value"]}
    answer = phone.post(page.form("[data-action=undo-import]"), middle)
    assert "Undo that one first." in phone.get(answer.location).text
    assert figures(folder) == [[4, 7, 10], [11, 6, 9]]


def test_two_imports_at_once_cannot_both_replace_a_session(folder, database):
    run(folder, FIRST)
    files = [File("club.csv", GROWN.encode())]
    found = Spreadsheets(Mapping(rows="changes")).read(files)
    plan = make_plan(database, 1, files, found, dt.date(2026, 1, 2))
    plan.open_steps[0].choice = Choice.REPLACE
    list((job := Import(database, plan)).check())
    run(folder, FIRST + "2025-01-20,9,9,9", "--replace")
    with pytest.raises(Refusal, match="just replaced"):
        job.save()
    assert figures(folder) == [[4, 7, 10], [16, 10, 10]]
