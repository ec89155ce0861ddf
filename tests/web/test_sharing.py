import pytest

from scorekeeper import addresses
from tests.support.history import move_to_bin


@pytest.fixture
def session(phone):
    return phone.start("blitz", "Ana", "Ben")


def rematch_of(phone, session):
    phone.record(session, "finish")
    return phone.post(phone.get(session).form("[data-action=rematch]")).location


def replace(phone, session, link):
    assert phone.post(phone.get(f"{session}/share").form(f"[action$={link}]")).status == 303


@pytest.mark.both_databases
def test_a_guest_sees_only_that_session_and_can_start_none(phone, new_phone, session):
    phone.start("blitz", "Cy", "Dora")
    guest = new_phone().opening(phone.link(session, "score"))
    assert [card["href"] for card in guest.get("/").html.select(".session-card")] == [session]
    assert guest.get("/new/blitz").status == 403


def test_a_watch_link_takes_nothing_from_a_member(phone, session):
    assert phone.opening(phone.link(session, "watch")).get(session).entry_form("showdown")


@pytest.mark.both_databases
def test_a_rematch_lets_in_whoever_the_old_session_did(phone, new_phone, session):
    link = phone.link(session, "watch")
    early = new_phone().opening(link)
    rematch = rematch_of(phone, session)
    for watcher in (early, new_phone().opening(link)):
        assert watcher.get(session).html.select_one("#forms a.primary")["href"].startswith(rematch)
        assert (watcher.get(rematch).status, watcher.get(f"{rematch}/share").status) == (200, 403)


def test_replacing_a_link_shuts_its_guests_out_of_the_rematch_too(phone, new_phone, session):
    scorer, watcher = (new_phone().opening(phone.link(session, k)) for k in ("score", "watch"))
    rematch = rematch_of(phone, session)
    replace(phone, session, "score")
    assert [scorer.get(path).status for path in (session, rematch)] == [404, 404]
    assert watcher.get(rematch).status == 200


def superseded_chain(phone, session):
    """The session, a rematch that was deleted, superseded and restored, and the other rematch."""
    deleted = rematch_of(phone, session)
    restore = phone.get(move_to_bin(phone, deleted).location).form("[data-action=restore]")
    instead = phone.post(phone.get(session).form("[data-action=rematch]")).location
    phone.post(restore)
    return session, deleted, instead


@pytest.mark.parametrize("replaced_on", range(3), ids=["first", "superseded", "rematch"])
@pytest.mark.both_databases
def test_replacing_a_link_covers_the_whole_chain(phone, new_phone, session, replaced_on):
    chain, apart = superseded_chain(phone, session), phone.start("blitz", "Ana", "Ben")
    links = [phone.link(each, "score") for each in chain]
    guests = [new_phone().opening(link) for link in links]
    guests[0].opening(phone.link(apart, "score"))
    watcher = new_phone().opening(phone.link(session, "watch"))
    replace(phone, chain[replaced_on], "score")
    assert {guest.get(path).status for guest in guests for path in (*links, *chain)} == {404}
    assert (guests[0].get(apart).status, watcher.get(chain[2]).status) == (200, 200)
    assert new_phone().opening(phone.link(session, "score")).get(chain[2]).status == 200


def test_on_localhost_the_links_have_an_address_that_phones_can_reach(phone, session, monkeypatch):
    monkeypatch.setattr(addresses, "_network_address", lambda: "192.0.2.7")
    links = phone.get(f"{session}/share").html.select("[data-link]")
    assert [link["href"][:27] for link in links] == ["http://192.0.2.7:8000/join/"] * 2
