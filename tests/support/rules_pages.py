"""A game's rules page by a preset, as a set-up links to it."""

from urllib.parse import urlencode

from scorekeeper.games import all_games


def address(game, preset=None, **changes):
    settings = {**(all_games()[game].presets[preset].changes if preset else {}), **changes}
    sent = {name: "y" if on is True else "" if on is False else on for name, on in settings.items()}
    return f"/rules/{game}?{urlencode(sent)}"


def words(page, selector="#crib, article"):
    """What is written there, and the names of the pictured cards."""
    parts = page.tree.css(selector)
    pictured = [card.attrs["aria-label"] for part in parts for card in part.css(".face")]
    return " ".join(" ".join([*(part.text() for part in parts), *pictured]).split())
