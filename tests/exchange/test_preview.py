"""Importing spreadsheets through the preview."""

import datetime as dt
import io
from unittest.mock import Mock

import pytest
from sqlmodel import select

from scorekeeper.exchange.importer import LONG_IMPORT
from scorekeeper.storage import uploads
from scorekeeper.storage.tables import UploadedFileRow, now
from scorekeeper.web.import_form import ImportForm
from tests.support.files import command, exported, file_of, importing, plain, stored_totals, upload
from tests.support.spreadsheets import ANSWERS, EXPECTED, SAMPLES, preview, workbook

EVENINGS = (SAMPLES / "many-evenings.csv").read_bytes()
CHANGES, IMPORT = {"rows": "changes"}, {"do": "import"}
UNASKED = {
    "zero-for-absent.csv": {"zero_is_absent": "y"},
    "extra-cell.csv": {"roles": ["left-out:#F", "left-out:v"]},
}


@pytest.fixture
def folder(app, settings):
    return settings.data_dir


def tap(phone, page, label):
    """The answer that has these words, or else what is typed as the answer."""
    question = page.html.select_one("[data-question]")
    if button := question.find("button", string=label):
        name, value = button["name"], button["value"]
        sent = [*page.form().fields.getlist(name), value] if name.endswith("s") else [value]
        fields = {name: sent}
    else:
        fields = {question.input["name"]: label}
    return phone.get(phone.post(page.form(), fields).location)


@pytest.mark.parametrize("name", ANSWERS)
@pytest.mark.slow
def test_each_sample_waits_for_its_answers(folder, phone, name):
    page = preview(phone, (SAMPLES / name).read_bytes())
    for label in ANSWERS[name]:
        assert not page.html.select("[value=import]")
        page = tap(phone, page, label)
    page = phone.get(phone.post(page.form(), UNASKED.get(name)).location)
    assert "imported." in phone.post(page.form(), IMPORT).text
    assert stored_totals(folder) == EXPECTED[name]["totals"]


@pytest.mark.both_databases
def test_nothing_is_stored_until_the_preview_is_confirmed(phone):
    phone.start("plain", "ANA", "Dora")
    first_view = preview(phone, EVENINGS)
    assert (first_view.alerts, phone.post(first_view.form(), IMPORT).status) == ([], 422)
    page = preview(phone, EVENINGS, CHANGES | {"wins": "lowest", "variant": "Uno"})
    assert ("New players: Ben, Cy." in page.text, "Uno" in phone.get("/").text) == (True, False)
    for _ in range(2):
        assert "2 sessions imported." in phone.post(page.form(), IMPORT).text
    assert "Ana,2,2,17" in phone.get("/stats/league.csv?variant=Uno").text.replace("ANA", "Ana")


def test_a_changed_choice_is_shown_before_it_is_imported(folder, phone):
    page = phone.post(preview(phone, EVENINGS, CHANGES).form(), IMPORT | {"variant": "cego"})
    assert (page.status, "Not imported yet" in page.alerts[0]) == (409, True)
    assert stored_totals(folder) == []
    phone.post(page.form(), IMPORT)
    assert [each["counts_as"] for each in exported(folder)["sessions"]] == ["cego", "cego"]


def test_a_file_that_has_grown_is_offered_to_replace(folder, phone):
    importing(folder, EVENINGS, "--rows", "changes", name="scores.csv")
    page = preview(phone, EVENINGS + b"5,7/2/25,A,1,,1", CHANGES)
    assert [" ".join(each.text.split())[-12:] for each in page.html.select(".versions dd")] == [
        "Ana 5, Cy 22",
        "Ana 6, Cy 23",
    ]
    assert phone.post(page.form(), IMPORT).alerts == ["Choose what to do with these sessions."]
    assert (
        "Replaced, and now in the bin: 1."
        in phone.post(page.form(), IMPORT | {"replaces": "replace"}).text
    )
    assert stored_totals(folder) == [{"Ana": 12, "Ben": 31}, {"Ana": 6, "Cy": 23}]


def test_several_files_go_in_together(folder, phone):
    form = phone.get("/data").form()
    files = [(io.BytesIO(each), "a\0<b>") for each in (EVENINGS, file_of(plain()))]
    address = phone.client.post(form.action, data={**form.fields.to_dict(), "file": files}).location
    page = phone.get(phone.post(phone.get(address).form(), CHANGES).location)
    page = phone.post(page.form(), IMPORT)
    assert ("3 sessions imported." in page.text, page.html.select("main b b")) == (True, [])


def test_the_choices_are_not_in_the_address(phone):
    tabs = {
        f"Evening of the club, no. {n}": [["Date", "A", "B"], [45000 + n, n, 1]] for n in range(40)
    }
    answer = phone.post(preview(phone, workbook(**tabs)).form(), {"tabs": [*tabs][1:], **CHANGES})
    assert len(answer.location) < 80
    assert "39 sessions were found." in phone.get(answer.location).text


def test_a_long_spreadsheet_shows_progress(phone):
    page = preview(
        phone, b"Ana,Ben" + b"\n1,2" * LONG_IMPORT, {"rows": "results", "date": "2025-01-01"}
    )
    answer = phone.post(page.form(), IMPORT)
    assert answer.html.select("progress")
    assert f"{LONG_IMPORT} sessions imported." in answer.text


@pytest.mark.parametrize("junk", ["\0", "9" * 5000, "<b>"], ids=range(3))
@pytest.mark.slow
def test_junk_in_a_choice_is_refused_or_harmless(folder, phone, junk):
    form = preview(phone, EVENINGS, CHANGES).form()
    for field in ImportForm():
        shown = phone.get(phone.post(form, {field.name: junk}).location)
        assert (shown.status, shown.html.select("main b")) == (200, []), field.name
        assert shown.alerts or field.name in ("keep_rows", "variant", "shown"), field.name


def test_an_upload_is_only_its_groups(folder, phone, new_phone):
    address = upload(phone, EVENINGS).location.partition("&group")[0]
    link = command(folder, "groups", "add", "Club").stdout.split("/join/")[1].strip()
    assert new_phone().opening(f"/join/{link}").get(address).location.startswith("/data")


def kept(database):
    with database.reading() as db:
        return len(db.exec(select(UploadedFileRow.token)).all())


@pytest.mark.both_databases
def test_uploads_are_kept_for_an_hour_and_only_a_few(phone, database, monkeypatch):
    addresses = [upload(phone, EVENINGS).location for _ in range(uploads.KEPT_PER_GROUP + 2)]
    assert kept(database) == uploads.KEPT_PER_GROUP
    monkeypatch.setattr(uploads, "now", lambda: now() + dt.timedelta(minutes=61))
    assert "no longer here" in phone.get(phone.get(addresses[-1]).location).text
    uploads.clear_expired(database)
    assert kept(database) == 0


def test_an_upload_that_would_fill_the_disk_is_refused_unwritten(phone, database, monkeypatch):
    monkeypatch.setattr(uploads, "disk_usage", lambda _folder: Mock(free=2 * len(EVENINGS)))
    answer = upload(phone, EVENINGS)
    assert (answer.status, "full" in answer.alerts[0], kept(database)) == (503, True, 0)


def test_the_previews_queries_do_not_grow_with_the_sessions(folder, phone, queries_of):
    address, counts = phone.post(preview(phone, EVENINGS).form(), CHANGES).location, []
    for sessions in (1, 20):
        importing(folder, file_of(*[plain()] * sessions))
        counts.append(len(queries_of(phone.get, address)))
    assert counts[0] == counts[1]
    assert "2 sessions were found." in phone.get(address).text
