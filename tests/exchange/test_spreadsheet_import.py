"""Importing spreadsheets by command."""

import csv
import io
import shutil
import subprocess
import sys
from random import Random

import pytest

from scorekeeper.exchange.session_file import score_session
from scorekeeper.games import all_games
from tests.support.evenings import store
from tests.support.files import command, exported, file_of, importing, plain, stored_totals
from tests.support.random_play import random_sheet
from tests.support.spreadsheets import EXPECTED, SAMPLES, workbook

REFUSALS = {"fractions.csv": "row 3, column A (Ana)", "day-or-month.csv": "--dates day-first"}
RESULTS = "session,date,game,variant,title,player,total,rank\n"


@pytest.fixture
def folder(app, settings):
    return settings.data_dir


def stored(folder):
    sessions = exported(folder)["sessions"]
    return [each | score_session(each).standings.as_json() for each in sessions]


@pytest.mark.parametrize("name", EXPECTED)
@pytest.mark.slow
def test_each_sample(folder, name):
    if flags := EXPECTED[name].get("refused_with"):
        refused = command(folder, "import", SAMPLES / name, *flags)
        assert (refused.exit_code, " --" in refused.stderr, stored(folder)) == (1, True, [])
    result = command(folder, "import", SAMPLES / name, *EXPECTED[name]["flags"])
    if name in REFUSALS:
        assert (result.exit_code, stored_totals(folder)) == (1, [])
        assert REFUSALS[name] in result.stderr
    else:
        assert stored_totals(folder) == EXPECTED[name]["totals"]
        assert all(each["finished"] and each["game"] == "plain" for each in stored(folder))


def test_the_flags(folder):
    content = (SAMPLES / "day-or-month.csv").read_bytes()
    assert "--rows changes" in importing(folder, content).stderr
    flags = ["--rows", "results", "--dates", "month-first", "--variant", "Uno", "--lowest-wins"]
    dry = importing(folder, content, *flags, "--dry-run").stdout
    assert "March 4, 2025, Uno (Plain sheet), 1 round, lowest wins: Ana 10, Ben 20\n" in dry
    assert "New players: Ana, Ben." in dry
    assert stored(folder) == []
    importing(folder, content, *flags)
    found = [(each["date"], each["variant"], each["ranks"]) for each in stored(folder)]
    assert found == [("2025-03-04", "Uno", [1, 2]), ("2025-05-06", "Uno", [1, 2])]
    assert importing(folder, file_of(plain()), "--variant", "Uno").exit_code == 1


def test_a_file_that_has_grown_adds_only_its_new_sessions_and_twins_are_kept(folder):
    first = b"Date,Ana,Ben\n2025-01-24,1,2\n2025-01-24,1,2\n"
    assert importing(folder, first, "--rows", "results").stdout == "2 sessions imported.\n"
    rows = [["Datum", "ben", "Cy", "Ana"], *[["24.1.25", 2, None, 1]] * 2, ["1.2.25", 3, 4, 5]]
    again = importing(folder, workbook(Tab=rows), "--rows", "results")
    assert again.stdout.startswith("1 session imported. Here already, and left as they are: 2.")


@pytest.mark.parametrize("game", all_games().values(), ids=all_games())
@pytest.mark.slow
def test_our_own_files_come_back_with_their_totals(
    phone, database, empty_sqlite_file, tmp_path, game
):
    sheet = random_sheet(game, Random(3), 8)
    session = store(database, sheet)
    expected = dict(zip(sheet.table.names, sheet.table.totals, strict=True))
    has_halves = any(change % 1 for line in sheet.lines for change in line.changes if change)
    for name, query in (("sheet", ""), ("rounds", "?sep=semicolon")):
        (tmp_path / name).mkdir()
        shutil.copy(empty_sqlite_file, tmp_path / name)
        result = importing(tmp_path / name, phone.get(f"{session}/{name}.csv{query}").content)
        if has_halves:
            assert "Import the session file instead." in result.stderr
            continue
        assert result.exit_code == 0, result.stderr
        (found,) = stored_totals(tmp_path / name)
        assert dict.fromkeys(expected, 0) | found == expected
    if not has_halves:
        assert stored(tmp_path / "rounds")[0].get("counts_as", "plain") == game.key


def test_half_points_point_to_the_session_file(folder):
    result = importing(folder, b"round;Ana;Ben;detail\n1;9,5;3;\ntotal;9,5;3;")
    assert "row 2, column B (Ana)" in result.stderr
    assert "Import the session file instead." in result.stderr


