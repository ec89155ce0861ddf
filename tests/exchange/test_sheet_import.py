"""Importing spreadsheets, by command and through the preview."""

import csv
import io
import json
import os
import shutil
import subprocess
import sys
from random import Random

import pytest

from scorekeeper.exchange.importer import LONG_IMPORT
from scorekeeper.exchange.session_file import score_session
from scorekeeper.games import all_games
from scorekeeper.storage.uploads import KEPT_PER_GROUP
from tests.support.evenings import store
from tests.support.files import command, exported, file_of, importing, plain, upload
from tests.support.random_play import random_sheet
from tests.support.spreadsheets import SAMPLES, workbook

EXPECTED = json.loads((SAMPLES / "expected.json").read_bytes())
REFUSALS = {"fractions.csv": "row 3, column A (Ana)", "day-or-month.csv": "--dates day-first"}
EVENINGS = (SAMPLES / "many-evenings.csv").read_bytes()
RESULTS = "session,date,game,variant,title,player,total,rank\n"


@pytest.fixture
def folder(app, settings):
    return settings.data_dir


def stored(folder):
    sessions = exported(folder)["sessions"]
    return [each | score_session(each).standings.as_json() for each in sessions]


def totals(folder):
    return [dict(zip(each["players"], each["totals"], strict=True)) for each in stored(folder)]


def preview(phone, content, **choices):
    page = phone.get(upload(phone, content, "scores.csv").location)
    return phone.get(phone.post(page.form(), choices).location) if choices else page


@pytest.mark.parametrize("name", EXPECTED)
def test_each_sample(folder, name):
    result = command(folder, "import", SAMPLES / name, *EXPECTED[name]["flags"])
    if name in REFUSALS:
        assert (result.exit_code, totals(folder)) == (1, [])
        assert REFUSALS[name] in result.stderr
    else:
        assert totals(folder) == EXPECTED[name]["totals"]
        assert all(each["finished"] and each["game"] == "plain" for each in stored(folder))


def test_the_flags(folder):
    content = (SAMPLES / "day-or-month.csv").read_bytes()
    assert "--rows changes" in importing(folder, content).stderr
    flags = ["--rows", "results", "--dates", "month-first", "--variant", "Uno", "--lowest-wins"]
    dry = importing(folder, content, *flags, "--dry-run").stdout
    assert "March 4, 2025, Uno, 1 round, lowest wins: Ana 10, Ben 20\n" in dry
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
    assert again.stdout.startswith("1 session imported. 2 sessions were here already")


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
        (found,) = totals(tmp_path / name)
        assert dict.fromkeys(expected, 0) | found == expected
    if not has_halves:
        variant = None if game.key == "plain" else str(game.name)
        assert stored(tmp_path / "rounds")[0].get("variant") == variant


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
    keys = ("id", "date", "variant", "title", "players", "ranks")
    assert [tuple(each[key] for key in keys) for each in stored(folder)] == [
        ("a", "2025-01-24", str(all_games()["rummy"].name), "=Cup", ["-Ana", "Total"], [1, 2]),
        ("b", "2025-01-25", "Uno", "", ["Ana", "Ben", "Cy"], [2, 1, 3]),
    ]


def test_ranks_that_the_totals_cannot_give_are_pointed_out(folder):
    content = RESULTS + "a,2025-01-24,pocha,,,Ana,5,1\na,2025-01-24,pocha,,,Ben,5,2"
    assert "The ranks here don’t follow" in importing(folder, content.encode()).stderr


def test_a_groups_own_rounds_add_nothing_to_it(folder, phone):
    importing(folder, file_of(plain()))
    again = importing(folder, phone.get("/export/rounds.csv").content)
    assert again.stdout.startswith("0 sessions imported. 1 session was here already")


@pytest.mark.slow
def test_the_workbook_library_is_not_loaded_at_start():
    code = "import sys, scorekeeper.web.views.sheet_import; sys.exit('openpyxl' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


@pytest.mark.both_databases
def test_nothing_is_stored_until_the_preview_is_confirmed(phone):
    phone.start("plain", "ANA", "Dora")
    first_view = preview(phone, EVENINGS)
    assert (first_view.alerts, first_view.html.select("#understood")) == ([], [])
    assert "The numbers alone can’t tell." in first_view.html.select_one("[data-question]").text
    assert phone.post(first_view.form(), {"do": "import"}).status == 422
    page = preview(phone, EVENINGS, rows="changes", wins="lowest", variant="Uno")
    assert "New players: Ben, Cy." in page.text
    assert len(json.loads(phone.get("/export/sessions.json").content)["sessions"]) == 1
    for _ in range(2):
        assert "2 sessions imported." in phone.post(page.form(), {"do": "import"}).text
    first, _second, _own = json.loads(phone.get("/export/sessions.json").content)["sessions"]
    assert (first["variant"], first["options"]["lowest_wins"]) == ("Uno", True)


