"""Behind an https proxy with --public-url, at the root of a site or in a folder of it."""

import socket

import pytest
from playwright.sync_api import expect

from tests.support.players import Player
from tests.support.proxy import HttpsProxy


@pytest.fixture(scope="module", params=["", "/scores"])
def site(request, new_server, tmp_path_factory):
    """The server, and its public address."""
    with HttpsProxy() as proxy:
        public = proxy.origin + request.param
        flags = ("--public-url", public, "--trust-localhost")
        server = new_server(tmp_path_factory.mktemp("served"), *flags)
        with socket.create_server(("127.0.0.1", 0)) as free:  # the server will not print its own
            server.port = proxy.target_port = free.getsockname()[1]
        with server:
            yield server, public


@pytest.fixture
def visitor(browser, site):
    player = Player(browser, site[0], ignore_https_errors=True)
    player.origin = site[1]
    yield player
    player.page.context.close()
    assert player.script_errors == []


def test_a_phone_comes_in_by_the_link_scores_and_shares(visitor, site):
    (server, public), page = site, visitor.page
    assert f"{public}{server.group_link}\n" in server.output
    visitor.open(server.group_link)
    visitor.tap(page.locator(".tiles").get_by_role("link", name="Blitz"))
    for seat, name in enumerate(("Ana", "Ben")):
        page.locator("[name=players]").nth(seat).fill(name)
    visitor.tap(page.get_by_role("button", name="Start"))
    visitor.choose("knocker", "")
    visitor.choose("lowest", 1)
    visitor.save()
    visitor.sees("Ben loses a life.")
    visitor.menu("Share")
    expect(page.locator("[data-link=score]")).to_contain_text(f"{public}/join/")
    assert [(cookie["secure"], cookie["httpOnly"]) for cookie in page.context.cookies()] == [
        (True, True)
    ]


def test_a_form_needs_its_token_and_may_not_come_from_another_site(visitor, site):
    (server, public), page = site, visitor.page
    visitor.open(server.group_link)
    visitor.open("/new/blitz")
    token = page.locator("[name=csrf_token]").get_attribute("value")
    (cookie,) = page.context.cookies()

    def status(token, **headers):
        headers["Cookie"] = f"{cookie['name']}={cookie['value']}"
        return (
            server.stranger().request("/new/blitz", f"csrf_token={token}".encode(), headers).status
        )

    assert status(token, Referer=public) == status(token) == 422
    assert status("", Referer=public) == status("") == 403
    for source in ("https://elsewhere.test/", "null", f"{public.removesuffix('/scores')}0"):
        assert status(token, Referer=source) == status(token, Origin=source) == 403


def test_nobody_gets_in_without_a_link(visitor, site):
    server, public = site
    assert visitor.page.goto(f"{public}/").status == 403
    assert server.stranger().get("/", Host="localhost").status == 403
