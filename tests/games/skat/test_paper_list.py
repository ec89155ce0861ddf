"""A tournament's list that was kept on paper, and the tie-break."""

import pytest

from scorekeeper.engine.common import Adjust, Leave
from scorekeeper.games.skat.entries import PaperList, Passed
from tests.games.skat.test_rules import game, skat
from tests.support.phones import per_seat

FOUR = ("Ana", "Ben", "Cy", "Dora")
LIST = {"points": [410, -36, 250, 0], "won": [9, 2, 6, 0], "lost": [1, 2, 0, 0]}
TYPED = {name: value for key in LIST for name, value in per_seat(key, LIST[key]).items()}


def tournament(players=4, **options):
    return skat(players, scoring="tournament", **options)


def test_a_list_shows_its_working():
    table = tournament().play(PaperList(**LIST))
    assert (table.totals, table.finished) == ([870, -6, 640, 90], True)
    assert table.working[0] == "Ana: 410 + 50 × (9 won − 1 lost) + 30 × 2 lost by the others = 870"


def test_a_list_scores_what_its_games_would_have():
    games = game(soloist=1), game("grand", 2, "lost", soloist=2), game(soloist=1)
    listed = PaperList(points=[0, 48, -144, 0, 0], won=[0, 2, 0, 0, 0], lost=[0, 0, 1, 0, 0])
    assert tournament(5).play(listed).totals == tournament(5).play(*games).totals


@pytest.mark.parametrize(
    ("changes", "where", "cause"),
    [
        ({"points": [410, -36, 250, 18]}, ("points", 3), "Dora must have 0 to 0 points"),
        ({"points": [410, -36, 107, 0]}, ("points", 2), "108 to 1,584 points"),
        ({"points": [410, 457, 250, 0]}, ("points", 1), "−1,020 to 456 points"),
        ({"won": [9, 2, 6, 251]}, ("won", 3), "0 to 250"),
        ({"lost": [1, -1, 0, 0]}, ("lost", 1), "0 to 250"),
        ({"lost": [1, None, 0, 0]}, ("lost", 1), "a number for Ben"),
        ({"won": [38, 2, 6, 0]}, ("won", None), "49 games, but this list has only 48"),
        (dict.fromkeys(LIST, [0] * 4), ("won", None), "at least one game"),
        ({"won": [9, 2, 6]}, ("won", None), "a table of 3"),
    ],
)
def test_figures_that_no_games_can_give_are_refused(changes, where, cause):
    refusal = tournament(rounds_each=12).refusal(PaperList(**LIST | changes))
    assert (refusal.field, refusal.seat) == where
    assert cause in str(refusal.reason)


def test_a_list_needs_an_empty_tournament_sheet():
    listed = PaperList(**LIST)
    assert "tournament scoring" in str(skat(4).refusal(listed).reason)
    for entry in (Passed(), Leave(seat=3)):
        assert "before the first round" in str(tournament().play(entry).refusal(listed).reason)
    assert tournament().play(Adjust(amounts=[0, 0, 0, -50]), listed).totals[3] == 40


def test_more_games_won_and_then_fewer_lost_break_a_tie():
    listed = PaperList(points=[200, 150, 230, 200], won=[2, 3, 3, 2], lost=[0, 0, 1, 0])
    table = tournament().play(listed)
    assert (table.totals, table.ranks) == ([330] * 4, [3, 1, 2, 3])


@pytest.mark.parametrize(
    ("scoring", "handicap", "ranks"), [("tournament", 74, 2), ("classic", 24, 1)]
)
def test_only_tournament_scoring_has_the_tie_break(scoring, handicap, ranks):
    table = skat(scoring=scoring).play(game(), Adjust(amounts=[handicap, 0, 0]))
    assert table.ranks == [ranks, 1, 3]


def test_the_form_is_folded_away_on_an_empty_sheet_and_can_be_corrected(phone):
    assert not phone.get(phone.start("skat", *FOUR)).tree.css("[data-entry=list]")
    session = phone.start("skat", *FOUR, scoring="tournament")
    assert phone.get(session).tree.css("details:not([open]):not([hidden]) > [data-entry=list]")
    refused = phone.post(phone.get(session).entry_form("list"), TYPED | {"points-3": 5})
    assert refused.tree.css_first("[aria-invalid]").attrs["name"] == "points-3"
    assert refused.entry_form("list").fields["points-1"] == "-36"
    phone.record(session, "list", TYPED)
    phone.confirm(phone.get(f"{session}/entries/0").form(), {"won-0": 10})
    assert phone.get(session).totals == ["920", "−6", "640", "90"]


def test_a_round_is_not_offered_to_become_a_list(phone):
    session = phone.start("skat", *FOUR, scoring="tournament")
    phone.record(session, "passed")
    for path in ("", "/entries/0", "/entries/0/insert/game"):
        assert not phone.get(session + path).tree.css("form[action$='/list']")


def test_the_result_and_the_statistics_have_the_games(phone):
    session = phone.start("skat", *FOUR, scoring="tournament")
    phone.record(session, "list", TYPED)
    page = phone.get(f"{session}/result")
    rows = [row.text(separator=" ").split() for row in page.tree.css("#solo-games tbody tr")]
    assert rows == [["Ana", "9", "1"], ["Cy", "6", "0"], ["Dora", "0", "0"], ["Ben", "2", "2"]]
    assert "1. Ana: 870 (won 9, lost 1)" in page.text
    assert "9 of 10" in phone.get("/stats?game=skat").text
