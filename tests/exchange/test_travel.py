"""A session goes from one Scorekeeper to another, and comes back."""

import json
import shutil

import pytest

from scorekeeper.engine.sheet import Sheet
from scorekeeper.exchange import offers
from scorekeeper.exchange.importer import LONG_IMPORT
from scorekeeper.sessions import players
from scorekeeper.settings import Settings
from scorekeeper.storage import groups
from scorekeeper.storage import players as stored_players
from tests.support.files import command, exported, file_of, importing, plain, upload
from tests.support.phones import ClientPhone, per_seat

FINISH = {"kind": "finish"}
ADD, KEEP = "[data-action=continue]", "[data-action=keep]"
STARTED = "2026-03-06T20:00:00+00:00"


@pytest.fixture
def folder(app, settings):
    return settings.data_dir


@pytest.fixture
def away(new_app, tmp_path):
    """A member of another Scorekeeper."""
    app = new_app(Settings(tmp_path / "away"))
    with app.extensions["database"].reading() as db:
        return ClientPhone(app).opening(f"/join/{groups.every(db)[0].key}")


def rounds(*scores):
    return [{"kind": "round", "scores": [score, 0]} for score in scores]


def evening(*scores, then=(), **keys):
    keys = {"id": "a", "started_at": STARTED, **keys}
    return plain(entries=[*rounds(*scores), *then], **keys)


def play(phone, session, *scores):
    phone.record(session, "round", per_seat("scores", scores))


def carry(phone, session, to):
    link = phone.get(session).html.select_one("#menu [href$='.json'][download]")
    return upload(to, phone.get(link["href"]).content)


def opened(page):
    return page.html.find("a", href=lambda href: href.startswith("/s/"))["href"]


def everything(phone):
    return json.loads(phone.get("/export/sessions.json").content)["sessions"]


def rename(database, old, new):
    with database.reading() as db:
        (player,) = (each.id for each in stored_players.every(db, 1) if each.name == old)
    players.rename(database, 1, player, new)


@pytest.mark.both_databases
def test_a_session_is_played_on_elsewhere_and_comes_back(phone, away, database):
    here = phone.start("plain", "Ana", "Ben")
    play(phone, here, 3, 1)
    there = opened(carry(phone, here, away))
    assert "The same here as in the file: 1." in carry(away, there, phone).text
    away.record(there, "join", {"name": "Cy"})
    play(away, there, 1, 9, 2)
    away.record(there, "finish")
    assert "Further on here than in the file: 1." in carry(phone, here, away).text
    rename(database, "Ana", "Anna")
    revision = phone.get(here).entry_form("round").fields["revision"]

    offer = carry(away, there, phone)
    assert "It has 3 more entries. Ana in the file is Anna here." in offer.text
    assert phone.entry_count(here) == 1
    for _tap in range(2):
        page = phone.get(phone.post(offer.form(ADD)).location)
        assert ("1 session continued." in page.text, opened(page)) == (True, here)
    assert phone.stored(here)["entries"] == away.stored(there)["entries"]
    assert phone.get(f"{here}/live?v={revision}").status == 200
    assert "Ben,1,1,10" in phone.get("/stats/league.csv?game=plain").text
    phone.undo(here)
    assert phone.entry_count(here) == 3
    assert phone.post(offer.form(ADD)).status == 409


@pytest.mark.parametrize("change", ["round", "undo", "bin"])
def test_a_save_between_the_offer_and_the_tap_is_noticed_and_kept(phone, change):
    session = opened(upload(phone, file_of(evening(1))))
    offer = upload(phone, file_of(evening(1, 2, 3)))
    if change == "round":
        play(phone, session, 7, 0)
    elif change == "undo":
        phone.undo(session)
    else:
        phone.post(phone.get(session).form("[data-action=delete]"))
    before, answer = everything(phone), phone.post(offer.form(ADD))
    assert (answer.status, everything(phone)) == (409, before)
    assert "has changed here meanwhile" in answer.alerts[0]
    shown = [form["data-action"] for form in answer.html.select("main form")]
    assert shown == {"round": ["keep"], "undo": ["continue"], "bin": []}[change]


