"""Polls: what they cost, and that phones which share a render get nothing of each other's."""

import gzip
import re
from contextlib import contextmanager

import pytest
from flask import request_started, template_rendered

from scorekeeper.web import ranking_board
from tests.support.rounds import new_session, numbers_saved, round_form
from tests.support.tournaments import Organiser

HTMX = {"HX_Request": "true"}


@contextmanager
def recording(signal, app):
    sent = []
    with signal.connected_to(lambda _app, **details: sent.append(details), app):
        yield sent


def poll_of(page):
    board = page.tree.css_first("#board")
    return board.attrs["data-poll"] if board else page.tree.css_first("#poll").attrs["hx-get"]


def test_nothing_new_is_answered_before_flask_with_the_usual_headers(phone, app):
    organiser = Organiser.starting(phone, "gin", 2)
    for path in (new_session(phone), organiser.path, f"{organiser.path}/ranking"):
        page = phone.get(path)
        with recording(request_started, app) as started:
            answer = phone.get(poll_of(page))
        assert (answer.status, started) == (204, [])
        for name in ("Scorekeeper", "Cache-Control", "Content-Security-Policy"):
            assert answer.headers[name] == phone.get("/").headers[name]


def test_the_right_version_tells_an_outsider_nothing(phone, new_phone):
    organiser, session = Organiser.starting(phone, "gin", 2), new_session(phone)
    spectator = new_phone().opening(organiser.ranking_link)
    polls = [
        poll_of(phone.get(at)) for at in (session, organiser.path, f"{organiser.path}/ranking")
    ]
    assert [new_phone().get(poll).status for poll in polls] == [404, 404, 404]
    assert [spectator.get(poll).status for poll in polls] == [404, 403, 204]
    organiser.do("replace-link")
    assert spectator.get(poll_of(phone.get(f"{organiser.path}/ranking"))).status == 404


def test_a_save_is_rendered_once_and_each_phone_has_its_own_token_and_keys(
    phone, new_phone, group_link, app
):
    session, others = new_session(phone), [new_phone().opening(group_link) for _ in range(2)]
    poll, form = poll_of(phone.get(session)), round_form(phone, session, 7)
    with recording(template_rendered, app) as rendered:
        pages = [phone.post(form, **HTMX), *(each.get(poll, **HTMX) for each in others)]
    assert len(rendered) == 1
    keys = re.findall(r'name="key" value="([^"]+)"', "".join(page.text for page in pages))
    assert len(set(keys)) == len(keys) > len(pages)
    first, second = (page.entry_form("round").filled({"scores-0": 8}) for page in pages[1:])
    assert others[0].post(second).status == 403
    assert (others[0].post(first).status, others[1].post(second).status) == (303, 409)
    assert numbers_saved(phone, session) == [7, 8]


def test_a_poll_shows_each_phone_what_its_own_page_does(phone, new_phone):
    def regions(page):
        random = re.compile(r'(value|name)="[\w.-]{22,}"')
        return {each.id: random.sub("", each.html) for each in page.tree.css("[data-region]")}

    phone.record(first := new_session(phone), "round", {"scores-0": 1, "scores-1": 2})
    phone.record(first, "finish")
    session = phone.post(phone.get(first).form("[data-action=rematch]")).location
    links = [phone.link(each, kind) for each in (first, session) for kind in ("score", "watch")]
    phones = [phone, *(new_phone().opening(link) for link in links)]
    for change in (lambda: None, lambda: phone.record(session, "round", {"scores-0": 3})):
        change()
        for each in phones:
            for language in ("en", "de"):
                for page, poll in (("", "/live"), ("/board", "/live?board=1")):
                    own, shared = (
                        each.get(session + path, Accept_Language=language) for path in (page, poll)
                    )
                    assert regions(own) == regions(shared) != {}


@pytest.fixture
def large(phone, new_phone, monkeypatch):
    """A tournament that counts as large, its spectator, and their poll from before a save."""
    monkeypatch.setattr(ranking_board, "LARGE", 1)
    organiser = Organiser.starting(phone, "gin", ("Ana", "Ben"))
    organiser.draw()
    spectator = new_phone().opening(organiser.ranking_link)
    poll = poll_of(spectator.get(f"{organiser.path}/ranking"))
    organiser.enter_totals({"Ana": 123})
    return organiser, spectator, poll


def test_a_large_ranking_catches_up_and_is_rendered_once_for_all(large, app):
    _organiser, spectator, poll = large
    lagging = ranking_board.lagging_version.cache
    lagging.expire(lagging.timer() + ranking_board.LAG_SECONDS)
    with recording(template_rendered, app) as rendered:
        plain, packed = spectator.get(poll), spectator.get(poll, Accept_Encoding="gzip")
    assert (len(rendered), "123" in plain.text) == (1, True)
    assert (gzip.decompress(packed.content), packed.headers["Content-Encoding"]) == (
        plain.content,
        "gzip",
    )
    assert spectator.get(poll_of(plain)).status == 204
    assert (
        int(plain.tree.css_first("#board").attrs["data-poll-seconds"]) > ranking_board.LAG_SECONDS
    )


def test_the_organiser_opens_the_latest_ranking_and_no_poll_steps_back(large):
    organiser, spectator, poll = large
    page = organiser.phone.get(f"{organiser.path}/ranking")
    assert "123" in page.tree.css_first("#everyone").text()
    assert organiser.phone.get(poll_of(page)).status == 204
    assert "123" in spectator.get(poll).tree.css_first("#everyone").text()
