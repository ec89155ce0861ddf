"""Results stored under earlier rules are brought up to date, however the database is opened."""

import shutil
from pathlib import Path

import pytest
from sqlmodel import select, update

from scorekeeper.sessions import load, refresh
from scorekeeper.sessions.verify import verify_all
from scorekeeper.storage import results
from scorekeeper.storage.tables import EditRow, SeatRow, SessionRow
from tests.support.files import command, exported, file_of, importing
from tests.support.history import player_page
from tests.support.phones import per_seat
from tests.support.releases import FIXTURES, install

RELEASED = FIXTURES / "schema-1-results/scorekeeper.db"
CORRECTED = {
    "Sat out": ([12, 30, 0], [1, 2, 3], [0]),
    "Adjusted": ([235, 140], [1, 2], [0]),
    "No round": ([0, 0, 0, 0], [1, 1, 1, 1], []),
    "Teams": ([15, 4, 15, 4], [1, 2, 1, 2], [0, 2]),
    "Drawn": ([9.5] * 4, [1, 1, 1, 1], []),
    "Lookalikes": ([1, 2, 3, 4, 5], [5, 4, 3, 2, 1], [4]),
}


def stored(database):
    """By title: the totals, the ranks and the winners."""
    with database.reading() as db:
        found = {row.title: results.read(db, row).seats for row in db.exec(select(SessionRow))}
    return {
        title: (
            [seat.total for seat in seats],
            [seat.rank for seat in seats],
            [seat.seat for seat in seats if seat.won],
        )
        for title, seats in found.items()
    }


def problems(database):
    return [problem for _id, problem in verify_all(database) if problem]


@pytest.fixture
def released(settings):
    install("schema-1-results", settings)
    return settings


@pytest.fixture
def outdated(phone, database):
    session = phone.start("plain", "Ana", "Ben")
    phone.record(session, "round", per_seat("scores", [2, 1]))
    phone.record(session, "finish")
    with database.writing() as db:
        db.exec(update(SessionRow).values(results_version=0))
        db.exec(update(SeatRow).values(rank=7, won=False))
    return session


@pytest.fixture
def meanwhile(monkeypatch):
    """Runs an action between the refresh's replay and its write. A held lock would fail it."""

    def arrange(action):
        replay = load.replay

        def replay_then_act(db, row):
            monkeypatch.setattr(load, "replay", replay)
            session = replay(db, row)
            action()
            return session

        monkeypatch.setattr(load, "replay", replay_then_act)

    return arrange


def test_the_app_starts_with_the_corrected_results(released, new_app):
    assert stored(new_app(released).extensions["database"]) == CORRECTED


def test_verify_is_clean_as_the_first_command(released):
    assert command(released.data_dir, "verify").output == "6 sessions checked, 0 off.\n"


def test_a_backup_restored_under_a_running_app_has_them(database, settings, tmp_path):
    backup = shutil.copy(RELEASED, tmp_path / "backup.db")
    assert command(settings.data_dir, "restore", backup).exit_code == 0
    assert stored(database) == CORRECTED


def test_a_file_moved_in_under_a_running_app_has_them(database, tmp_path):
    Path(shutil.copy(RELEASED, tmp_path)).replace(database.file)
    assert stored(database) == CORRECTED


def test_stored_lookalikes_are_exported_and_imported_as_they_are(released, tmp_path):
    sessions = exported(released.data_dir)["sessions"]
    assert sessions[-1]["players"] == ["O'Neil", "O’Neil", "\u3164", "Eli"]
    assert sessions[-1]["entries"][0]["name"] == "E\u200bli"
    assert importing(tmp_path / "other", file_of(*sessions)).exit_code == 0
    assert exported(tmp_path / "other")["sessions"] == sessions


@pytest.mark.both_databases
def test_a_second_process_may_be_first(database, outdated, meanwhile):
    meanwhile(lambda: refresh.refresh_results(database))
    refresh.refresh_results(database)
    assert stored(database) == {"": ([2, 1], [1, 2], [0])}


@pytest.mark.both_databases
def test_a_save_during_the_replay_is_not_overwritten(phone, database, outdated, meanwhile):
    meanwhile(lambda: phone.undo(outdated))
    refresh.refresh_results(database)
    assert stored(database) == {"": ([None, None], [None, None], [])}
    assert problems(database) == []


def test_a_renaming_during_the_replay_is_kept(phone, database, outdated, meanwhile):
    form = phone.get(player_page(phone, "Ana")).form("[data-action=rename]")
    meanwhile(lambda: phone.post(form, {"name": "Anna"}))
    refresh.refresh_results(database)
    assert phone.stored(outdated)["players"] == ["Anna", "Ben"]
    assert problems(database) == []


def test_it_is_done_once_and_an_open_page_learns_of_it(phone, database, outdated):
    def poll():
        return phone.get(outdated).html.select_one("#poll")["hx-get"]

    for status in (200, 204):
        address = poll()
        refresh.refresh_results(database)
        assert phone.get(address).status == status


def test_a_damaged_session_does_not_stop_the_start(database, outdated, caplog):
    with database.writing() as db:
        db.exec(update(EditRow).values(action="junk"))
    refresh.refresh_results(database)
    assert f"{outdated} can't be read" in caplog.text


def test_a_stored_tie_in_a_skat_tournament_is_broken(phone, database):
    session = phone.start("skat", "Ana", "Ben", "Cy", scoring="tournament", title="Tied")
    phone.record(session, "adjust", {"amounts-0": 74})
    phone.record(
        session, "game", {"soloist": 1, "contract": "clubs", "matadors": 1, "result": "won"}
    )
    phone.record(session, "finish")
    with database.writing() as db:
        db.exec(update(SessionRow).values(results_version=5))
        db.exec(update(SeatRow).filter_by(seat=0).values(rank=1, won=True))
    refresh.refresh_results(database)
    assert stored(database) == {"Tied": ([74, 74, 0], [2, 1, 3], [1])}
