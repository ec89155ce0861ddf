"""A table whose seats change, through the pages and the downloads."""

import pytest

from scorekeeper.exchange.session_file import score_session
from tests.support.phones import per_seat

NULL_LOST = {"soloist": 1, "contract": "null", "result": "lost"}


@pytest.fixture
def session(phone):
    session = phone.start("plain", "Ana", "Ben", "Cy")
    phone.record(session, "round", per_seat("scores", [1, 2, 3]))
    phone.record(session, "join", {"name": "Dora", "start": 2})
    phone.record(session, "leave", {"seat": 1})
    phone.record(session, "round", per_seat("scores", [10, None, 20, 30]))
    return session


def totals(phone, session):
    return [int(total) for total in phone.get(session).totals]


def correction(phone, session, index):
    return phone.get(f"{session}/entries/{index}").form(".panel[open] form")


def remove(phone, session, index):
    form = phone.get(f"{session}/entries/{index}").form('form[action$="/remove"]')
    assert phone.post(form).status == 303


def test_the_form_asks_only_for_those_at_the_table(phone, session):
    fields = phone.get(session).entry_form("round").fields
    assert [name for name in fields if "scores" in name] == ["scores-0", "scores-2", "scores-3"]


def test_the_downloads_agree_with_the_page(phone, session):
    assert totals(phone, session) == [11, 2, 23, 32]
    assert score_session(phone.stored(session)).standings.totals == (11, 2, 23, 32)
    assert phone.get(f"{session}/sheet.csv").text.splitlines()[1:] == [
        "1,1,2,3,,Dealt by Ana",
        ",,,,2,Dora joins",
        "2,10,,20,30,Dealt by Cy",
        "total,11,2,23,32,",
    ]
    rows = [line.split(",") for line in phone.get(f"{session}/rounds.csv").text.splitlines()[1:]]
    assert {row[4]: int(row[6]) for row in rows} == {"Ana": 11, "Ben": 2, "Cy": 23, "Dora": 32}


@pytest.mark.both_databases
def test_undo_takes_the_seat_away_and_redo_brings_it_back(phone, session):
    for _ in range(3):
        phone.undo(session)
    assert totals(phone, session) == [1, 2, 3]
    for _ in range(3):
        assert phone.post(phone.get(session).form("[data-action=redo]")).status == 303
    assert totals(phone, session) == [11, 2, 23, 32]


def test_a_round_from_before_the_changes_is_corrected_for_those_who_played_it(phone, session):
    assert phone.confirm(correction(phone, session, 0), {"scores-1": 7}).status == 303
    assert phone.stored(session)["entries"][0]["scores"] == [1, 7, 3]
    assert totals(phone, session) == [11, 7, 23, 32]


@pytest.mark.both_databases
def test_a_latecomers_name_and_start_can_be_corrected(phone, session):
    phone.confirm(correction(phone, session, 1), {"name": "Doris", "start": 5})
    assert "Dora" not in phone.get(f"{session}/sheet.csv").text
    assert totals(phone, session) == [11, 2, 23, 35]


def test_a_leaver_comes_back_by_removing_the_entry(phone, session):
    remove(phone, session, 2)
    assert "scores-1" in phone.get(session).entry_form("round").fields


def test_rounds_with_a_removed_latecomer_wait_to_be_mended(phone, session):
    remove(phone, session, 1)
    assert totals(phone, session) == [1, 2, 3]
    assert "for a table of 4" in phone.get(session).text
    phone.confirm(correction(phone, session, 2))
    assert totals(phone, session) == [11, 2, 23]


@pytest.mark.both_databases
def test_the_rematch_seats_those_who_stayed(phone, session):
    phone.record(session, "finish")
    rematch = phone.post(phone.get(session).form("[data-action=rematch]")).location
    stored = phone.stored(rematch)
    assert (stored["players"], stored["dealer"]) == (["Ana", "Cy", "Dora"], 1)


def test_there_may_be_more_seats_than_a_game_has_players(phone):
    session = phone.start("plain", "Ana", "Ben")
    for seat in range(2, 15):
        phone.record(session, "join", {"name": f"Guest {seat}", "start": seat})
        phone.record(session, "leave", {"seat": seat})
    phone.record(session, "round", per_seat("scores", [0, 0]))
    phone.record(session, "finish")
    assert totals(phone, session) == [0, 0, *range(2, 15)]
    assert "Guest 14 wins!" in phone.get(session).text


def test_a_join_cannot_be_removed_from_under_a_later_one(phone):
    session = phone.start("plain", "Ana", "Ben")
    for name in ("Dora", "Eli"):
        phone.record(session, "join", {"name": name})
    answer = phone.post(phone.get(f"{session}/entries/0").form("[action$=remove]"))
    assert (answer.status, "Someone joined later" in answer.alerts[0]) == (422, True)
    assert phone.post(phone.get(f"{session}/entries/1").form("[action$=remove]")).status == 303


def test_one_who_joins_after_the_last_line_has_a_total_in_the_csv(phone, session):
    phone.record(session, "join", {"name": "Eli"})
    assert ",plain,2,Eli,,0," in phone.get(f"{session}/rounds.csv").text.splitlines()[-1]


@pytest.mark.parametrize(
    ("game", "options", "entry", "offered"),
    [
        ("plain", {"lowest_wins": "y"}, ("round", per_seat("scores", [5, 40, 7])), "40"),
        ("plain", {}, ("round", per_seat("scores", [5, 40, 7])), ""),
        ("skat", {"scoring": "beer"}, ("game", NULL_LOST), "-46"),
        ("skat", {}, ("game", NULL_LOST), ""),
    ],
)
def test_where_points_are_penalties_the_worst_total_is_offered(
    phone, game, options, entry, offered
):
    session = phone.start(game, "Ana", "Ben", "Cy", **options)
    phone.record(session, *entry)
    assert phone.get(f"{session}/record/join").entry_form("join").fields["start"] == offered


def standing(phone, session):
    return [name.text for name in phone.get(session).html.select(".standings .name")]


def test_the_page_and_the_rematch_show_a_latecomer_where_they_sit(phone):
    session = phone.start("skat", "Ana", "Ben", "Cy")
    chips = phone.get(f"{session}/record/join").html.select("label:has([name=after])")
    assert [chip.text for chip in chips][::2] == ["Between Ana and Ben", "Between Cy and Ana"]
    phone.record(session, "join", {"name": "Dora", "after": 0})
    phone.record(session, "game", {**NULL_LOST, "soloist": 3})
    assert standing(phone, session) == ["Ana", "Dora", "Ben", "Cy"]
    assert phone.get(session).totals == ["0", "−46", "0", "0"]
    assert "Dora deals and sits out." in phone.get(session).text
    phone.record(session, "finish")
    rematch = phone.stored(phone.post(phone.get(session).form("[data-action=rematch]")).location)
    assert (rematch["players"], rematch["dealer"]) == (["Ana", "Dora", "Ben", "Cy"], 1)


def test_a_latecomers_place_can_be_corrected(phone, session):
    assert phone.confirm(correction(phone, session, 1), {"after": 0}).status == 303
    assert standing(phone, session) == ["Ana", "Dora", "Ben", "Cy"]
    assert totals(phone, session) == [11, 32, 2, 23]


def test_someone_who_went_home_comes_back_from_the_menu(phone, session):
    assert "Someone comes back" in phone.get(session).html.select_one("#menu").text
    phone.record(session, "back")
    phone.record(session, "round", per_seat("scores", [0, 5, 0, 0]))
    assert totals(phone, session) == [11, 7, 23, 32]
    assert "Someone comes back" not in phone.get(session).text
