"""A rematch's series, and the lifetime score of the same players."""

import pytest

from scorekeeper.sessions import load
from tests.support.evenings import FINISH, one_round, sheet_of, store
from tests.support.history import move_to_bin
from tests.support.phones import per_seat


def score(phone, path, which):
    """The number of sessions, and then each row."""
    parts = phone.get(path).html.select(f"#{which} small, #{which} tbody tr")
    return [" ".join(part.get_text().split()) for part in parts]


def play(phone, session, *scores):
    phone.record(session, "round", per_seat("scores", scores))
    phone.record(session, "finish")
    return session


def rematch(phone, session):
    return phone.post(phone.get(session).form("[data-action=rematch]")).location


@pytest.fixture
def first(phone):
    return play(phone, phone.start("plain", "Ana", "Ben"), 10, 30)


@pytest.mark.both_databases
def test_a_rematch_shows_the_series_before_its_first_round_and_at_its_end(phone, first):
    second = rematch(phone, first)
    so_far = ["1 session", "Ben 1 30", "Ana 0 10"]
    assert score(phone, second, "series") == score(phone, f"{second}/board", "series") == so_far
    phone.record(second, "round", per_seat("scores", [50, -5]))
    assert (score(phone, second, "series"), score(phone, f"{second}/result", "series")) == (
        [],
        so_far,
    )
    phone.record(second, "finish")
    play(phone, rematch(phone, second), 1, 2)
    for path in (second, f"{second}/result"):
        assert score(phone, path, "series") == ["2 sessions", "Ana 1 60", "Ben 1 25"]
    assert score(phone, first, "series") == []


def test_the_series_follows_an_earlier_sessions_changes_with_or_without_the_cache(phone, first):
    second = play(phone, rematch(phone, first), 4, 4)
    third = rematch(phone, second)
    assert score(phone, third, "series") == ["2 sessions", "Ben 1 34", "Ana 0 14"]
    move_to_bin(phone, second)
    assert score(phone, third, "series") == ["1 session", "Ben 1 30", "Ana 0 10"]
    phone.undo(first)
    assert score(phone, third, "series") == []
    phone.record(first, "round", per_seat("scores", [100, 0]))
    phone.record(first, "finish")
    cached = score(phone, third, "series")
    load.clear_cache()
    assert cached == score(phone, third, "series") == ["1 session", "Ana 1 110", "Ben 0 30"]


@pytest.mark.both_databases
def test_a_guest_sees_only_the_sessions_that_their_link_opens(phone, new_phone, database, first):
    store(database, one_round({"Ana": 1000, "Ben": 0}, FINISH))
    second = rematch(phone, first)
    early = new_phone().opening(phone.link(first, "watch"))
    late = new_phone().opening(phone.link(second, "score"))
    assert score(late, second, "series") == []
    third = rematch(phone, play(phone, second, 2, 1))
    for path in (third, f"{third}/result", f"{third}/live"):
        assert score(early, path, "series") == ["2 sessions", "Ben 1 31", "Ana 1 12"]
        assert score(late, path, "series") == ["1 session", "Ana 1 2", "Ben 0 1"]
        assert score(early, path, "lifetime") == score(late, path, "lifetime") == []
        assert score(phone, path, "lifetime") == ["3 sessions", "Ana 2 1,012", "Ben 1 31"]


@pytest.mark.both_databases
def test_the_lifetime_score_counts_just_these_players_in_this_game(phone, database):
    session = phone.start("plain", "Ana", "Ben")
    both = {"Ana": 500, "Ben": 0}
    store(database, one_round(both))
    store(database, one_round(both, FINISH), binned=True)
    canasta = store(database, one_round(both, FINISH), variant="Canasta")
    store(database, one_round(both, FINISH, lowest_wins=True))
    store(database, one_round(both | {"Cy": 0}, FINISH))
    store(database, one_round({"Ana": 500, "Cy": 0}, FINISH))
    store(database, sheet_of("plain", ["Ana", "Ben"], FINISH))
    store(database, sheet_of("blitz", ["Ana", "Ben"], {"kind": "showdown", "lowest": [1]}, FINISH))
    assert score(phone, session, "lifetime") == score(phone, canasta, "lifetime") == []
    store(database, one_round({"Ben": 7, "Ana": 3}, FINISH))
    assert score(phone, session, "lifetime") == ["1 session", "Ben 1 7", "Ana 0 3"]
    play(phone, session, 9, 1)
    assert score(phone, session, "lifetime") == ["2 sessions", "Ana 1 12", "Ben 1 8"]
    assert score(phone, phone.start("blitz", "Ben", "Ana"), "lifetime") == [
        "1 session",
        "Ana 1",
        "Ben 0",
    ]


def test_a_lifetime_score_that_is_the_series_is_not_repeated(phone, first):
    assert score(phone, rematch(phone, first), "lifetime") == []


def test_a_long_chain_takes_no_more_queries_and_a_usual_save_none(phone, queries_of, first):
    counts, session = [], first
    for rematches in (1, 6):
        for _ in range(rematches):
            session = play(phone, rematch(phone, session), 1, 0)
        counts.append(len(queries_of(phone.get, session)))
    assert counts[0] == counts[1]
    assert [query for query in queries_of(phone.get, session) if "counted" in query]
    session = rematch(phone, session)
    form = phone.get(session).entry_form("round")
    queries = queries_of(phone.post, form, per_seat("scores", [1, 0]), HX_Request="true")
    queries += queries_of(phone.get, f"{session}/live?v=0")
    assert not [query for query in queries if "counted" in query]


@pytest.mark.both_databases
def test_a_rematch_in_the_bin_is_offered_to_nobody(phone, new_phone, first):
    watcher = new_phone().opening(phone.link(first, "watch"))
    second = rematch(phone, first)
    page = watcher.get(first)
    assert "Go to the rematch" in page.text
    move_to_bin(phone, second)
    update = watcher.get(page.html.select_one("#poll")["hx-get"])
    assert (update.status, "Go to the rematch" in update.text) == (200, False)
    assert phone.get(first).html.select_one("[data-action=rematch] button").text == "Rematch"
    phone.post(phone.get(second).form("[data-action=restore]"))
    assert "Go to the rematch" in watcher.get(update.html.select_one("#poll")["hx-get"]).text


def test_where_the_lowest_wins_leaving_early_is_no_lead_in_the_series(phone):
    first = phone.start("plain", "Ana", "Ben", "Cy", lowest_wins="y")
    phone.record(first, "round", per_seat("scores", [1, 2, 9]))
    phone.record(first, "leave", {"seat": 2})
    second = rematch(phone, play(phone, first, 20, 30))
    assert score(phone, second, "series")[1:] == ["Ana 1 21", "Ben 0 32", "Cy 0 9"]