def test_a_changed_choice_is_shown_before_it_is_imported(folder, phone):
    page = preview(phone, (SAMPLES / "running-totals.csv").read_bytes(), rows="totals")
    answer = phone.post(page.form(), {"do": "import", "players": list("ABCD")})
    page = phone.get(answer.location)
    assert ("Not imported yet" in page.text, stored(folder)) == (True, [])
    phone.post(page.form(), {"do": "import"})
    assert totals(folder) == EXPECTED["running-totals.csv"]["totals"]


def test_the_preview_asks_for_names_where_there_is_no_header(folder, phone):
    content = (SAMPLES / "no-header.txt").read_bytes()
    assert preview(phone, content).html.select_one("[for=names] [data-question]")
    page = preview(phone, content, names="<b>Ana, Ben", rows="totals")
    assert not page.html.select("main b")
    phone.post(page.form(), {"do": "import"})
    assert totals(folder) == [{"<b>Ana": 115, "Ben": 90}]


def test_the_encoding_is_named_only_in_a_fold(phone):
    page = preview(phone, (SAMPLES / "german-excel.csv").read_bytes(), rows="results").html
    assert "windows-1252" in page.select_one("details:not([open])").extract().text
    assert ("UTF-8" in page.main.text, "Jürgen" in page.main.text) == (False, True)


def test_a_long_spreadsheet_shows_progress(phone):
    page = preview(phone, b"Ana,Ben" + b"\n1,2" * LONG_IMPORT, rows="results")
    answer = phone.post(page.form(), {"do": "import"})
    assert answer.html.select("progress")
    assert f"{LONG_IMPORT} sessions imported." in answer.text


@pytest.mark.parametrize("junk", ["\0", "../secret", "9" * 5000, "<b>"], ids=range(4))
def test_junk_in_a_choice_is_refused_or_harmless(phone, junk):
    page = preview(phone, EVENINGS, rows="changes")
    for name in (
        "upload",
        "rows",
        "players",
        "names",
        "dates",
        "thousands",
        "encoding",
        "tabs",
        "wins",
    ):
        shown = phone.get(phone.post(page.form(), {name: junk, "do": "import"}).location)
        assert shown.status == 303 if name == "upload" else shown.alerts, name


def test_an_upload_is_only_its_groups_and_any_process_finds_it(
    folder, phone, new_phone, new_app, settings, group_link
):
    address = upload(phone, EVENINGS).location.partition("&group")[0]
    other = new_phone().opening(
        "/join/" + command(folder, "groups", "add", "Club").stdout.split("/join/")[1].strip()
    )
    assert other.get(address).location.startswith("/data")
    assert type(phone)(new_app(settings)).opening(group_link).get(address).status == 200


def test_uploads_are_kept_for_an_hour_and_only_a_few(folder, phone):
    addresses = [upload(phone, EVENINGS).location for _ in range(KEPT_PER_GROUP + 2)]
    files = list((folder / "uploads").iterdir())
    assert len(files) == KEPT_PER_GROUP
    for file in files:
        os.utime(file, (0, file.stat().st_mtime - 3601))
    assert "no longer here" in phone.get(phone.get(addresses[-1]).location).text
    assert list((folder / "uploads").iterdir()) == []


def test_the_previews_queries_do_not_grow_with_the_sessions(folder, phone, queries_of):
    address, counts = upload(phone, EVENINGS).location + "&rows=changes", []
    for sessions in (1, 20):
        importing(folder, file_of(*[plain()] * sessions))
        counts.append(len(queries_of(phone.get, address)))
    assert counts[0] == counts[1]
    assert "2 sessions were found." in phone.get(address).text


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


@pytest.mark.parametrize("name", EXPECTED)
@pytest.mark.slow
def test_each_sample_saved_other_ways_is_the_same(folder, name):
    flags = EXPECTED[name]["flags"]
    for content in _saved_other_ways(name):
        result = importing(folder, content, *flags)
        assert result.exit_code == int(name in REFUSALS), result.stderr
        assert totals(folder) == ([] if name in REFUSALS else EXPECTED[name]["totals"])