def test_a_save_while_the_rest_is_being_added_is_kept(phone, folder, monkeypatch):
    session, save_entries = opened(upload(phone, file_of(evening(1)))), offers.save_entries

    def after_another_phone(*arguments, **keys):
        play(phone, session, 7, 0)
        return save_entries(*arguments, **keys)

    monkeypatch.setattr(offers, "save_entries", after_another_phone)
    result = importing(folder, file_of(evening(1, 2)), "--continue")
    assert (result.exit_code, phone.stored(session)["entries"]) == (1, rounds(1, 7))


def test_both_are_kept_once_and_a_later_file_continues_the_copy(phone, database):
    upload(phone, file_of(evening(1, 2)))
    rename(database, "Ben", "Benno")
    offer = upload(phone, file_of(evening(1, 5, 6, saved_at="2026-03-06T12:00:00+00:00")))
    here, in_file = (" ".join(each.text.split()) for each in offer.html.select(".versions > div"))
    assert "after 2 rounds Ana 3, Benno 0 Saved on" in here
    assert "after 3 rounds Ana 12, Ben 0 Saved on March" in in_file
    assert "They differ from round 2 on." in offer.text
    for _tap in range(2):
        assert "Both versions are kept." in phone.get(phone.post(offer.form(KEEP)).location).text
    phone.post(upload(phone, file_of(evening(1, 5, 6, 7))).form(ADD))
    phone.post(upload(phone, file_of(evening(9))).form(KEEP))
    assert {each["id"]: each["entries"] for each in everything(phone)} == {
        "a": rounds(1, 2),
        "a-copy-1": rounds(1, 5, 6, 7),
        "a-copy-2": rounds(9),
    }
    assert {tuple(each["players"]) for each in everything(phone)} == {("Ana", "Benno")}


def joins(name):
    return [{"kind": "join", "name": name}]


@pytest.mark.parametrize(
    ("stored", "file", "words"),
    [
        (evening(1), evening(1, players=["ANA", "ben"]), "The same here"),
        (evening(1), evening(1, players=["Mum", "Dad"]), "The same here"),
        (evening(1), evening(1, options={"target": 0}), "The same here"),
        (evening(then=joins("Cy")), evening(then=joins("Cyrus")), "The same here"),
        (evening(1), evening(1, title="Cup"), "another title, date, note or money value"),
        (evening(1), evening(1, unit_value="0.05"), "another title, date, note or money value"),
        (evening(1, 2), evening(1), "Further on here"),
        (evening(1), evening(1, 2, players=["Ana", "Bernd"]), "Bernd in the file is Ben here"),
        (evening(1, binned=True), evening(1, 2), "Restore it first"),
        (evening(1), evening(1, players=["Ben", "Ana"]), "players or their seats differ"),
        (evening(1), evening(1, 2, players=["Cy", "Di"], started_at=None), "seats differ"),
        (evening(1), evening(1, players=["Cy", "Ben"], then=joins("Ana")), "seats differ"),
        (evening(1), evening(1, dealer=1), "first dealer differ"),
        (evening(1), evening(1, options={"target": 50}), "house rules or the first dealer differ"),
        (evening(1, then=[FINISH]), evening(1, 2), "finished here, and played on in the file"),
    ],
)
@pytest.mark.slow
def test_a_known_session_is_compared_and_left_alone(folder, stored, file, words):
    importing(folder, file_of(stored))
    before, result = exported(folder), importing(folder, file_of(file))
    assert result.stdout == "0 sessions imported. 1 session was here already, and stays as it is.\n"
    assert (result.exit_code, exported(folder)) == (0, before)
    assert words in result.stderr


def test_a_file_from_before_a_correction_is_older_unless_it_was_saved_later(phone):
    session = opened(upload(phone, file_of(evening(1, 2))))
    phone.undo(session)
    play(phone, session, 5, 0)
    assert "Further on here" in upload(phone, file_of(evening(1, 2, saved_at=STARTED))).text
    later = upload(phone, file_of(evening(1, 2, saved_at="2199-01-01T00:00+00:00")))
    assert later.html.select(KEEP)


