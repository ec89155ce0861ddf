"""A session's title, date and note, and the bin."""

import pytest

from tests.support.history import details_form, edit_details, move_to_bin
from tests.support.phones import Form, per_seat


@pytest.fixture
def session(phone):
    session = phone.start("plain", "Ana", "Ben")
    edit_details(phone, session, title="Friday", date="2025-05-02", note="Rain\r\nall day")
    return session


def details(phone, session):
    stored = phone.stored(session)
    return stored["title"], stored["date"], stored["note"]


@pytest.mark.both_databases
def test_other_phones_get_the_new_title(phone, session):
    revision = phone.get(session).entry_form("round").fields["revision"]
    edit_details(phone, session, title="<b>Final</b>")
    assert phone.get(f"{session}/live?v={revision}").html.h1.get_text() == "<b>Final</b>"


@pytest.mark.parametrize(
    ("field", "typed", "cause"),
    [
        ("title", "x" * 81, "the limit is 80"),
        ("date", "", "a date that exists"),
        ("date", "2025-02-29", "a date that exists"),
        ("note", "x" * 201, "the limit is 200"),
        ("note", "a\0b", "control character"),
    ],
)
def test_a_bad_detail_is_kept_in_the_form_and_saves_nothing(phone, session, field, typed, cause):
    answer = phone.post(details_form(phone, session), {"title": "New", field: typed})
    shown = typed.replace("\0", "\ufffd")  # as any browser reads a NUL
    assert (answer.status, answer.form().fields[field]) == (422, shown)
    assert cause in answer.html.select_one(f"#form-{field}-error").get_text()
    assert details(phone, session) == ("Friday", "2025-05-02", "Rain\nall day")


@pytest.mark.both_databases
def test_two_phones_that_change_different_details_keep_both(phone, session):
    slower = details_form(phone, session)
    edit_details(phone, session, note="Sun", date="2025-05-03")
    for _ in ("sent", "sent again"):
        assert phone.post(slower, {"title": "Final", "note": "Rain\r\nall day"}).status == 303
    assert details(phone, session) == ("Final", "2025-05-03", "Sun")


def test_the_second_to_change_one_detail_is_shown_the_first_change(phone, session):
    slower = details_form(phone, session)
    edit_details(phone, session, title="Theirs", note="Sun")
    answer = phone.post(slower, {"title": "Mine", "date": "2025-05-03"})
    assert (answer.status, "“Theirs”" in answer.alerts[0]) == (409, True)
    assert details(phone, session) == ("Theirs", "2025-05-02", "Sun")
    assert phone.post(answer.form()).status == 303
    assert details(phone, session) == ("Mine", "2025-05-03", "Sun")


def test_spaces_alone_are_no_change_that_could_overwrite_another(phone, session):
    edit_details(phone, session, title="Friday night")
    slower = details_form(phone, session)
    edit_details(phone, session, title="Theirs")
    assert phone.post(slower, {"title": "Friday  night", "note": "Sun"}).status == 303
    assert details(phone, session) == ("Theirs", "2025-05-02", "Sun")


def test_a_score_link_edits_the_details_but_cannot_bin(phone, new_phone, session):
    scorer = new_phone().opening(phone.link(session, "score"))
    edit_details(scorer, session, title="Final")
    assert not scorer.get(f"{session}/details").html.select("[data-action=bin]")
    assert scorer.post(Form(f"{session}/bin", details_form(scorer, session).fields)).status == 403


@pytest.mark.both_databases
def test_a_binned_session_takes_no_saves_until_it_is_restored(phone, new_phone, session):
    watcher = new_phone().opening(phone.link(session, "watch"))
    scores = phone.get(session).entry_form("round").filled(per_seat("scores", [1, 2]))
    retitling, before = details_form(phone, session), phone.stored(session)
    page = phone.get(move_to_bin(phone, session).location)
    assert "in the bin" in page.html.select_one("#forms").get_text()
    assert not page.html.select("form[data-entry]")
    assert phone.post(scores).status == 409
    assert (
        phone.post(scores, {"revision": page.html.find(id="forms")["data-revision"]}).status == 422
    )
    assert "Restore it first" in phone.post(retitling, {"title": "Final"}).alerts[0]
    assert watcher.get(session).status == 404

    assert phone.post(page.form("[data-action=restore]")).location == session
    assert watcher.stored(session) == before
    phone.record(session, "round", per_seat("scores", [1, 2]))
