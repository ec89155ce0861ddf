"""An export, imported into an empty install."""

import datetime as dt
import json
from random import Random

import pytest
from sqlmodel import select

from scorekeeper.games import all_games
from scorekeeper.sessions import load
from scorekeeper.sessions.conflicts import IdempotencyKey
from scorekeeper.sessions.journal import Action, Edit
from scorekeeper.sessions.save import save
from scorekeeper.sessions.start import new_session, start
from scorekeeper.settings import Settings
from scorekeeper.storage import players, results
from scorekeeper.storage import sessions as store
from scorekeeper.storage.startup import open_database
from scorekeeper.storage.tables import FeatRow, PlayerRow, SessionRow, new_key
from tests.support import evenings
from tests.support.files import command, exported, importing
from tests.support.phones import per_seat
from tests.support.random_play import random_sheet

OF_THIS_INSTALL = {
    "id",
    "revision",
    "sheet_revision",
    "score_key",
    "watch_key",
    "start_key",
    "start_digest",
    "import_id",
}


def play(database, sheet, title):
    session = new_session(1, sheet.before(0), dt.date(2026, 3, 1), title)
    start(database, session, IdempotencyKey(new_key(), ""))
    for entry in sheet.entries:
        session = save(
            database, session, Edit(Action.RECORD, (entry,)), IdempotencyKey(new_key(), "")
        )
    return session.id


def everything(data_dir):
    """What sheets, lists and statistics are drawn from."""
    database = open_database(Settings(data_dir))
    with database.reading() as db:
        found = [sorted((player.name, player.hidden) for player in db.exec(select(PlayerRow)))]
        for row in db.exec(select(SessionRow).order_by(SessionRow.started_at)):
            sheet, seats = load.replay(db, row).sheet, results.seats(db, [row.id])[row.id]
            feats = db.exec(select(FeatRow).where(FeatRow.session_id == row.id))
            found += [
                row.model_dump(exclude=OF_THIS_INSTALL),
                (sheet.entries, sheet.uncounted, [line.totals for line in sheet.lines]),
                [(name, seat.latecomer, seat.total, seat.rank) for seat, name in seats],
                sorted((feat.seat, feat.counts) for feat in feats),
            ]
    database.close()
    return found


def assert_round_trip(settings, tmp_path):
    file, elsewhere = tmp_path / "out.json", tmp_path / "elsewhere"
    assert command(settings.data_dir, "export", file).exit_code == 0
    assert command(elsewhere, "import", file).exit_code == 0
    assert everything(elsewhere) == everything(settings.data_dir)
    assert exported(elsewhere) == json.loads(file.read_bytes())
    assert command(elsewhere, "verify").exit_code == 0


@pytest.mark.slow
def test_every_game_comes_back_the_same(database, settings, tmp_path):
    random, games = Random(1), all_games().values()
    ids = [play(database, random_sheet(game, random), "Ü") for game in games]
    for game in [*games] * 4:
        evenings.store(database, random_sheet(game, random))
    with database.writing() as db:
        row = store.lock(db, ids[1])
        row.note, row.unit_value, row.binned = "Two\nlines", "0.05", True
        next(player for player in players.every(db, 1) if player.name == "Ben").hidden = True
    assert_round_trip(settings, tmp_path)


def test_entries_that_no_longer_fit_come_back_uncounted(phone, database, settings, tmp_path):
    session = phone.start("plain", "Ana", "Ben", target=100)
    phone.record(session, "round", per_seat("scores", [10, 0]))
    phone.record(session, "join", {"name": "Cy"})
    phone.record(session, "round", per_seat("scores", [1, 2, 3]))
    before = load.load_by_id(database, session.removeprefix("/s/"))
    winning = type(before.sheet.entries[0])(scores=(100, 0))
    save(
        database,
        before,
        Edit(Action.CORRECT, (winning,), (0,), (0,)),
        IdempotencyKey(new_key(), ""),
    )
    assert len(phone.stored(session)["uncounted"]) == 2
    assert_round_trip(settings, tmp_path)


def test_an_export_has_no_link_and_adds_nothing_where_it_came_from(phone, settings, group_link):
    session = phone.start("plain", "Ana", "Ben")
    content = phone.get("/export/sessions.json").content
    assert json.loads(content) == exported(settings.data_dir)
    for link in (group_link, phone.link(session, "score"), phone.link(session, "watch")):
        assert link.removeprefix("/join/").encode() not in content
    assert importing(settings.data_dir, content).stdout.startswith("0 sessions imported.")


def test_an_export_that_fails_leaves_the_earlier_file(phone, settings, tmp_path, monkeypatch):
    def full_disk(*_arguments):
        raise OSError(28, "No space left on device")

    phone.start("plain", "Ana", "Ben")
    (folder := tmp_path / "out").mkdir()
    (file := folder / "all.json").write_text("earlier")
    monkeypatch.setattr(load, "replay", full_disk)
    assert f"{file}: No space left" in command(settings.data_dir, "export", file).stderr
    assert [(left, left.read_text()) for left in folder.iterdir()] == [(file, "earlier")]
