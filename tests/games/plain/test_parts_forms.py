"""Listing the parts of a score, and entering a round by them, without JavaScript."""

import pytest

from scorekeeper.sessions.load import clear_cache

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
    assert phone.post(form, {"counts-0": "0", "counts-1": "0", "scores-1": ""}).status == 303
    assert phone.stored(session)["entries"] == [{"kind": "round", "scores": [70, 0]}]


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


def house_form(phone, session):
    return phone.get(f"{session}/house").form()


@pytest.mark.parametrize(
    ("edit", "counts", "total"),
    [
        ({"parts-2-name": "Wild", "parts-2-worth": 1000}, [2, 40, 0], "960"),
        ({"parts-0-remove": "y"}, [40], "−40"),
        ({"parts-0-remove": "y", "parts-2-name": "Wild", "parts-2-worth": 1000}, [40, 0], "−40"),
        ({"parts-0-name": "Naturals", "parts-1-remove": "y"}, [2], "1,000"),
        (
            {"parts-0-name": "in hand", "parts-0-worth": -1}
            | {"parts-1-name": "Canastas", "parts-1-worth": 500},
            [40, 2],
            "960",
        ),
    ],
)
def test_each_count_stays_with_its_part_when_the_list_changes(phone, session, edit, counts, total):
    phone.record(session, "round", {"counts-0-0": 2, "counts-0-1": 40, "counts-1": ""})
    review = phone.post(house_form(phone, session), edit)
    assert len(review.html.select(".review tbody tr")) == (0 if total == "960" else 2)
    assert phone.post(review.form(".panel[open] form")).status == 303
    clear_cache()
    assert phone.get(session).totals == [total, "0"]
    assert phone.stored(session)["entries"][0]["counts"] == [counts, None]
    assert phone.get(session).html.select_one("#undo small").text == "New house rules"
    phone.undo(session)
    assert phone.stored(session)["entries"][0]["counts"] == [[2, 40], None]


def test_a_round_that_was_counted_by_other_parts_cannot_be_added(phone, session):
    stale = phone.get(session).entry_form("round").filled({"counts-0-1": 40, "counts-1": "0"})
    phone.confirm(house_form(phone, session), {"parts-0-remove": "y"})
    conflict = phone.post(stale)
    assert (conflict.status, "Add mine" in conflict.text) == (409, False)


def test_in_a_conflict_the_parts_stay_one_list_with_their_signs(phone, session):
    added = {"parts-2-name": "Fine", "parts-2-worth": 50, "parts-2-worth-minus": "y"}
    stale = house_form(phone, session).filled(added)
    phone.confirm(house_form(phone, session), {"parts-1-worth": -2, "target": 900})
    conflict = phone.post(stale)
    assert "Save mine anyway" not in conflict.text  # my list would take the others' counts
    offered = conflict.form(".panel[open] form").fields
    assert [offered[f"parts-{row}-worth"] for row in range(3)] == ["500", "-1", "-50"]
    assert offered["target"] == "900"


@pytest.mark.parametrize(
    "edit", [{"parts-0-name": "Naturals"}, {"parts-2-name": "A", "parts-2-worth": 5}]
)
def test_a_round_can_still_be_added_if_no_count_has_moved(phone, session, edit):
    stale = phone.get(session).entry_form("round").filled({"counts-0-1": 40, "counts-1": "0"})
    phone.confirm(house_form(phone, session), edit)
    conflict = phone.post(stale)
    assert "Add mine" in conflict.text
    phone.post(conflict.form(".panel[open] form"))
    assert phone.get(session).totals == ["−40", "0"]


def test_rounds_keep_their_scores_when_every_part_goes_and_comes_back(phone, session):
    phone.record(session, "round", {"counts-0-0": 2, "counts-0-1": 40, "counts-1": ""})
    for edit in ({"parts-0-remove": "y", "parts-1-remove": "y"}, ROWS):
        phone.confirm(house_form(phone, session), edit)
        clear_cache()
        assert phone.stored(session)["entries"] == [{"kind": "round", "scores": [960, None]}]


def test_the_review_says_where_counting_would_stop_when_the_parts_change_too(phone, session):
    for _ in range(2):
        phone.record(session, "round", {"counts-0-0": 1, "counts-1": ""})
    edit = {"parts-1-remove": "y", "target": 500}
    assert "Counting would stop at round 2." in phone.post(house_form(phone, session), edit).text
