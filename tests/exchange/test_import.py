import json

import pytest
from sqlmodel import select

from scorekeeper.exchange.importer import LONG_IMPORT
from scorekeeper.storage import Unavailable, edits
from scorekeeper.storage import sessions as store
from scorekeeper.storage.tables import PlayerRow
from tests.support.files import command, exported, file_of, importing, plain, upload

MB = 1024 * 1024
FINISH = {"kind": "finish"}


@pytest.fixture
def folder(app, settings):
    return settings.data_dir


def test_twins_without_an_id_are_both_kept_and_never_added_again(folder):
    assert importing(folder, file_of(plain(), plain())).stdout == "2 sessions imported.\n"
    reordered = dict(reversed(plain().items()))
    again = importing(folder, file_of(plain(title="New"), reordered, plain()))
    assert again.stdout.startswith("1 session imported. Here already, and left as they are: 2.")
    assert len(exported(folder)["sessions"]) == 3


def test_one_file_may_go_into_two_groups(folder):
    command(folder, "groups", "add", "Club")
    for flags in ([], ["--group", "club"]):
        assert importing(folder, file_of(plain(id="a")), *flags).stdout == "1 session imported.\n"
        assert [session["id"] for session in exported(folder, *flags)["sessions"]] == ["a"]


def test_sessions_of_one_day_keep_the_order_of_the_file(folder):
    importing(folder, file_of(*(plain(id=name, date="2026-01-02") for name in "qazwsx")))
    assert [session["id"] for session in exported(folder)["sessions"]] == list("qazwsx")


def test_the_groups_players_keep_their_spelling_and_stay_shown(folder):
    importing(folder, file_of(plain()))
    importing(folder, file_of(plain(players=["ANA", "Cy"]), hidden_players=["ana", "Cy"]))
    after = exported(folder)
    assert (after["sessions"][1]["players"], after["hidden_players"]) == (["Ana", "Cy"], ["Cy"])


def test_an_imported_entry_can_be_undone(folder, database, phone):
    importing(folder, file_of(plain(entries=[*plain()["entries"], FINISH])))
    with database.reading() as db:
        (session_id,) = store.ids_by_date(db, 1, store.Filter())
    phone.undo(f"/s/{session_id}")
    assert phone.stored(f"/s/{session_id}")["entries"] == plain()["entries"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_a_file_is_read_as_editors_save_it(folder, encoding):
    text = json.dumps(
        {"format": 1, "sessions": [plain(title="Cöch")]}, ensure_ascii=False, indent=1
    )
    importing(folder, text.replace("\n", "\r\n").encode(encoding))
    assert exported(folder)["sessions"][0]["title"] == "Cöch"


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"title": "Friday", "entries": [FINISH, FINISH]}, "2 (Friday), entry 2: The session has"),
        ({"players": ["Ana"]}, "2: Plain"),
        ({"id": "first"}, "2 (first): Session 1 has the same “id”."),
        ({"id": 7}, "“id” can’t be used. It must be text"),
        ({"id": " "}, "“id” can’t be used. It is empty."),
        ({"id": "x" * 65}, "the limit is 64"),
        ({"title": "x" * 81}, "“title” can’t be used. That is 81 characters long"),
        ({"title": "\ud800"}, "“title” can’t be used. That has a control character"),
        ({"note": "\0"}, "“note” can’t be used. That has a control character"),
        ({"date": "2026-02-30"}, "“date” can’t be used. Enter a date"),
        ({"date": "01/02/2026"}, "“date” can’t be used. Enter a date"),
        ({"started_at": "2026-01-02T20:00"}, "“started_at” can’t be used."),
        ({"id": "b", "rematch": "first", "rematch_of": "first"}, "leads back to its own start"),
        ({"unit_value": "NaN"}, "“unit_value” can’t be used."),
        ({"binned": "no"}, "“binned” can’t be used."),
        ({"uncounted": {}}, "“uncounted” must be a list."),
        ({"uncounted": [FINISH]}, "entry 2: This entry fits"),
        ({"uncounted": [{"kind": "join", "name": " "}]}, "entry 2: Enter a name."),
        ({"uncounted": [{"kind": "adjust", "amounts": [], "note": "\0"}]}, "entry 2: That has a"),
        ({"entries": [{"kind": "\ud800"}]}, "entry 1: Plain"),
    ],
)
def test_a_refusal_names_its_cause_and_imports_nothing(folder, phone, keys, words):
    content = file_of(plain(id="first"), plain(**keys))
    result, answer = importing(folder, content), upload(phone, content)
    assert (result.exit_code, answer.status) == (1, 422)
    assert words in result.stderr
    assert words in answer.alerts[0]
    assert exported(folder)["sessions"] == []


