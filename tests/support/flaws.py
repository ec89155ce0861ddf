"""What is wrong with a screen: axe in both themes, small targets, and scrolling sideways."""

from scorekeeper.web.language import offered
from tests.support.tables import NAMES

LONG_NAMES = [name.ljust(40, "m") for name in NAMES]
LANGUAGES = [code for code in ("en", "de") if code in offered()]
"""German has the longest words."""
COLOUR_RULES = ["color-contrast", "link-in-text-block"]
"""The themes differ only in their colours."""


def unfold_everything(player):
    player.page.locator("details").evaluate_all(
        "folds => folds.forEach((fold) => { fold.name = ''; fold.open = true; })"
    )


def flaws(player):
    """In the player's own theme, or in both if the player has none."""
    page = player.page
    page.wait_for_load_state()  # its text can be there before its styles
    found = [f"too small: {target}" for target in player.small_targets()]
    page.emulate_media(color_scheme=player.color_scheme or "light", reduced_motion="reduce")
    found += player.axe_findings()
    if not player.color_scheme:
        page.emulate_media(color_scheme="dark")
        found += player.axe_findings(runOnly=COLOUR_RULES)
    for text_size in ("200%", "100%"):
        page.evaluate("size => document.documentElement.style.fontSize = size", text_size)
        if overflow := player.sideways_overflow():
            found.append(f"{overflow} px too wide at {text_size} text")
    return [f"{page.url}: {flaw}" for flaw in found]


def flaws_at(player, *paths):
    found = []
    for path in paths:
        player.open(path)
        unfold_everything(player)
        found += flaws(player)
    return found
