"""What is replayed, and when, in a session of many rounds."""

import sqlite3
from contextlib import closing

import pytest

from scorekeeper.engine import sheet
from scorekeeper.web.session_page.routes import LINES_ON_A_PAGE
from tests.support.files import file_of, importing, plain
from tests.support.phones import per_seat

ROUNDS = LINES_ON_A_PAGE + 20


@pytest.fixture
def session(phone, settings):
    entries = [{"kind": "round", "scores": [1, 0]}] * ROUNDS
    importing(settings.data_dir, file_of(plain(entries=entries)))
    return phone.get("/").html.select_one(".session-card")["href"]


@pytest.fixture
def scored(session, phone, monkeypatch):
    """Every entry that goes through the rules once the session has been opened."""
    phone.get(session)
    apply, entries = sheet.apply, []
    monkeypatch.setattr(sheet, "apply", lambda *step: entries.append(step[-1]) or apply(*step))
    return entries


def test_undo_redo_editing_and_a_conflict_replay_only_a_few_entries(phone, session, scored):
    outdated = phone.get(session).entry_form("round")
    phone.undo(session)
    assert phone.post(phone.get(session).form("[data-action=redo]")).status == 303
    late = phone.get(f"{session}/entries/{ROUNDS - 2}").form()
    assert phone.confirm(late, {"scores-0": 5}).status == 303
    assert phone.get(f"{session}/entries/0").status == 200
    assert phone.post(outdated, per_seat("scores", [1, 2])).status == 409
    assert 0 < len(scored) < 40


def test_deleting_an_early_round_shows_its_effects_once_it_is_asked_for(phone, session):
    form = phone.get(f"{session}/entries/0").form("[action$=remove]")
    review = phone.post(form)
    assert review.html.select_one(".panel[open] .totals ins").text == str(ROUNDS - 1)
    assert phone.entry_count(session) == ROUNDS
    assert phone.post(review.form("[action$=remove]")).status == 303
    assert phone.entry_count(session) == ROUNDS - 1


def test_nothing_is_replayed_under_the_write_lock(phone, session, database, monkeypatch):
    def apply_if_unlocked(*step):
        other.execute("BEGIN IMMEDIATE")
        other.execute("ROLLBACK")
        return apply(*step)

    apply = sheet.apply
    monkeypatch.setattr(sheet, "apply", apply_if_unlocked)
    with closing(sqlite3.connect(database.file, timeout=0, isolation_level=None)) as other:
        assert (
            phone.confirm(phone.get(f"{session}/entries/0").form(), {"scores-0": 5}).status == 303
        )
        phone.undo(session)
        phone.record(session, "join", {"name": "Cy"})
        phone.record(session, "finish")
        assert phone.post(phone.get(session).form("[data-action=rematch]")).status == 303


def test_the_whole_sheet_comes_in_pages_that_miss_no_round(phone, session):
    last = phone.get(f"{session}/sheet")
    first = phone.get(f"{session}/sheet" + last.html.select_one("[rel=prev]")["href"])
    numbers = [int(th.text) for page in (first, last) for th in page.html.select("tbody th")]
    assert numbers == list(range(1, ROUNDS + 1))
    assert not first.html.select("[rel=prev]")
