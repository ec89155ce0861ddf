"""Two pockets in Chromium and their group's server. `tests/sync/` has the other cases."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.pocket import STARTING_MS
from tests.support.reception import Signal


@pytest.fixture
def signal(server):
    with Signal(server.port).relaying() as relay:
        yield relay


def score(phone, *scores):
    for seat, points in enumerate(scores):
        phone.type_in(f"scores-{seat}", points)
    phone.save()


def correct(phone, number, points):
    phone.tap(phone.page.get_by_role("link", name=f"Edit round {number}", exact=True))
    phone.type_in("scores-0", points)
    phone.sees("What would change")
    phone.save()


def waits_for(phone, words):
    shown = phone.page.get_by_text(words).locator("visible=true").first
    expect(shown).to_be_visible(timeout=STARTING_MS)


def says_at_home(phone, words):
    """Opening a page begins a sync."""
    phone.open_app()
    waits_for(phone, words)


def on_the_server(member):
    sessions = json.loads(member.get("/export/sessions.json").content)["sessions"]
    return [[entry["scores"][0] for entry in each["entries"]] for each in sessions]


def test_two_pockets_and_a_server(new_pocket, host, server, signal):
    member, link = server.member(), signal.origin + server.group_link
    with host.serving():
        (ana := new_pocket()).open_app()
    ana.tap(ana.page.get_by_role("link", name="Sync with a group"))
    ana.type_in(ana.page.get_by_label("The group’s link"), link)
    signal.redirects_to = host.url  # which would record the key and the body as a leak
    ana.tap(ana.page.get_by_role("button", name="Start syncing"))
    waits_for(ana, "The server hasn’t answered.")

    # An evening in a cellar, and a signal that breaks off on the way home.
    signal.is_up, signal.redirects_to = False, None
    ana.open_app()
    anas_sheet = ana.set_up("Plain sheet", "Ana", "Ben")
    score(ana, 1, 0)
    score(ana, 2, 0)
    says_at_home(ana, "Sessions to send: 1.")
    signal.is_up = signal.loses_answers = True
    says_at_home(ana, "The server can’t be reached just now.")
    assert on_the_server(member) == [[1, 2]]
    signal.loses_answers = False
    ana.stop_worker()
    says_at_home(ana, "Nothing is waiting.")
    assert on_the_server(member) == [[1, 2]]
    expect(ana.page.locator("#export-reminder")).to_have_count(0)

    # A new phone opens the link that the first one gives it.
    ana.tap(ana.page.locator("#sync-summary"))
    with host.serving():
        (ben := new_pocket()).page.goto(ana.page.locator("#pocket-link").text_content())
        expect(ben.page.get_by_label("The group’s link")).to_have_value(link, timeout=STARTING_MS)
    ben.tap(ben.page.get_by_role("button", name="Start syncing"))
    says_at_home(ben, "2 rounds played")
    ben.tap(ben.page.locator(".session-card"))

    # Each corrects a round without a signal, and Ben's reaches the server first.
    signal.is_up = False
    ana.open_app(anas_sheet)
    correct(ana, 1, 10)
    says_at_home(ana, "The server can’t be reached just now.")
    ana.page.goto("about:blank")
    ana.stop_worker()
    correct(ben, 2, 20)
    signal.is_up = True
    says_at_home(ben, "Nothing is waiting.")
    ben.tap(ben.page.locator(".session-card"))
    says_at_home(ana, "Sessions that wait for your choice: 1.")
    assert on_the_server(member) == [[1, 20]]
    ana.tap(ana.page.get_by_role("link", name="Show them"))
    assert ana.axe_findings() == []
    ana.tap(ana.page.get_by_role("button", name="Keep this phone’s"))
    ana.sees("Your choice is saved.")
    waits_for(ana, "Nothing is waiting.")
    assert on_the_server(member) == [[10, 2]]
    ben.page.evaluate("dispatchEvent(new Event('online'))")
    expect(ben.page.locator("[data-total]")).to_have_text(["12", "0"], timeout=STARTING_MS)

    assert member.post(member.get("/group").form("[data-action=replace]")).status == 303
    score(ben, 3, 0)
    says_at_home(ben, "Syncing with “Friends” has ended: its link was replaced")
    expect(ben.page.locator(".session-card")).to_contain_text("3 rounds played")
    assert on_the_server(member) == [[10, 2]]
    assert "Traceback" not in server.output
