"""The routes that a pocket uses, and a server that says no."""

import json

import pytest

from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.text import _
from scorekeeper.exchange.plan import Plan
from scorekeeper.settings import Settings
from scorekeeper.storage import quota
from tests.support.apps import first_groups_link
from tests.support.files import file_of, plain, upload
from tests.support.sign_up import link_of, signed_up
from tests.support.sync import SERVER, Side

INDEX = {"digests": [""] * 64}


def post(phone, action, link, content, **headers):
    body = content if isinstance(content, bytes) else json.dumps(content).encode()
    headers |= {"Authorization": f"Bearer {link.rpartition('/')[2]}"}
    return phone.request(f"/sync/{action}", body, headers)


@pytest.fixture
def town(new_app, tmp_path):
    return new_app(Settings(tmp_path / "town", open_sign_up=True))


def test_a_pocket_on_another_site_may_ask_an_https_server(new_app, tmp_path):
    app = new_app(Settings(tmp_path / "data", public_url=SERVER))
    phone, origin = Side(app), {"Origin": "https://pages.test"}
    asked = phone.request("/sync/index", None, origin, method="OPTIONS")
    assert "Authorization" in asked.headers["Access-Control-Allow-Headers"]
    for link, status in ((first_groups_link(app), 200), ("/join/" + "k" * 22, 403), ("", 403)):
        answer = post(phone, "index", link, INDEX, **origin)
        assert (answer.status, answer.headers["Access-Control-Allow-Origin"]) == (status, "*")
        assert "Access-Control-Allow-Credentials" not in answer.headers
    assert "Access-Control-Allow-Origin" not in phone.get("/rules").headers


def test_a_key_opens_its_own_group_only(town):
    one, other = (signed_up(Side(town)) for _group in range(2))
    upload(one, file_of(plain(id="a")))
    wanted = {"keys": ["sa"]}
    for member, count in ((one, 1), (other, 0)):
        assert len(json.loads(post(member, "index", link_of(member), INDEX).text)["index"]) == count
        pulled = post(member, "pull", link_of(member), wanted)
        assert len(json.loads(pulled.text)["sessions"]) == count


@pytest.mark.both_databases
@pytest.mark.parametrize(
    ("action", "content", "status"),
    [
        ("index", b"\xff", 400),
        ("index", {"digests": []}, 400),
        ("pull", {"keys": ["s\0"]}, 400),
        ("pull", {"keys": ["s\ud800"]}, 400),
        ("pull", {"keys": ["sa"] * 15_001}, 400),
        ("push", {"file": "[", "bases": {}, "deleted": ["sa"]}, 422),
        ("push", {"file": file_of(plain(game="\ud800")).decode(), "bases": {}, "deleted": []}, 422),
        ("push", {"file": "", "bases": {"sa": [1]}, "deleted": []}, 400),
    ],
)
def test_junk_is_refused(new_phone, group_link, action, content, status):
    assert post(new_phone(), action, group_link, content).status == status


def test_a_signed_up_group_syncs_more_often_than_it_may_import(town, new_pocket, monkeypatch):
    monkeypatch.setattr(quota, "MAX_IMPORTS_A_DAY", 2)
    pocket = new_pocket(SERVER + link_of(member := signed_up(Side(town))), town)
    pocket.begin("Friday")
    for score in range(4):
        pocket.play("Friday", score)
        pocket.sync()
    assert member.sheets() == [("Friday", [0, 1, 2, 3])]


def test_a_full_group_says_so_once_and_still_gives_its_sessions(town, new_pocket, monkeypatch):
    pocket = new_pocket(SERVER + link_of(member := signed_up(Side(town))), town)
    member.begin("Club", 1)
    upload(pocket, file_of(*(plain(id=str(number)) for number in range(20))))
    monkeypatch.setattr(quota, "MAX_MEGABYTES", 0)
    assert pocket.sync() == ["index", "push", "pull"]
    assert "Sessions to send: 20. This group has used up its 0 MB" in pocket.says()


@pytest.mark.parametrize("direction", ["push", "pull"])
def test_one_refused_session_holds_up_no_other(pocket, club, monkeypatch, direction):
    """As when it has a house rule that the other side's release doesn't know."""
    sender, receiver = (pocket, club) if direction == "push" else (club, pocket)
    upload(sender, file_of(*(plain(id=title, title=title) for title in "abcdefgh")))
    replay = Plan.replay

    def older_release(plan, incoming):
        if incoming.origin == "f":
            raise Refusal(_("It is empty. Fill it in, or leave it out."))
        return replay(plan, incoming)

    with monkeypatch.context() as patched:
        patched.setattr(Plan, "replay", older_release)
        pocket.sync()
        assert pocket.sync() == ["index"]
    assert "".join(title for title, _scores in receiver.sheets()) == "abcdegh"
    assert "Not synced, since they were refused: 1." in pocket.says()
    assert "It is empty." in pocket.says(".offer", "/sync")
    pocket.post(pocket.get("/sync").form("[data-action=retry]"))
    pocket.sync()
    assert pocket.sheets() == club.sheets()
