"""An import of several batches. Here a batch is one session, and the test runs it step by step."""

import datetime as dt
import subprocess
from contextlib import closing

import pytest
from sqlalchemy import func
from sqlmodel import SQLModel, select

from scorekeeper.engine.refusal import Refusal
from scorekeeper.exchange import importer
from scorekeeper.exchange.export import GroupExport
from scorekeeper.exchange.files import File
from scorekeeper.exchange.importer import Import
from scorekeeper.exchange.planning import make_plan
from scorekeeper.exchange.session_file import read_file
from scorekeeper.exchange.wording import outcome
from scorekeeper.sessions.players import merge, rename
from scorekeeper.sessions.refresh import open_database
from scorekeeper.sessions.verify import verify_all
from scorekeeper.storage import Unavailable, edits, groups, players, staging, variants
from scorekeeper.storage.tables import now
from tests.support.files import command, exported, file_of, importing, plain, upload
from tests.support.servers import COMMAND
from tests.support.spreadsheets import preview

pytestmark = pytest.mark.slow

ROUND = {"kind": "round", "scores": [3, 1]}
EVENINGS = [
    plain(id="a", variant="Canasta", entries=[ROUND, {"kind": "join", "name": "Cy"}]),
    plain(id="b", variant="canasta", players=["ana", "Dora"], options={"target": 50}),
    plain(id="c", entries=[ROUND, ROUND, {"kind": "finish"}]),
]


@pytest.fixture(autouse=True)
def _small_batches(monkeypatch):
    monkeypatch.setattr(importer, "BATCH_ROWS", 1)
    monkeypatch.setattr(staging, "_EDITS_PER_DELETE", 4)


def job(database, sessions=EVENINGS, **keys):
    files = [File("", file_of(*sessions, **keys))]
    return Import(database, make_plan(database, 1, files, [], dt.date(2026, 1, 2)))


def staged(database, sessions=EVENINGS, **keys):
    """All is stored, and only the last transaction is missing."""
    running = job(database, sessions, **keys)
    list(running.check())
    return running


def saved(running, key=None):
    return " ".join(map(str, outcome(running.save(key))))


def row_counts(database):
    with database.reading() as db:
        tables = SQLModel.metadata.tables.items()
        return {name: db.scalar(select(func.count()).select_from(table)) for name, table in tables}


def visible(database):
    with database.reading() as db:
        return {
            "groups": [group.name for group in groups.every(db)],
            "players": [player.name for player in players.every(db, 1)],
            "variants": [variant.name for variant in variants.every(db, 1)],
            "verified": [problem for _id, problem in verify_all(database)],
        }


def stored(database):
    content = b"".join(GroupExport(database, 1).content())
    return {session["id"]: session for session in read_file(content).sessions}


def an_hour_later(monkeypatch):
    monkeypatch.setattr(staging, "now", lambda: now() + dt.timedelta(hours=1))


@pytest.mark.both_databases
def test_nothing_shows_until_the_last_transaction(database):
    before, running = visible(database), staged(database, hidden_players=["dora", "Eve"])
    assert row_counts(database)["session"] == 3
    assert (visible(database), stored(database)) == (before, {})
    assert saved(running) == "3 sessions imported."
    assert visible(database) == {
        "groups": ["Friends"],
        "players": ["Ana", "Ben", "Cy", "Dora", "Eve"],
        "variants": ["Canasta"],
        "verified": [None] * 3,
    }
    assert row_counts(database)["player_group"] == 1
    with database.reading() as db:
        assert [player.name for player in players.every(db, 1) if player.hidden] == ["Dora", "Eve"]
        assert variants.every(db, 1)[0].options["target"] == 50


def test_a_small_import_is_one_transaction(database, monkeypatch):
    monkeypatch.undo()
    before, running = row_counts(database), staged(database)
    assert row_counts(database) == before
    assert saved(running) == "3 sessions imported."


@pytest.mark.both_databases
def test_a_late_refusal_leaves_no_row(database):
    before = row_counts(database)
    with pytest.raises(Refusal, match="Session 4"):
        staged(database, [*EVENINGS, plain(dealer=7)])
    assert row_counts(database) == before


def test_a_browser_that_leaves_half_way_leaves_no_row(database):
    before = row_counts(database)
    with closing(job(database).check()) as steps:
        assert [next(steps).checked for _ in range(3)] == [0, 1, 2]
        assert row_counts(database)["session"] == 2
    assert row_counts(database) == before


@pytest.mark.parametrize("failing", [2, 4], ids=["second batch", "last transaction"])
def test_a_failed_write_leaves_no_row(phone, database, monkeypatch, failing):
    before, insert, calls = row_counts(database), edits.insert, []

    def insert_until_full(*arguments):
        calls.append(insert(*arguments))
        if len(calls) == failing:
            raise Unavailable("The disk is full.")

    monkeypatch.setattr(edits, "insert", insert_until_full)
    assert "This was not saved" in upload(phone, file_of(*EVENINGS)).alerts[0]
    assert row_counts(database) == before