def test_uncounted_entries_come_along_and_the_details_stay(folder):
    importing(folder, file_of(evening(1, title="Here")))
    for uncounted in (rounds(2), rounds(2, 3)):
        file = evening(1, then=[FINISH], uncounted=uncounted, title="There", binned=True)
        assert "1 session continued." in importing(folder, file_of(file), "--continue").stdout
        (stored,) = exported(folder)["sessions"]
        assert (stored["uncounted"], stored["title"]) == (uncounted, "Here")
        assert "binned" not in stored
    assert command(folder, "verify").exit_code == 0


def test_the_command_does_only_what_its_flags_say(folder):
    long_id = "b" * 64
    importing(folder, file_of(evening(1), evening(1, id=long_id), evening(id="c", binned=True)))
    content = file_of(evening(1, 2), evening(2, id=long_id), evening(1, id="c"), evening(id="d"))
    before = exported(folder)
    dry = importing(folder, content, "--dry-run", "--continue", "--keep-both").stdout
    assert "Continued in the file: 2.\nDifferent here and in the file: 1.\n" in dry
    assert exported(folder) == before
    result = importing(folder, content, "--continue")
    assert result.stdout == (
        "1 session imported. 2 sessions were here already, and stay as they are. "
        "1 session continued.\n"
    )
    assert ("--keep-both" in result.stderr, "Restore it first" in result.stderr) == (True, True)
    assert "1 session added as a copy." in importing(folder, content, "--keep-both").stdout
    assert "0 sessions added as copies." in importing(folder, content, "--keep-both").stdout
    assert len(exported(folder)["sessions"]) == 5
    assert importing(folder, b"Ana,Ben\n1,2", "--rows", "results", "--continue").exit_code == 1


def test_many_offers_are_taken_with_one_tap_each(phone):
    ids = [str(number) for number in range(LONG_IMPORT)]
    upload(phone, file_of(*(evening(1, id=each) for each in ids)))
    changed = [evening(1, 2, id=each) for each in ids[:25]] + [evening(2, id=n) for n in ids[25:28]]
    page = upload(phone, file_of(*changed, *(evening(1, id=each) for each in ids[28:])))
    assert "Sessions not listed here: 8." in page.text
    page = phone.get(phone.post(page.form("[data-action=continue-all]")).location)
    assert "25 sessions continued." in page.text
    page = phone.get(phone.post(page.form("[data-action=keep-all]")).location)
    assert ("3 sessions added as copies." in page.text, page.html.select("main form")) == (True, [])
    assert sum(len(each["entries"]) for each in everything(phone)) == LONG_IMPORT + 25 + 3


@pytest.mark.both_databases
def test_an_unchanged_session_is_not_replayed(phone, monkeypatch):
    play(phone, phone.start("plain", "Ana", "Bärbel"), 3, 1)
    content = phone.get("/export/sessions.json").content
    monkeypatch.delattr(Sheet, "replay")
    assert "The same here as in the file: 1." in upload(phone, content).text


def test_a_faulty_file_is_refused_though_its_session_is_known(phone):
    upload(phone, file_of(evening(1)))
    for faulty in (evening(True), evening(1, dealer=False), evening(1, binned="no")):
        assert upload(phone, file_of(faulty)).status == 422


def test_an_offer_with_junk_or_without_its_upload_changes_nothing(phone, folder):
    upload(phone, file_of(evening(1)))
    form, before = upload(phone, file_of(evening(1, 2))).form(ADD), everything(phone)
    for name in ("seen", "session", "key"):
        assert phone.post(form, {name: "<\0>"}).status == 409
    spreadsheet = upload(phone, b"Ana,Ben\n1,2").location.replace("preview", "offers")
    assert phone.get(spreadsheet).location.startswith("/data")
    shutil.rmtree(folder / "uploads")
    assert "Choose it again." in phone.get(phone.post(form).location).text
    assert everything(phone) == before
