"""What must hold of every rules page."""

import ast
from contextlib import suppress
from importlib.resources import files

import pytest
from selectolax.lexbor import LexborHTMLParser

from scorekeeper.engine.refusal import Refusal
from scorekeeper.games import all_games, package_of
from scorekeeper.web.views.rules import crib_of, render_rules

pytestmark = pytest.mark.parametrize("game", all_games().values(), ids=all_games())


@pytest.fixture
def page(app, game):
    with app.test_request_context():
        yield lambda house: LexborHTMLParser(render_rules(game, house))


def with_another(game, house, name):
    """The house rules with other values of one option, as far as they can be played."""
    option, now = house.options()[name], getattr(house, name)
    values = (now + 1, now - 1, now - 2) if option.span else option.choices or (True, False)
    for value in [[{"name": "Aces", "worth": 5}]] if option.lists_parts else values:
        with suppress(Refusal):
            if value != now:
                yield house.changed(
                    {name: value}, 4 if house.settings().get("teams") else game.players[0]
                )


def one_change_away(game):
    usual = game.house()
    presets = [usual.changed(preset.settings(str), 4) for preset in game.game_presets.values()]
    return presets + [
        house for name in usual.options() for house in with_another(game, usual, name)
    ]


def rules_named_by_refusals(game):
    sources = [file for file in files(package_of(game)).iterdir() if file.name.endswith(".py")]
    return {
        part.value
        for source in sources
        for node in ast.walk(ast.parse(source.read_text("utf-8")))
        if isinstance(node, ast.keyword) and node.arg == "rule"
        for part in ast.walk(node)
        if isinstance(part, ast.Constant)
    }


@pytest.mark.slow
def test_a_changed_house_rule_changes_the_crib(game, page):
    def crib(house):
        return page(house).css_first("#crib > dl").html

    def shows(name, house):
        others = [crib(other) for other in with_another(game, house, name)]
        return others and crib(house) not in others

    houses = [game.house(), *one_change_away(game)]  # some options need another to be on
    unseen = {name for name in game.house.options() if not any(shows(name, h) for h in houses)}
    assert unseen == set(getattr(crib_of(game), "NOT_SCORING", ()))


@pytest.mark.slow
def test_links_and_refusals_lead_to_sections_under_any_house_rules(game, page):
    named = rules_named_by_refusals(game)
    for tree in map(page, [game.house(), *one_change_away(game)]):
        ids = [element.id for element in tree.css("[id]")]
        sections = [section.id for section in tree.css("section[id]")]
        assert len(ids) == len(set(ids))
        assert [link.attrs["href"][1:] for link in tree.css(".contents a")] == sections
        assert {link.attrs["href"][1:] for link in tree.css("a[href^='#']")} <= set(ids)
        assert named <= set(sections)