@pytest.mark.both_databases
@pytest.mark.parametrize("then", ["start", "import"])
def test_what_a_killed_import_left_is_cleared(database, settings, monkeypatch, then):
    before, killed = row_counts(database), staged(database)
    an_hour_later(monkeypatch)
    if then == "start":
        open_database(settings).close()
    else:
        staged(database, [])
    assert row_counts(database) == before
    with pytest.raises(Unavailable, match="Nothing was imported"):
        killed.save()  # had it only been asleep
    assert row_counts(database) == before


def test_a_start_leaves_a_running_import_alone(database, settings):
    running = staged(database)
    open_database(settings).close()
    assert saved(running) == "3 sessions imported."


@pytest.mark.both_databases
def test_two_imports_at_once_add_each_session_once(database):
    other_b = plain(id="b", players=["Ana", "Zoe"], variant="Rook")
    first, second = staged(database), staged(database, [EVENINGS[0], other_b, plain(id="d")])
    assert saved(first) == "3 sessions imported."
    assert saved(second).startswith("1 session imported. Here already, and left as they are: 2.")
    assert sorted(stored(database)) == ["a", "b", "c", "d"]
    assert visible(database)["players"] == ["Ana", "Ben", "Cy", "Dora"]
    assert visible(database)["variants"] == ["Canasta"]
    assert row_counts(database)["session"] == 4


@pytest.mark.both_databases
def test_a_form_sent_again_gets_the_same_report(database):
    saved(staged(database, EVENINGS[:1]))
    first, meanwhile = staged(database), staged(database)
    reports = {saved(first, "key"), saved(meanwhile, "key"), saved(staged(database), "key")}
    assert reports == {"2 sessions imported. Here already, and left as they are: 1."}


@pytest.mark.both_databases
def test_names_are_matched_as_they_are_at_the_end(database):
    saved(staged(database, [plain(id="x"), plain(id="y", players=["Dora", "Zoe"])]))
    running = staged(database)
    with database.reading() as db:
        ids = {player.name: player.id for player in players.every(db, 1)}
    merge(database, 1, ids["Dora"], ids["Ben"])
    rename(database, 1, ids["Zoe"], "CY")
    saved(staged(database, [plain(id="z", variant="CANASTA")]))
    saved(running)
    a, b = stored(database)["a"], stored(database)["b"]
    assert (a["entries"][1]["name"], a["variant"]) == ("CY", "CANASTA")
    assert (b["players"], b["variant"]) == (["Ana", "Dora"], "CANASTA")
    assert visible(database)["players"] == ["Ana", "Ben", "CY", "Dora"]
    assert visible(database)["verified"] == [None] * 6


def test_a_backup_from_half_way_brings_back_no_part_of_it(database, settings, tmp_path):
    folder, backup, running = settings.data_dir, tmp_path / "backup.db", job(database)
    for progress in running.check():
        if progress.checked == 1:
            assert command(folder, "backup", backup).exit_code == 0
    assert command(folder, "restore", backup).exit_code == 0
    assert exported(folder)["sessions"] == []
    with pytest.raises(Unavailable, match="restored"):
        running.save()
    assert row_counts(database)["session"] == 0


def test_a_dry_run_stores_nothing(database):
    saved(staged(database, [EVENINGS[0], plain()]))
    before, asked = (
        row_counts(database),
        job(database, [*EVENINGS, plain(), plain(), plain(dealer=7)]),
    )
    with pytest.raises(Refusal, match="Session 6"):
        list(asked.check(dry_run=True))
    assert row_counts(database) == before


def test_the_commands_dry_run_and_the_preview_store_no_session(phone, database, settings):
    content, before = b"Ana,Ben\n1,2\n3,4", row_counts(database)
    dry = importing(settings.data_dir, content, "--rows", "results", "--dry-run")
    assert "Sessions checked: 2. Nothing was stored." in dry.stdout
    page = preview(phone, content, {"rows": "results", "date": "2025-01-01"})
    assert "2 sessions were found." in page.text
    assert row_counts(database) == before | {"upload": 1, "uploaded_file": 1}


def test_a_process_killed_half_way_imports_nothing(database, settings, tmp_path, monkeypatch):
    """Its progress is printed to a pipe, and it is killed once a batch must have been written."""
    file, count = tmp_path / "long.json", 1000
    file.write_bytes(file_of(*[plain(entries=[ROUND] * 30)] * count))
    before, rows = visible(database), row_counts(database)
    arguments = [*COMMAND, "import", file, "--data-dir", settings.data_dir]
    with subprocess.Popen(arguments, stderr=subprocess.PIPE, text=True) as process:
        next(line for line in process.stderr if "checked: 150 of" in line)
        process.kill()
    assert 0 < row_counts(database)["session"] < count
    assert (visible(database), stored(database)) == (before, {})
    monkeypatch.undo()
    an_hour_later(monkeypatch)
    open_database(settings).close()
    assert row_counts(database) == rows


def test_a_few_long_sessions_make_a_long_import(database, monkeypatch):
    monkeypatch.undo()
    long = plain(entries=[ROUND] * 3000)
    assert [job(database, [long] * count).is_long for count in (1, 2)] == [False, True]
