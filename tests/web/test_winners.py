"""Every page says the same about who won."""

import pytest

from tests.support.phones import per_seat

FOUR = ("Ana", "Ben", "Cy", "Dora")


def words(page, selector):
    return [" ".join(found.get_text(" ").split()) for found in page.html.select(selector)]


def finished(phone, game, names, *rounds, **options):
    session = phone.start(game, *names, **options)
    for values in rounds:
        phone.record(session, "round", values)
    phone.record(session, "finish")
    return session


def assert_nobody_wins(phone, session, sentence, on_card):
    for path in (session, f"{session}/board", f"{session}/result"):
        page = phone.get(path)
        assert words(page, ".winners") == [sentence]
        assert words(page, ".leads") == []
    assert page.html.select_one("#result-text").text.endswith(sentence)
    assert words(phone.get("/history"), ".session-card small")[0].endswith(on_card)


def test_those_who_tie_ahead_of_another_share_the_win(phone):
    session = finished(phone, "plain", FOUR, per_seat("scores", [1, 1, 1, 0]))
    assert words(phone.get(session), ".winners") == ["Ana, Ben, and Cy win!"]
    assert "Ana, Ben, and Cy won together" in phone.get("/history").text


def test_a_losing_team_is_second_everywhere(phone):
    session = finished(phone, "coech", FOUR, {"team": 0, "points": "15"})
    assert "2. Ben and Dora: 4" in phone.get(f"{session}/result").text
    assert words(phone.get("/stats"), "#league tbody tr")[2:] == [
        "Ben 1 0 0% 2.0",
        "Dora 1 0 0% 2.0",
    ]


@pytest.mark.parametrize(
    ("game", "level"),
    [
        ("coech", {"team": 0, "points": "9.5", "recount": 41}),
        ("plain", per_seat("scores", [3] * 4)),
    ],
)
def test_nobody_wins_a_draw_and_it_ends_a_streak(phone, game, level):
    finished(phone, "plain", FOUR, per_seat("scores", [4, 3, 2, 1]))
    assert_nobody_wins(phone, finished(phone, game, FOUR, level), "It’s a draw.", "Draw")
    facts = words(phone.get("/stats/players/1"), ".facts div")
    assert {"Played 2", "Won 1", "Winning streak 0", "Longest streak 1"} <= set(facts)


def test_a_session_without_a_round_is_left_out_and_offered_to_the_bin(phone, new_phone):
    played = finished(phone, "plain", FOUR, per_seat("scores", [4, 3, 2, 1]))
    paths = ("/stats", "/stats?game=plain", "/stats/players/1", "/stats/players/2")
    before = [words(phone.get(path), "main") for path in paths]
    session = finished(phone, "plain", FOUR)
    sentence = "No round was played, so nobody wins."
    assert_nobody_wins(phone, session, sentence, "Finished without a round")
    assert [words(phone.get(path), "main") for path in paths] == before

    guest = new_phone().opening(phone.link(session, "score"))
    assert words(guest.get(session), "[data-action=bin]") == []
    assert words(phone.get(played), "[data-action=bin]") == []
    phone.post(phone.get(session).form("[data-action=bin]"))
    assert phone.stored(session)["binned"]


@pytest.mark.parametrize(
    ("options", "scores", "table", "best"),
    [
        ({"lowest_wins": "y"}, [12, 30, None], "lowest", ["Ana 12", "Ben 30"]),
        ({}, [-12, -30, None], "highest", ["Ana −12", "Ben −30"]),
    ],
)
def test_who_never_played_has_no_win_and_no_best_total(phone, options, scores, table, best):
    session = finished(phone, "plain", FOUR[:3], per_seat("scores", scores), **options)
    assert words(phone.get(session), ".winners") == ["Ana wins!"]
    assert words(phone.get("/stats?game=plain"), f"#{table} tbody tr") == best


@pytest.mark.parametrize("game", ["gin", "plain"])
def test_the_page_says_when_someone_is_past_the_target(phone, game):
    session = phone.start(game, "Ana", "Ben", target=100)
    phone.record(session, "adjust", per_seat("amounts", [99, 0]))
    assert "already reached" not in phone.get(session).text
    phone.record(session, "adjust", per_seat("amounts", [1, 0]))
    assert "Ana has already reached 100." in phone.get(session).text


def test_a_correction_that_makes_a_draw_says_so(phone):
    session = finished(phone, "plain", FOUR[:2], per_seat("scores", [2, 1]))
    form = phone.get(phone.get(session).html.select_one("[aria-label='Edit round 1']")["href"])
    review = phone.post(form.form("#forms .panel form"), per_seat("scores", [2, 2]))
    assert "The session would end without a winner." in review.text
