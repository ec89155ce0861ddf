"""What the `pocket` setting changes in the app. These need no browser."""

from types import SimpleNamespace

import pytest
from flask import abort

from pocket.bridge.app import create_pocket_app
from pocket.bridge.requests import Bridge
from tests.support.phones import ClientPhone
from tests.support.tournaments import Organiser


@pytest.fixture
def owner(tmp_path):
    app = create_pocket_app(tmp_path)
    yield ClientPhone(app)
    app.extensions["database"].close()


def test_no_page_offers_sharing_links_or_groups(owner):
    session = owner.start("plain", "Ana", "Ben")
    own = (session, f"{session}/result", f"{session}/board", owner.get("/evening").location)
    organiser = Organiser.starting(owner, "plain", 4)
    pages = ("", "/cards", "/seating", "/seats", "/entrants", "/settings", "/ranking")
    own += (*organiser.draw(), *(organiser.path + page for page in pages))
    for path in ("/", "/data", "/history", "/stats", "/players", "/nowhere", *own):
        page = owner.get(path)
        assert page.status == (404 if path == "/nowhere" else 200)
        assert not page.html.select("[href*='/share'], [href^='/group'], [href^='/join']"), path
        assert "Friends" not in page.text
        assert "QR code" not in page.text  # two letters alone can turn up in a random key
    assert {owner.get(path).status for path in (f"{session}/share", "/group")} == {404}


def test_a_refusal_asks_for_no_link(tmp_path):
    app = create_pocket_app(tmp_path)
    app.add_url_rule("/refused", view_func=lambda: abort(403))
    page = ClientPhone(app).get("/refused")
    app.extensions["database"].close()
    assert page.status == 403
    assert "link" not in page.html.get_text()


def test_addresses_are_written_as_the_browser_writes_them(tmp_path):
    bridge = Bridge(create_pocket_app(tmp_path), "https://host.test/our%20club/K%C3%B6ln/")

    def get(address):
        return bridge.answer("GET", address, "{}", SimpleNamespace(to_bytes=bytes), read_only=False)

    assert b'href="/our%20club/K%C3%B6ln/new/plain"' in b"".join(get("")[2])
    assert [get(odd)[0] for odd in ("/[", "%FF", "K%C3%B6ln", "a%3Fb")] == [404] * 4
    bridge.close_database()


def test_the_whole_database_is_in_one_file(owner, tmp_path):
    owner.start("plain", "Ana", "Ben")
    assert {file.name for file in tmp_path.iterdir()} == {"scorekeeper.db", "secret"}
