"""What is wrong with a screen: axe in both themes, small targets, and scrolling sideways."""

from tests.support.tables import NAMES

LONG_NAMES = [name.ljust(40, "m") for name in NAMES]
COLOUR_RULES = ["color-contrast", "link-in-text-block"]
"""The themes differ only in their colours."""


def unfold_everything(player):
    player.page.locator("details").evaluate_all(
        "folds => folds.forEach((fold) => { fold.name = ''; fold.open = true; })"
    )


def layout_flaws(player):
    """They depend on the words and the names, and are quick to find."""
    page = player.page
    page.wait_for_load_state()  # its text can be there before its styles
    found = [f"too small: {target}" for target in player.small_targets()]
    for text_size in ("200%", "100%"):
        page.evaluate("size => document.documentElement.style.fontSize = size", text_size)
        if overflow := player.sideways_overflow():
            found.append(f"{overflow} px too wide at {text_size} text")
    return [f"{page.url}: {flaw}" for flaw in found]


def flaws(player, colours=True):
    """With axe's findings, which take a second, mostly for the colours. Scan a screen once."""
    page, found = player.page, layout_flaws(player)
    page.emulate_media(color_scheme="light", reduced_motion="reduce")
    scanned = player.axe_findings(rules={rule: {"enabled": colours} for rule in COLOUR_RULES})
    if colours:
        page.emulate_media(color_scheme="dark")
        scanned += player.axe_findings(runOnly=COLOUR_RULES)
    return found + [f"{page.url}: {flaw}" for flaw in scanned]


def flaws_at(player, *paths, look=flaws):
    found = []
    for path in paths:
        player.open(path)
        unfold_everything(player)
        found += look(player)
    return found
