from scorekeeper.games import all_games
from tests.support.phones import per_seat


def test_a_card_has_the_scores_of_a_session_under_way_the_best_first(phone):
    session = phone.start("plain", "Ana", "Ben")
    phone.record(session, "round", per_seat("scores", [-2, 7]))
    card = phone.get("/").html.select_one(".scores")
    assert card.text.split() == ["Ben", "7", "Ana", "−2"]
    assert card.select_one(".leads bdi").text == "Ben"


def test_a_card_has_only_the_names_while_every_total_is_0(phone):
    session = phone.start("sixty-six", "Ana", "Ben")
    hand = {"winner": 1, "loser_had": "no_trick"}
    phone.record(session, "hand", hand)
    assert phone.get("/").html.select_one(".session-card .names").text == "Ana and Ben"
    phone.record(session, "hand", hand)
    phone.record(session, "hand", hand)
    assert phone.get("/").html.select_one(".scores .leads bdi").text == "Ben"


def test_every_unfinished_session_is_reached_with_no_more_queries(phone, queries_of):
    counts, started = [], []
    for more in (1, 24):
        started += [phone.start("plain", "Ana", "Ben") for _ in range(more)]
        counts.append(len(queries_of(phone.get, "/")))
    first = phone.get("/").html
    second = phone.get("/" + first.select_one("[rel=next]")["href"].partition("#")[0]).html
    cards = first.select(".session-card") + second.select("#older[open] .session-card")
    assert [card["href"] for card in cards] == started[::-1]
    assert counts[0] == counts[1]


def test_each_game_has_one_tile_which_names_what_else_it_is_for(phone):
    page = phone.get("/").html
    assert len(page.select(".emblem")) == len(all_games()) + 5  # the presets that are games
    assert "Oh Hell, Wizard" in page.select_one(".tile[href='/new/pocha']").text
    assert "Also for Oh Hell and Wizard" in phone.get("/rules").text
