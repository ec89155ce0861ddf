"""Keys stay out of the log, Referer headers and downloads."""

import sys

import pytest

from tests.guards.links import crawl, key_of
from tests.support.phones import per_seat
from tests.support.servers import Server

pytestmark = pytest.mark.slow

CRASHING = """
from flask import request
from scorekeeper.cli import main
from scorekeeper.storage import access
from scorekeeper.web import errors

def crash(*args, **kwargs):
    raise RuntimeError(f"Crashed at {request.url}")

access.group_of_link = crash
%s
main()
"""


@pytest.fixture(scope="module")
def session(member):
    session = member.start("plain", "Ana", "Ben")
    member.record(session, "round", per_seat("scores", [3, 4]))
    return session


@pytest.fixture(scope="module")
def links(server, member, session):
    return [server.group_link, member.link(session, "score"), member.link(session, "watch")]


def test_only_the_pages_for_sharing_hold_a_key(member, session, links):
    pages = dict([*crawl(member, "/"), *crawl(member, "/export/rounds.csv")])
    assert pages.keys() >= {f"{session}/{file}" for file in ("session.json", "sheet.csv")}
    with_key = {
        path.partition("?")[0]
        for path, page in pages.items()
        if any(key_of(link) in f"{page.headers}{page.text}" for link in links)
    }
    assert with_key == {"/group", f"{session}/share"}
    policies = {
        (path.startswith("/join/"), page.headers["Referrer-Policy"]) for path, page in pages.items()
    }
    assert policies == {(False, "same-origin"), (True, "no-referrer")}


@pytest.mark.parametrize("slip", ["", ".", "/", "/x"])
def test_a_link_is_no_referrer_even_when_mistyped(server, links, slip):
    for link in links:
        answer = server.stranger().get(link + slip)
        assert answer.headers["Referrer-Policy"] == "no-referrer"
        assert key_of(link) not in f"{answer.headers}{answer.text}"


def test_opening_a_link_logs_nothing(shared_server):
    member = shared_server.member()
    session, before = member.start("plain", "Ana", "Ben"), shared_server.output
    for link in (shared_server.group_link, *(member.link(session, k) for k in ("score", "watch"))):
        phone = shared_server.stranger().opening(link)
        assert phone.request(link, b"").status == 405
    assert shared_server.output == before


@pytest.mark.parametrize(
    "more", ["", "errors.render_template = crash"], ids=["route", "error page"]
)
def test_a_crash_is_logged_without_the_key(tmp_path, more):
    with Server(tmp_path, command=(sys.executable, "-c", CRASHING % more)) as server:
        key = "Kk_-" * 5 + "00"  # the welcome has the real one
        assert server.stranger().get(f"/join/{key}").status == 500
        assert "RuntimeError: Crashed at" in server.output
        assert key not in server.output
