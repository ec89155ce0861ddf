"""A rules page teaches the game that its house rules stand for, and says whose choice is whose."""

import re

import pytest

from scorekeeper.games import all_games
from tests.support.rules_pages import address, words

SPANISH = (
    "Spanish deck",
    "counter-clockwise",
    "swords",
    "cups",
    "beat if you can",
    "must play one",
)
TEACHES = {
    ("blitz", None): (["52 cards", "Take a card and discard one"], ["Swap one card"]),
    ("blitz", "schwimmen"): (
        ["32 cards", "all three with the middle", "“swim”"],
        ["52", "stock", "iscard", "poverty", *(f"{rank} of " for rank in range(2, 7))],
    ),
    ("rummy", None): (["six jokers", "at least 40"], ["rules of American"]),
    ("rummy", "american"): (
        ["No jokers.", "three or four get seven", "The ace is always low."],
        ["Joker", "A joker", "13 cards", "two packs", "least 40", "need 40", "follow the king"],
    ),
    ("pocha", None): ([*SPANISH, "Each player in turn deals"], ["go clockwise"]),
    ("pocha", "quick"): ([*SPANISH, "1 up to 4, 3 down to 1"], ["Each player in turn deals"]),
    ("pocha", "oh_hell"): (
        ["52 cards", "go clockwise", "17 down to 1", "never have to beat"],
        [*SPANISH, "Each player in turn deals", "jester"],
    ),
    ("pocha", "wizard"): (
        ["60 cards", "go clockwise", "1 up to 20", "If it is a jester", "never have to beat"],
        [*SPANISH, "Each player in turn deals", "may not name", "52"],
    ),
    ("skat", "pub"): (["Ramsch when all pass."], ["If all pass, nobody scores."]),
    ("skat", "tournament"): (["If all pass, nobody scores."], ["Stop whenever"]),
}
"""What the page says, and what it must not."""
ONE_MORE = {
    "blitz": {"knocker_penalty": 3},
    "rummy": {"target": 500},
    "pocha": {"exact_bonus": 7},
    "skat": {"limit": 301},
}


@pytest.mark.parametrize(("game", "preset"), TEACHES)
@pytest.mark.parametrize("changed", [False, True])
def test_the_deck_the_deal_and_the_turn_are_the_presets(phone, game, preset, changed):
    shown = words(phone.get(address(game, preset, **(ONE_MORE[game] if changed else {}))))
    right, wrong = TEACHES[game, preset]
    assert [part for part in right if part not in shown] == []
    assert [part for part in wrong if part in shown] == []


@pytest.mark.parametrize(
    ("game", "changes", "shown"),
    [
        ("blitz", {"three_of_a_kind": True, "ghosts": False}, "52 cards"),
        ("rummy", {"scoring": "winner", "target": 500}, "six jokers"),
        ("pocha", {"deck": 52}, "beat if you can"),
    ],
)
def test_borrowing_a_rule_from_a_preset_does_not_change_the_game(phone, game, changes, shown):
    assert shown in words(phone.get(address(game, **changes)))


@pytest.mark.parametrize(
    ("game", "changes", "section"),
    [
        ("cego", {"counting": "twos"}, "counting"),
        ("cego", {"payment": "bands"}, "scoring"),
        ("cego", {"round_to": 1}, "scoring"),
        ("cego", {"bettel": 50}, "fixed-price"),
        ("coech", {"rounds": 8}, "end"),
        ("gin", {"big_gin_bonus": 31}, "gin"),
        ("gin", {"box_bonus": 25}, "end"),
        ("pocha", {"deal_passes": "back"}, "deal"),
        ("pocha", {"gold_rounds": 1}, "special-rounds"),
        ("preference", {"soloist_stakes": 3}, "scoring"),
        ("seventeen-four", {"bank_passes": True}, "crib"),
    ],
)
def test_what_a_table_has_chosen_is_no_app_default(phone, game, changes, section):
    usual, chosen = (phone.get(address(game, **each)).tree for each in ({}, changes))
    for part in (section, "house-rules"):
        assert len(chosen.css(f"#{part} .tag")) == len(usual.css(f"#{part} .tag")) - 1


@pytest.mark.parametrize("game", all_games())
def test_a_figure_under_several_cards_says_each_or_together(phone, game):
    groups = phone.get(address(game)).tree.css(".card-values > div:has(.face + .face)")
    assert [g.html for g in groups if re.fullmatch(r"[\d½]+", g.css_first("dd").text())] == []
