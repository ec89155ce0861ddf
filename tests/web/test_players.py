"""Renaming, merging and hiding, none of which changes a score."""

import pytest

from scorekeeper.storage import groups
from tests.support.history import (
    edit_details,
    listed,
    move_to_bin,
    player_page,
    rename_from_a_page_left_open,
)
from tests.support.phones import per_seat


@pytest.fixture
def sessions(phone):
    """Anna has a seat in the first and comes late to the second. Ana plays in the third."""
    first, second, third = (phone.start("plain", name, "Ben") for name in ("Anna", "Cy", "Ana"))
    phone.record(second, "join", {"name": "Anna", "start": 5})
    for session, scores in ((first, [1, 2]), (second, [3, 4, 5]), (third, [7, 6])):
        phone.record(session, "round", per_seat("scores", scores))
        phone.record(session, "finish")
    return first, second, third


def form_of(phone, name, action):
    return phone.get(player_page(phone, name)).form(f"[data-action={action}]")


def merge_form(phone, name, into):
    into_id = player_page(phone, into).rpartition("/")[2]
    return form_of(phone, name, "merge").filled({"into": into_id})


def sheets(phone, sessions):
    return "".join(phone.get(f"{session}/sheet.csv").text for session in sessions)


@pytest.mark.both_databases
def test_renaming_changes_only_the_name(phone, sessions):
    before = sheets(phone, sessions)
    taken = phone.post(form_of(phone, "Anna", "rename"), {"name": "BEN"})
    assert taken.alerts == ["There is another player called Ben already."]
    assert phone.post(form_of(phone, "Anna", "rename"), {"name": "Hanna"}).status == 303
    assert sheets(phone, sessions) == before.replace("Anna", "Hanna") != before


@pytest.mark.both_databases
def test_merging_hands_over_seats_and_late_joins(phone, sessions):
    before = sheets(phone, sessions)
    merged = phone.confirm(merge_form(phone, "Anna", into="Ana"))
    assert merged.location == player_page(phone, "Ana")
    assert sheets(phone, sessions) == before.replace("Anna", "Ana") != before
    assert "Anna" not in phone.get("/players").text
    theirs = phone.get(merged.location).html.select_one("a[href^='/history']")["href"]
    assert len(listed(phone.get(theirs))) == 3


def test_a_merge_asks_again_if_a_name_has_changed_meanwhile(phone, sessions):
    asked = phone.post(merge_form(phone, "Anna", into="Ana"))
    phone.post(form_of(phone, "Ana", "rename"), {"name": "Dora"})
    assert "Dora takes over every session of Anna" in phone.post(asked.form()).text
    assert "Anna" in phone.get("/players").text


@pytest.mark.parametrize("how", ["seated", "binned", "late", "undone", "uncounted"])
@pytest.mark.both_databases
def test_two_who_ever_sat_at_one_table_are_not_merged(phone, how):
    late = how not in ("seated", "binned")
    session = phone.start("plain", "Ana", "Ben", "Cy", *([] if late else ["Anna"]))
    edit_details(phone, session, title="Whitsun", date="2025-06-08")
    if how == "uncounted":
        phone.record(session, "leave", {"seat": 2})
        phone.record(session, "round", per_seat("scores", [1, 2]))
    if late:
        phone.record(session, "join", {"name": "Anna"})
    if how == "binned":
        move_to_bin(phone, session)
    elif how == "undone":
        phone.undo(session)
    elif how == "uncounted":
        phone.confirm(phone.get(f"{session}/entries/0").form(".panel[open] form"), {"seat": 1})
        assert phone.stored(session)["uncounted"][-1]["name"] == "Anna"
    for name, into in (("Anna", "Ana"), ("Ana", "Anna")):
        answer = phone.post(merge_form(phone, name, into), {"seen": "anything"})
        assert answer.status == 422
        assert "both sat at the table in “Whitsun” on June 8, 2025" in answer.alerts[0]


@pytest.mark.both_databases
def test_a_merged_players_page_renames_nobody_else(phone):
    answer = rename_from_a_page_left_open(phone)
    assert (answer.status, "merged or deleted" in answer.alerts[0]) == (404, True)
    assert "Mistaken" not in phone.get("/players").text


@pytest.mark.both_databases
def test_a_hidden_player_leaves_the_pickers_and_keeps_their_scores(phone, sessions):
    before = sheets(phone, sessions)
    for offered in (False, True):
        phone.post(form_of(phone, "Anna", "hide"))
        assert ("Anna" in phone.get("/new/plain").text) is offered
        assert ("Anna" in phone.get("/history").html.form.get_text()) is offered
        assert sheets(phone, sessions) == before


@pytest.mark.both_databases
def test_another_groups_players_are_out_of_reach(phone, new_phone, database, sessions):
    with database.writing() as db:
        club = groups.add(db, "Club")
    other = new_phone().opening(f"/join/{club.key}")
    other.start("plain", "Eli", "Flo")
    ana = player_page(phone, "Ana")
    assert other.get(ana).status == other.get("/players/" + "9" * 30).status == 404
    answer = other.post(form_of(other, "Eli", "merge"), {"into": ana.rpartition("/")[2]})
    assert answer.alerts == ["Choose a player."]
    assert "Ana" not in other.get("/players").text + other.get("/history").text