def test_starting_lives_become_an_adjustment(folder):
    importing(folder, b"round,Ana,Total,detail\n1,-1,0,\ntotal,2,3,")
    assert stored(folder)[0]["entries"][0] == {"kind": "adjust", "amounts": [3, 3]}


def test_results_keep_their_details_and_ranks(folder):
    rows = [
        "a,2025-01-24,rummy,,'=Cup,'-Ana,5,1",
        "a,2025-01-24,rummy,,'=Cup,Total,9,2",
        "b,2025-01-25,plain,Uno,,Ana,-5,2",
        "b,2025-01-25,plain,Uno,,Ben,9,1",
        "b,2025-01-25,plain,Uno,,Cy,0,3",
    ]
    importing(folder, (RESULTS + "\n".join(rows)).encode())
    keys = ("id", "date", "counts_as", "variant", "title", "players", "ranks")
    assert [tuple(each.get(key) for key in keys) for each in stored(folder)] == [
        ("a", "2025-01-24", "rummy", None, "=Cup", ["-Ana", "Total"], [1, 2]),
        ("b", "2025-01-25", None, "Uno", "", ["Ana", "Ben", "Cy"], [2, 1, 3]),
    ]


def test_ranks_that_the_totals_cannot_give_are_pointed_out(folder):
    content = RESULTS + "a,2025-01-24,pocha,,,Ana,5,1\na,2025-01-24,pocha,,,Ben,5,2"
    assert "The ranks here don’t follow" in importing(folder, content.encode()).stderr


def test_a_groups_own_rounds_add_nothing_to_it(folder, phone):
    importing(folder, file_of(plain()))
    again = importing(folder, phone.get("/export/rounds.csv").content)
    assert again.stdout.startswith("0 sessions imported. Here already, and left as they are: 1.")


@pytest.mark.slow
def test_the_libraries_that_read_files_are_not_loaded_at_start():
    code = "import sys, scorekeeper.web.views.import_preview as p\n"
    code += "sys.exit('openpyxl' in sys.modules or 'bs4' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


@pytest.mark.parametrize(("below", "ana"), [("", 2), ("Total,4,0", 2), ("```", 2), ("2,5,0", 7)])
def test_our_own_sheet_is_read_with_game_points_and_rows_below_its_totals(folder, below, ana):
    header = "round,Ana,Ben,detail,Ana game points,Ben game points"
    rows = [header, "1,0,0,A hand,3,0", ",2,0,A game,,", "total,2,0,,,", below]
    importing(folder, "\n".join(rows).encode())
    assert stored_totals(folder) == [{"Ana": ana, "Ben": 0}]


@pytest.mark.parametrize(
    "below",
    [
        "total,10,4,\nRank,2,1,",
        "total,10,4,\nWins,0,2,",
        "total,10,4,\n,10,4,",
        "total,10,4,\nAverage,5.33,2,",
        "Average,5,2,",
    ],
)
def test_figures_that_someone_added_to_our_own_sheet_are_left_out(folder, below):
    done = importing(folder, f"round,Ana,Ben,detail\n1,6,1,\n2,4,3,\n{below}".encode())
    assert stored_totals(folder) == [{"Ana": 10, "Ben": 4}]
    assert "These are no scores, and are left out." in done.stderr


def test_whoever_went_home_with_the_lowest_total_stays_last_in_the_results(folder):
    rows = [f"a,2025-01-24,rummy,,,{seat}" for seat in ("Cy,9,3", "Ana,20,1", "Ben,35,2")]
    header = "session,date,game,variant,title,player,total,rank"
    notes = importing(folder, "\n".join([header, *rows]).encode()).stderr
    assert "went home early" in notes
    assert "afresh" not in notes
    (found,) = stored(folder)
    assert (found["totals"], found["ranks"]) == ([9, 20, 35], [3, 1, 2])


def test_odd_ranks_do_not_make_the_lowest_total_win_a_game_where_it_cannot(folder):
    rows = [f"a,2025-01-24,pocha,,,{seat}" for seat in ("Ana,100,1", "Ben,105,2", "Cy,40,3")]
    header = "session,date,game,variant,title,player,total,rank"
    assert "afresh" in importing(folder, "\n".join([header, *rows]).encode()).stderr
    assert stored(folder)[0]["ranks"] == [2, 1, 3]


def test_exported_results_come_back_as_they_were(folder, phone, tmp_path):
    keys = {"id": "a", "date": "2025-01-24", "title": "=Cup; 1,2", "variant": "Uno"}
    keys["players"] = ["@Ana", "Ben"]
    entries = [{"kind": "round", "scores": [1250, -1]}, {"kind": "finish"}]
    importing(folder, file_of(plain(**keys, entries=entries, options={"lowest_wins": True})))
    importing(tmp_path / "new", phone.get("/export/results.csv?sep=semicolon").content)
    (found,) = stored(tmp_path / "new")
    assert {key: found[key] for key in keys} == keys
    assert (found["totals"], found["ranks"]) == ([1250, -1], [2, 1])


