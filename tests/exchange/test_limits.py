"""Limits on what comes in. What is stored past them still opens, scores and exports."""

import datetime as dt
import json
import tracemalloc

import pytest
from click.testing import CliRunner

from scorekeeper.cli import main
from scorekeeper.exchange.session_file import NotASessionFile, read_file
from scorekeeper.storage import sessions
from tests.support.files import file_of, importing, plain, upload

MB = 1024 * 1024


def with_seats(count):
    entries = []
    for seat in range(2, count):
        entries += [{"kind": "join", "name": f"P{seat}"}, {"kind": "leave", "seat": seat}]
    return plain(entries=entries)


def only_session(database):
    with database.reading() as db:
        (session_id,) = sessions.all_ids(db)
    return f"/s/{session_id}"


def test_a_file_of_empty_objects_is_refused_without_being_parsed():
    content = b'{"format": 1, "sessions": [' + b"{}," * (20 * MB // 3 - 20) + b"{}]}"
    tracemalloc.start()
    try:
        with pytest.raises(NotASessionFile, match="objects and lists"):
            read_file(content)
        assert tracemalloc.get_traced_memory()[1] < MB
    finally:
        tracemalloc.stop()


def test_the_densest_export_is_read_however_large_it_is(monkeypatch):
    monkeypatch.setattr("scorekeeper.exchange.session_file.MAX_CONTAINERS", 10)
    assert read_file(file_of(plain(game="gin", entries=[{"kind": "dead"}] * 5000))).sessions


@pytest.mark.parametrize(("hidden", "status"), [(9998, 200), (9999, 422), (35_000, 422)])
def test_a_file_names_at_most_10_000_players(phone, hidden, status):
    answer = upload(phone, file_of(plain(), hidden_players=[f"P{n}" for n in range(hidden)]))
    assert (answer.status, "at most 10,000 players" in answer.text) == (status, status == 422)


def test_the_fiftieth_player_is_the_last(phone, database):
    late = [{"kind": "join", "name": "Late"}]
    for keys in (with_seats(51), with_seats(50) | {"uncounted": late}):
        assert "at most 50 players" in upload(phone, file_of(keys)).alerts[0]
    assert upload(phone, file_of(with_seats(49))).status == 200
    session = only_session(database)
    phone.record(session, "join", {"name": "Last"})
    refused = phone.post(phone.get(f"{session}/record/join").entry_form("join"), {"name": "Late"})
    assert (refused.status, "at most 50 players" in refused.alerts[0]) == (422, True)


def test_a_stored_session_with_more_players_goes_on_and_travels(
    phone, database, monkeypatch, tmp_path
):
    with monkeypatch.context() as earlier:
        earlier.setattr("scorekeeper.engine.sheet.MAX_SEATS", 60)
        upload(phone, file_of(with_seats(60)))
    session = only_session(database)
    phone.record(session, "round", {"scores-0": 3, "scores-1": 1})
    content = phone.get(f"{session}/session.json").content
    scored = CliRunner().invoke(main, ["score", "-"], input=content)
    assert json.loads(scored.stdout)["totals"] == [3, 1] + [0] * 58
    assert importing(tmp_path / "other", content).stdout == "1 session imported.\n"


@pytest.mark.both_databases
@pytest.mark.parametrize("key", ["started_at", "saved_at"])
def test_an_odd_time_is_moved_to_between_1900_and_2200(phone, key):
    upload(
        phone,
        file_of(*(plain(**{key: t}) for t in ("0001-01-01T00:00+05:00", "9999-12-31T23:59-05:00"))),
    )
    stored = json.loads(phone.get("/export/sessions.json").content)["sessions"]
    assert [each[key][:10] for each in stored] == ["1900-01-01", "2200-12-31"]


@pytest.mark.both_databases
def test_a_stored_time_at_either_end_of_the_calendar_opens(phone, database):
    session = phone.start("plain", "Ana", "Ben")
    for time in (dt.datetime.min.replace(tzinfo=dt.UTC), dt.datetime.max.replace(tzinfo=dt.UTC)):
        with database.writing() as db:
            row = sessions.lock(db, session[3:])
            row.started_at = row.saved_at = time
        assert {phone.get(path).status for path in ("/", "/history", "/stats", session)} == {200}
        assert phone.stored(session)["started_at"] == time.isoformat()
