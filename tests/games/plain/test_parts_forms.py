"""Listing the parts of a score, and entering a round by them, without JavaScript."""

import pytest

CANASTAS, IN_HAND = {"name": "Canastas", "worth": 500}, {"name": "In hand", "worth": -1}
ROWS = {
    **{"parts-0-name": "Canastas", "parts-0-worth": 500},
    **{"parts-3-name": " In  hand ", "parts-3-worth": 1, "parts-3-worth-minus": "y"},
}


@pytest.fixture
def session(phone):
    return phone.start("plain", "Ana", "Ben", "Cy", "Dora", teams=2, variant="Ours", **ROWS)


def error(answer, field):
    assert answer.status == 422
    return answer.html.select_one(f"[id$='{field}-error']").text


def test_empty_rows_are_left_out_and_a_row_can_be_deleted(phone, session):
    assert phone.stored(session)["options"]["parts"] == [CANASTAS, IN_HAND]
    form = phone.get("/games/1").form("[data-action=house]")
    assert phone.post(form, {"parts-0-remove": "y", "parts-0-worth": "junk"}).status == 303
    again = phone.post(phone.get("/new/plain?variant=Ours").form()).location
    assert phone.stored(again)["options"]["parts"] == [IN_HAND]


@pytest.mark.parametrize(
    ("typed", "field", "cause"),
    [
        ({"parts-5-name": "canastas", "parts-5-worth": 300}, "parts-5", "“canastas” already"),
        ({"parts-5-name": "Aces"}, "parts-5", "What is “Aces” worth?"),
        ({"parts-5-worth": 20}, "parts-5", "Enter a name."),
        ({"parts-5-name": "Aces", "parts-5-worth": "2.5"}, "parts-5-worth", "whole number"),
    ],
)
def test_a_bad_part_is_refused_in_its_row_with_the_rules_unfolded(phone, typed, field, cause):
    answer = phone.post(phone.get("/new/plain").form(), {"players": ["A", "B"], **ROWS, **typed})
    assert cause in error(answer, field)
    assert answer.html.select_one("#house[open]")
    assert all(answer.form().fields[name] == str(text) for name, text in typed.items())


def test_a_round_is_counted_by_its_parts_and_reopens_as_typed(phone, session):
    phone.record(session, "round", {"counts-0-0": 2, "counts-0-1": "2x20+5", "counts-1": "0"})
    assert phone.stored(session)["entries"] == [{"kind": "round", "counts": [[2, 45], [0, 0]]}]
    assert (
        "Ana and Cy: Canastas 2 × 500, In hand −45 = 955" in phone.get(f"{session}/sheet.csv").text
    )
    form = phone.get(f"{session}/entries/0").form()
    assert (form.fields["counts-0-1"], form.fields["counts-1"]) == ("2x20+5", "0")
    phone.confirm(form, {"counts-1-0": 1})
    page = phone.get(session)
    assert page.totals == ["955", "500"]
    assert "It was: Ana and Cy (Canastas 2 × 500, In hand −45), Ben and Dora (0)" in page.text


def test_an_untouched_side_is_asked_whether_it_scored_0_or_sat_out(phone, session):
    answer = phone.post(phone.get(session).entry_form("round"), {"counts-0-0": 1})
    assert error(answer, "counts-1") == "Nothing is entered for Ben and Dora yet."
    checked = phone.post(answer.entry_form("round"), {"counts-1": "", "do": "check"})
    assert [gain.text for gain in checked.html.select(".gains b")] == ["+500", "–"]
    assert phone.post(checked.entry_form("round")).status == 303
    assert phone.stored(session)["entries"][0]["counts"] == [[1, 0], None]


def test_whole_scores_can_stand_in_for_the_parts_but_not_beside_them(phone, session):
    form = phone.get(session).entry_form("round").filled({"scores-0": 70, "scores-1": 5})
    assert "not both" in error(phone.post(form, {"counts-1-0": 1}), "scores")
    assert phone.post(form, {"counts-1": "0"}).status == 303
    assert phone.stored(session)["entries"] == [{"kind": "round", "scores": [70, 5]}]


def test_a_count_below_0_is_refused_beside_its_box(phone, session):
    answer = phone.post(phone.get(session).entry_form("round"), {"counts-1-1": "-45"})
    assert "worth gives the sign" in error(answer, "counts-1-1")


def test_another_worth_from_the_start_rescores_the_rounds(phone, session):
    phone.record(session, "round", {"counts-0-0": 2, "counts-1-1": 10})
    assert phone.confirm(phone.get(f"{session}/house").form(), {"parts-0-worth": 300}).status == 303
    assert phone.get(session).totals == ["600", "−10"]


def test_an_own_game_has_a_crib_of_its_rules(phone, session):
    for path in (
        f"{session}/rules",
        phone.get("/games/1").html.select_one("[href^='/rules']")["href"],
    ):
        page = phone.get(path).html
        assert page.h1.text == "Rules: Ours"
        crib = " ".join(page.select_one("#crib").get_text(" ").split())
        assert "2 teams" in crib
        assert "+500 Canastas −1 In hand" in crib
