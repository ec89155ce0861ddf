"""The group's link in a pocket: which one it takes, and what ends it."""

import pytest

from pocket.bridge.sync.link import server_and_key
from scorekeeper.engine.refusal import Refusal
from tests.support.sign_up import link_of
from tests.support.sync import SERVER

KEY = "k" * 22


@pytest.mark.parametrize(
    ("text", "server"),
    [
        (f" https://club.test/join/{KEY}\n", "https://club.test"),
        (f"Join us: https://club.test:8443/cards/join/{KEY}?open.", "https://club.test:8443/cards"),
        (f"https://pages.test/pocket/#https://club.test/join/{KEY}", "https://club.test"),
        (f"https://pages.test/#https%3A%2F%2Fclub.test%2Fjoin%2F{KEY}", "https://club.test"),
        (f"https://pages.test/app/%23https://club.test/join/{KEY}", "https://club.test"),
        (f"https://pages.test/%23https%3A%2F%2Fclub.test/join/{KEY}", "https://club.test"),
        (
            f"https://pages.test/,https://club.test/K%C3%B6ln/join/{KEY}",
            "https://club.test/K%C3%B6ln",
        ),
        (f"http://localhost:8000/join/{KEY}", "http://localhost:8000"),
        (f"http://[::1]:8000/join/{KEY}", "http://[::1]:8000"),
    ],
)
def test_a_link_as_people_paste_it(text, server):
    assert server_and_key(text) == (server, KEY)


@pytest.mark.parametrize(
    "start",
    ["", "https://", "https://[", "https://a:b", "http://a.test\\@localhost", "ftp://localhost"],
)
def test_what_is_no_link(start):
    with pytest.raises(Refusal):
        server_and_key(f"{start}/join/{KEY}")


def test_a_link_on_plain_http_is_refused_beside_the_box(new_pocket):
    pocket = new_pocket(link=None)
    answer = pocket.link(link := f"http://192.168.1.5:8000/join/{KEY}")
    assert answer.status == 422
    assert answer.alerts[0].endswith("Syncing needs a server with https.")
    assert answer.form("[data-action=link]").fields["link"] == link
    assert pocket.sync() == []


def test_a_sessions_link_sends_nothing(new_pocket, club):
    pocket = new_pocket(link := SERVER + club.link(club.start("plain", "Cy", "Di"), "score"))
    pocket.begin("Private", 1)
    assert pocket.sync() == ["index"]
    assert "doesn’t know that link as a group’s" in pocket.says()
    assert pocket.get("/sync").form("[data-action=link]").fields["link"] == link


@pytest.mark.usefixtures("friday")
def test_a_replaced_link_ends_it_and_the_new_one_goes_on(pocket, club, group_link):
    club.post(club.get("/group").form("[data-action=replace]"))
    pocket.play("Friday", 3)
    pocket.describe("Friday", title="Cup")
    assert pocket.sync() == ["index"]
    assert "Syncing with “Friends” has ended: its link was replaced" in pocket.says()
    assert pocket.sync() == []
    assert group_link not in pocket.get("/sync").text
    assert club.sheets() == [("Friday", [1, 2])]
    pocket.link(SERVER + link_of(club))
    assert pocket.sync() == ["index", "push"]
    assert club.sheets() == [("Cup", [1, 2, 3])]


@pytest.mark.usefixtures("friday")
def test_an_answer_that_comes_after_stopping_is_ignored(pocket, club):
    club.begin("Club", 4)
    stop = pocket.get("/sync").form("[data-action=stop]")
    pocket.sync(before=lambda sent: sent["action"] == "pull" and pocket.post(stop))
    assert pocket.sheets() == [("Friday", [1, 2])]


def test_no_form_of_another_site_can_take_a_step(pocket):
    assert pocket.request("/sync/step", b"", {"Content-Type": "text/plain"}).status == 415