def _saved_other_ways(name):
    text = (SAMPLES / name).read_bytes().decode("cp1252")
    rows = list(csv.reader(text.splitlines(), delimiter=next(s for s in "\t;, " if s in text)))
    for separator, encoding in zip(
        ",;\t|", ("utf-8-sig", "cp1252", "utf-16", "utf-8"), strict=True
    ):
        stream = io.StringIO()
        writer = csv.writer(stream, delimiter=separator, quoting=csv.QUOTE_ALL)
        writer.writerows([["Our scores"], [], *rows[:2], [""] * 3, *rows[2:]])
        yield stream.getvalue().encode(encoding)
    yield workbook(Scores=[["Our scores"], [], *rows], Empty=[])


@pytest.mark.parametrize(
    "name", ["rounds.tsv", "german-excel.csv", "ledger.csv", "members-in-rows.csv"]
)
@pytest.mark.slow
def test_a_sample_saved_other_ways_is_the_same(folder, name):
    flags = EXPECTED[name]["flags"]
    for content in _saved_other_ways(name):
        result = importing(folder, content, *flags)
        assert result.exit_code == 0, result.stderr
        assert stored_totals(folder) == EXPECTED[name]["totals"]


def test_several_files_are_one_import_and_what_they_share_counts_once(folder, tmp_path):
    first, both, bad = (tmp_path / name for name in ("2024.csv", "all.csv", "bad.csv"))
    first.write_text("Date,Ana,Ben\n2024-01-24,1,2")
    both.write_text("Date,Ana,Ben\n2024-01-24,1,2\n2025-01-24,3,5")
    bad.write_text("Date,Ana,Ben\n2025-02-24,1,2\n2025-02-25,1,x")
    refused = command(folder, "import", first, bad, "--rows", "results")
    assert ("--skip-row bad.csv:3" in refused.stderr, stored(folder)) == (True, [])
    command(folder, "import", first, both, "--rows", "results")
    assert stored_totals(folder) == [{"Ana": 1, "Ben": 2}, {"Ana": 3, "Ben": 5}]


def test_a_hidden_tab_is_named_and_can_be_asked_for(folder):
    arguments = "import", SAMPLES / "hidden-tab.xlsx", "--rows", "results", "--dry-run"
    assert "In tab “Old copy”: This tab is hidden" in command(folder, *arguments).stdout
    assert "Ana 28, Ben 12" in command(folder, *arguments, "--tab", "Old copy").stdout


def test_the_total_that_wins_is_as_usual_in_the_game(folder):
    importing(
        folder,
        file_of(variants=[{"game": "plain", "name": "Golf", "options": {"lowest_wins": True}}]),
    )
    for day, flags in enumerate(
        (["--game", "rummy"], ["--game", "rummy", "--highest-wins"], ["--variant", "golf"]), start=1
    ):
        importing(folder, f"Date,Ana,Ben\n2025-01-0{day},1,2".encode(), "--rows", "results", *flags)
    assert [each["ranks"] for each in stored(folder)] == [[1, 2], [2, 1], [1, 2]]


@pytest.mark.parametrize(
    "contents",
    [
        ("Date,A,B\n2025-01-24,1,2", "Date,A,B\n2025-01-24,1,2\n,3,5"),
        ("Date,A,B\n2025-01-24,1,2\n,3,5", "Datum,B,A\n2025-01-24,2,1\n,5,3"),
        (
            RESULTS + "a,2025-01-24,gin,,,A,4,2\na,2025-01-24,gin,,,B,7,1",
            "session,date,game,round,player,change,total,detail\n"
            + "".join(
                f"a,2025-01-24,gin,{r},\n" for r in ("1,A,1,1", "1,B,2,2", "2,A,3,4", "2,B,5,7")
            ),
        ),
    ],
    ids=["grown", "the same", "results and rounds"],
)
def test_of_two_files_with_one_session_the_fuller_counts(folder, tmp_path, contents):
    files = [tmp_path / each / "club.csv" for each in "ab"]
    for file, content in zip(files, contents, strict=True):
        file.parent.mkdir()
        file.write_text(content)
    command(folder, "import", *files, "--rows", "changes")
    assert [(each["totals"], len(each["entries"])) for each in stored(folder)] == [([4, 7], 3)]