def test_an_error_while_saving_leaves_nothing_behind(folder, phone, database, monkeypatch):
    insert = edits.insert

    def insert_and_fail(*arguments):
        insert(*arguments)
        raise Unavailable("The disk is full.")

    monkeypatch.setattr(edits, "insert", insert_and_fail)
    assert upload(phone, file_of(plain())).status == 503
    assert exported(folder)["sessions"] == []
    with database.reading() as db:
        assert db.exec(select(PlayerRow)).all() == []


def test_a_long_import_shows_progress(folder, phone):
    content = file_of(*[plain()] * LONG_IMPORT)
    answer = upload(phone, content)
    assert "Content-Length" not in answer.headers
    assert [bar["value"] for bar in answer.html.select("progress")][::10] == ["0", "100", "200"]
    assert "200 sessions imported." in answer.html.select_one("[role=status]").text
    assert (
        "Sessions checked: 100 of 200\n" in importing(folder, content.replace(b"Ana", b"Al")).stderr
    )


def test_a_long_import_ends_with_its_refusal(folder, phone):
    answer = upload(phone, file_of(*[plain()] * LONG_IMPORT, plain(date="2026-01-02", dealer=7)))
    assert answer.alerts[0].startswith("Nothing was imported. Session 201 (2026-01-02): ")
    assert exported(folder)["sessions"] == []


@pytest.mark.parametrize(("size", "status"), [(20 * MB, 200), (20 * MB + 1, 413), (21 * MB, 413)])
def test_an_upload_may_have_20_mb(phone, size, status):
    assert upload(phone, file_of(plain()).ljust(size)).status == status


@pytest.mark.parametrize(
    ("content", "name", "words"),
    [
        (b"", "", "Choose a file first."),
        (file_of(format="1"), "a.json", "“format” takes whole numbers only."),
        (file_of(plain())[:-9], "a.json", "the JSON breaks at line 1"),
        (b"", "a.json", "save them as .xlsx"),
        (b'{"games": []}', "a.json", "save them as .xlsx"),
        (file_of(hidden_players=[1]), "a.json", "“hidden_players” must be a list of names."),
        (file_of(hidden_players={}), "a.json", "“hidden_players” must be a list of names."),
    ],
)
def test_an_upload_that_is_no_session_file_is_refused(phone, content, name, words):
    answer = upload(phone, content, name)
    assert answer.status == 422
    assert words in answer.alerts[0]


def test_a_sessions_link_reaches_none_of_it(phone, new_phone):
    session = phone.start("plain", "Ana", "Ben")
    guest = new_phone().opening(phone.link(session, "score"))
    form = guest.get(session).entry_form("round")
    form.action = "/import"
    answers = guest.get("/data"), guest.get("/export/sessions.json"), guest.post(form)
    assert [answer.status for answer in answers] == [403] * 3


def test_an_uncounted_entry_that_no_rule_would_take_is_still_drawn(folder, phone):
    uncounted = [{"kind": "options", "changes": {"next_dealer": "Winner", "chess": 1}}]
    importing(folder, file_of(plain(game="gin", entries=[FINISH], uncounted=uncounted)))
    session = phone.get("/history").html.select_one(".session-card")["href"]
    for page in ("", "/sheet"):
        assert "Who deals next: Winner" in phone.get(session + page).text


def test_null_counts_as_missing(folder):
    keys = dict.fromkeys(("options", "entries", "dealer", "title"))
    assert importing(folder, file_of(plain(**keys))).stdout == "1 session imported.\n"
