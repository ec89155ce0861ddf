"""Names that look alike, look blank, or are written from right to left."""

import re

import pytest

from tests.support.files import file_of, plain, upload
from tests.support.history import player_page
from tests.support.phones import per_seat

HEBREW = "אבי"


def players(phone):
    return [name.text for name in phone.get("/players").html.select(".tile strong")]


def join(phone, session, name):
    return phone.post(phone.get(f"{session}/record/join").entry_form("join"), {"name": name})


def rename(phone, old, new):
    form = phone.get(player_page(phone, old)).form("[data-action=rename]")
    return phone.post(form, {"name": new})


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("O’Neil", "already"), ("O'Ne\u00adil", "already"), ("\u3164", "blank")],
    ids=ascii,
)
def test_every_form_refuses_a_lookalike_and_a_blank(phone, typed, cause):
    session = phone.start("plain", "O'Neil", "Ben")
    for answer in (
        phone.post(phone.get("/new/plain").form(), {"players": ["O'Neil", typed]}),
        join(phone, session, typed),
        rename(phone, "Ben", typed),
    ):
        assert answer.status == 422
        assert cause in answer.alerts[0]
        assert answer.html.select_one("input[aria-invalid]")["value"] == typed
    assert players(phone) == ["Ben", "O'Neil"]


def test_a_typed_lookalike_of_a_known_player_is_that_player(phone):
    phone.start("plain", "O'Neil", "Ana")
    session = phone.start("plain", "o’neil", "Ben")
    assert join(phone, session, "A\u200bna").status == 303
    assert phone.get(f"{session}/sheet.csv").text.startswith("\ufeffround,O'Neil,Ben,Ana,")
    assert players(phone) == ["Ana", "Ben", "O'Neil"]


def test_a_player_can_be_renamed_to_their_own_lookalike(phone):
    phone.start("plain", "O'Neil", "Ana")
    assert rename(phone, "O'Neil", "O’Neil").status == 303
    assert players(phone) == ["Ana", "O’Neil"]


def test_an_imported_pair_stays_apart_and_plays_on(phone):
    pair = ["O'Neil", "O’Neil"]
    upload(phone, file_of(plain(players=pair)))
    session = phone.get("/").html.select_one(".session-card")["href"]
    assert join(phone, session, "Cy").status == 303
    phone.record(session, "round", per_seat("scores", [1, 1, 1]))
    assert phone.get(session).totals == ["4", "2", "1"]
    for name in pair:
        assert phone.stored(phone.start("plain", name, "Cy"))["players"] == [name, "Cy"]
        assert rename(phone, name, name).status == 303


def test_a_right_to_left_name_is_isolated_wherever_it_shares_a_text(phone):
    session = phone.start("plain", HEBREW, "Ben", zero_sum="y")
    phone.record(session, "round", per_seat("scores", [-1, 1]))
    phone.record(session, "adjust", per_seat("amounts", [-1, 1]))
    phone.post(phone.get(f"{session}/result").form(), {"unit_value": "1"})
    gin = phone.start("gin", HEBREW, "Ben")
    phone.record(gin, "knock", {"knocker": 0, **per_seat("deadwood", [1, 5])})
    phone.record(phone.start("coech", HEBREW, "Ben", "Cy", "Dora"), "finish")
    for path in (session, f"{session}/result", gin, "/", "/history"):
        texts = phone.get(path).html.body.find_all(string=re.compile(HEBREW))
        shared = [text for text in texts if text.strip() != HEBREW]
        assert shared, path
        assert [text for text in shared if re.search(f"(?<!\u2068){HEBREW}", text)] == []
    text = phone.get(f"{session}/result").html.select_one("#result-text").text
    assert f"2. \u2068{HEBREW}\u2069: −2" in text
    assert "1. Ben: 2" in text
    assert phone.stored(session)["players"] == [HEBREW, "Ben"]
