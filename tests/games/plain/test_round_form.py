import csv
import io

import pytest


@pytest.fixture
def session(phone):
    return phone.start("plain", "Ana", "Ben")


@pytest.mark.parametrize(
    ("typed", "score"),
    [
        ("2×500+300", 1300),
        ("10 - 2 x 3*2", -2),
        ("-2X5", -10),
        ("10+5-2", 13),
        (" −10 +  5 ", -5),
        ("+007-7", 0),
        ("1000000+1-1", 1_000_000),
    ],
)
def test_a_sum_is_saved_as_its_total_and_reopens_as_typed(phone, session, typed, score):
    phone.record(session, "round", {"scores-0": typed})
    assert phone.stored(session)["entries"] == [{"kind": "round", "scores": [score, None]}]
    assert phone.get(f"{session}/entries/0").form(".panel[open] form").fields["scores-0"] == typed


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"scores-0": "10+"}, "needs a number after it"),
        ({"scores-0": "10+-2"}, "needs a number after it"),
        ({"scores-0": "10+2/3"}, "not a number"),
        ({"scores-0": "2×"}, "a number on both sides"),
        ({"scores-0": "2*-5"}, "a number on both sides"),
        ({"scores-0": "1001x1000"}, "1,000,000"),
        ({"scores-0": "1" + "*1" * 50}, "at most 50 numbers"),
        ({"scores-0": "10+2.5"}, "whole number"),
        ({"scores-0": "1000000+1"}, "1,000,000"),
        ({"scores-0": "-1000000-1"}, "1,000,000"),
        ({"scores-0": "1000001-5"}, "1,000,000"),
        ({"scores-0": "+1" * 51}, "at most 50 numbers"),
        ({"scores-0": "10+5", "scores-0-minus": "y"}, "switch ± off"),
        ({"note": "x" * 201, "scores-0": "1"}, "the limit is 200"),
        ({"note": "a\0", "scores-0": "1"}, "control character"),
    ],
)
def test_a_refusal_stands_beside_its_box_with_nothing_lost(phone, session, typed, cause):
    answer, field = phone.post(phone.get(session).entry_form("round"), typed), next(iter(typed))
    assert answer.status == 422
    assert cause in answer.html.select_one(f"#round-{field}-error").text
    assert answer.entry_form("round").fields["scores-0"] == typed["scores-0"]
    assert phone.entry_count(session) == 0


def test_a_note_stays_text_on_the_sheet_and_in_a_spreadsheet(phone, session):
    note = '=1+1, "<b>Grand</b>"; 100%'
    phone.record(session, "round", {"scores-0": 5, "note": note})
    line = f"Dealt by Ana. Note: {note}"
    assert phone.get(session).html.select_one("#sheet .caption p").text == line
    rows = list(csv.reader(io.StringIO(phone.get(f"{session}/sheet.csv").text)))
    assert rows[1] == ["1", "5", "", line]


def test_a_note_alone_can_be_corrected(phone, session):
    phone.record(session, "round", {"scores-0": 5})
    form = phone.get(f"{session}/entries/0").form(".panel[open] form")
    assert phone.confirm(form, {"note": "Null"}).status == 303
    assert phone.stored(session)["entries"][0]["note"] == "Null"
