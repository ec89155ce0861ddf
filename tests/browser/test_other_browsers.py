"""One evening in each of the other two engines, on plain http."""

import pytest

from tests.support.other_browsers import ORIGIN, Tab, firefox, webkit
from tests.support.phones import per_seat

SAVE = "#forms .panel[open] .primary"
MENU = "[popovertarget=menu]"


@pytest.fixture(params=[webkit, firefox])
def tab(request, server, tmp_path):
    with request.param(server.port, tmp_path) as browser:
        yield Tab(browser)


def test_an_evening(tab, server, friend):
    tab.open("/")
    tab.wait_for([False, 390], "[isSecureContext, innerWidth]")
    tab.type_in("#link", ORIGIN + server.group_link)
    tab.tap("[data-action=open-link] button")
    tab.tap("[href$='/new/plain']")
    for seat, name in enumerate(("Ana", "Ben"), start=1):
        tab.type_in(f".seating > :nth-child({seat}) input", name)
    tab.tap("#setup .primary")
    tab.sees("[data-total]", "0", "0")
    session = tab.run("return location.pathname")

    # The menu opens over the page, and a tap beside it closes it.
    tab.sees("#menu")
    tab.tap(MENU)
    tab.find("#menu")
    tab.wait_for("fixed", "getComputedStyle(document.getElementById('menu')).position")
    tab.tap(".bar h1")
    tab.sees("#menu")

    # What was typed is still there after a look at the rules, and is what gets saved.
    tab.type_in("[name=scores-0]", "11")
    tab.type_in("[name=scores-1]", "4")
    tab.sees(".gains b", "+11", "+4")
    tab.tap(MENU)
    tab.tap("#menu [href$='/rules']")
    tab.find(".prose")
    tab.browser.back()
    tab.sees("[name^=scores][type=text]", "11", "4", read="value")
    tab.sees(".gains b", "+11", "+4")
    tab.tap(SAVE)
    tab.sees("[data-total]", "11", "4")

    friend.record(session, "round", per_seat("scores", [1, 2]))
    tab.sees("[data-total]", "12", "6")
    tab.tap("#undo")
    tab.sees("[data-total]", "11", "4")

    # Back shows the result and the home page as they are now.
    tab.tap(".bar [href='/']")
    tab.find(f"[href='{session}']")
    tab.open(f"{session}/result")
    tab.tap("[data-copy]")
    tab.sees_text("Copied.")
    tab.tap(f".bar [href='{session}']")
    tab.find("#forms")
    friend.record(session, "round", per_seat("scores", [0, 20]))
    friend.record(session, "finish")
    tab.find("[data-action=rematch]")
    tab.browser.back()
    tab.find("#result-text")
    tab.sees("[data-total]", "11", "24")
    tab.browser.back()
    tab.find("[href$='/new/plain']")
    tab.sees_text("Ben won")

    # Back to a refused form doesn't send it again.
    tab.tap("[href$='/new/plain']")
    tab.tap("#setup .primary")
    tab.find(".error")
    tab.tap(".bar [href='/']")
    tab.find("[href$='/new/plain']")
    tab.browser.back()
    tab.find("#setup:not([data-refused])")
