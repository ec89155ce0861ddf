"""The group's link, and the machine itself."""

from dataclasses import replace

import pytest


@pytest.fixture
def status(new_app, settings):
    def of_home_page(peer="127.0.0.1", headers=None, **changes):
        client = new_app(replace(settings, **{"trust_localhost": True, **changes})).test_client()
        return client.get("/", headers=headers, environ_base={"REMOTE_ADDR": peer}).status_code

    return of_home_page


def test_a_stranger_is_told_how_to_get_in(new_phone):
    answer = new_phone().get("/")
    assert (answer.status, "scan the QR code" in answer.text) == (403, True)


def test_the_link_sets_a_lasting_cookie_and_leaves_the_address(new_phone, group_link):
    answer = new_phone().get(group_link)
    assert answer.location == "/"
    assert all(mark in answer.headers["Set-Cookie"] for mark in ("Expires", "HttpOnly", "Lax"))


def test_a_stranger_cannot_tell_whether_a_session_exists(phone, new_phone):
    real, made_up = (
        new_phone().get(path) for path in (phone.start("blitz", "A", "B"), "/s/" + "a" * 24)
    )
    assert (real.status, real.content) == (made_up.status, made_up.content)


@pytest.mark.parametrize("host", ["localhost:8000", "127.0.0.1", "[::1]:8000"])
def test_the_machine_itself_needs_no_link(status, host):
    assert status(headers={"Host": host}) == 200


@pytest.mark.parametrize(
    "doubt",
    [
        {"trust_localhost": False},
        {"public_url": "http://localhost"},
        {"peer": "192.0.2.7"},
        {"headers": {"Host": "localhost.example.org"}},
        *(
            {"headers": {name: "x"}}
            for name in ("Forwarded", "X-Forwarded-Port", "X-Real-IP", "Via")
        ),
    ],
    ids=str,
)
def test_any_doubt_that_it_is_the_machine_itself_keeps_it_out(status, doubt):
    assert status(**doubt) == 403
