"""The rules that a set-up links to are those that are chosen there."""

from urllib.parse import parse_qs, urlsplit

import pytest

from tests.support.rules_pages import words


def follow(phone, link, referrer):
    path = urlsplit(link).path
    return phone.get(path + phone.get(link, Referer=referrer).location)


def rules_link(page):
    return page.html.select_one("#rules")["href"]


def test_an_own_game_links_to_its_saved_rules_and_players(phone):
    phone.start("pocha", "Ana", "Ben", "Cy", "Dora", variant="Ours", exact_bonus=0, play_off=None)
    crib = words(phone.get(rules_link(phone.get("/new/pocha?variant=Ours"))), "#crib")
    assert "Exact bid: 0," in crib
    assert "Equal totals share a rank." in crib
    assert "for 4 players" in crib


def test_a_refused_set_up_links_to_what_was_typed(phone):
    typed = {"players": ["Ana"], "preset": "american", "target": 250}
    refused = phone.post(phone.get("/new/rummy").form(), typed | {"applied": "american"})
    assert refused.status == 422
    assert "reaches 250." in words(phone.get(rules_link(refused)), "#crib")


def test_without_scripts_each_preset_has_a_link_that_leaves_the_form_open(phone):
    page = phone.get("/new/blitz")
    links = {link.text: link for link in page.html.select("#setup noscript a")}
    assert "32 cards" in words(phone.get(links["Schwimmen"]["href"]), "#crib")
    assert links["Usual rules"]["href"] == "/rules/blitz"
    assert {link["target"] for link in [*links.values(), page.html.find(id="rules")]} == {"_blank"}


def test_the_rules_and_the_whole_way_back_outlast_a_change_of_language(phone):
    page = follow(phone, "/rules/blitz?lives=7", "/new/blitz?own=3&group=1&naming=1&lang=en")
    german = phone.get("/rules/blitz" + page.html.select_one(".foot [lang=de]")["href"])
    assert "7" in words(german, "#crib > dl > :nth-child(6)")
    for way_back in german.html.select(".bar a:first-child, main > .button"):
        back = urlsplit(way_back["href"])
        assert back.path == "/new/blitz"
        assert parse_qs(back.query) == {"own": ["3"], "group": ["1"], "naming": ["1"]}


@pytest.mark.parametrize(
    "junk",
    ["deck=x", "deck=", "deck=9" + "9" * 50, "schedule=%00", "play_off=2", "min_cards=40"],
)
def test_a_rule_that_cannot_be_played_is_named_and_left_out(phone, junk):
    page = phone.get(f"/rules/pocha?exact_bonus=17&players=3&{junk}")
    assert len(page.tree.css("nav + .notice li")) == 1
    assert "Exact bid: +17" in words(page, "#crib")
    assert "29 rounds for 3 players" in words(page, "#crib")


@pytest.mark.parametrize("players", ["", "0", "99", "-4", "four"])
def test_until_the_table_is_seated_the_rules_are_for_the_fewest_that_they_fit(phone, players):
    page = phone.get(f"/rules/cego?counting=twos&players={players}")
    assert "wins with 40 of 79." in words(page, "#crib")
