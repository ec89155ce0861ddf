import shutil
from concurrent.futures import ThreadPoolExecutor, as_completed
from itertools import pairwise

import pytest

from scorekeeper.storage import quota, usage
from scorekeeper.web import long_requests
from tests.support.files import file_of, plain, upload
from tests.support.rounds import new_session, numbers_saved, round_form
from tests.support.sign_up import link_of, signed_up
from tests.support.tournaments import Organiser, set_up


def start(phone, **fields):
    return phone.post(phone.get("/new/plain").form(), {"players": ["Ana", "Ben"], **fields})


def rematch(phone, session):
    return phone.post(phone.get(session).form("[data-action=rematch]"))


def empty_the_bin_of(phone, session):
    phone.post(phone.get(session).form("[data-action=delete]"))
    phone.post(phone.get("/history/bin").form("[data-action=empty-bin]"))


def size_of(database, group_id=2):
    with database.reading() as db:
        return usage.size(db, group_id)


@pytest.mark.both_databases
def test_no_way_to_start_a_session_gets_past_their_limit(founder, phone, monkeypatch):
    monkeypatch.setattr(quota, "MAX_SESSIONS", 2)
    founder.record(first := new_session(founder), "finish")
    founder.record(second := rematch(founder, first).location, "finish")
    organiser = Organiser.starting(founder, "gin", 2)
    for refused in (
        start(founder),
        rematch(founder, second),
        upload(founder, file_of(plain())),
        organiser.send("draw"),
    ):
        assert "can have 2 sessions, and that would make 3" in refused.alerts[0]
    assert start(founder).form().fields.getlist("players")[:2] == ["Ana", "Ben"]
    assert rematch(founder, first).location == second
    assert [start(phone).status for _ in range(3)] == [303] * 3  # the host's own group
    empty_the_bin_of(founder, second)
    assert start(founder).status == 303


@pytest.mark.both_databases
def test_a_full_group_starts_nothing_new_but_plays_on_for_a_while(founder, database, monkeypatch):
    session = new_session(founder)
    upload(founder, file_of(plain(id="large", entries=plain()["entries"] * 100)))
    monkeypatch.setattr(quota, "MAX_MEGABYTES", size_of(database) / 10**6 - 1e-6)
    monkeypatch.setattr(quota, "GRACE_MEGABYTES", 100 / 10**6)
    for refused in (
        start(founder),
        start(founder, variant="Golf", do="save"),
        founder.post(
            founder.get(f"{session}/details").form("[data-action=move]"), {"variant": "G"}
        ),
        set_up(founder, "gin", 2),
        upload(founder, b"Ana,Ben\n1,2", "scores.csv"),
    ):
        assert (refused.status, "has used up its" in refused.alerts[0]) == (422, True)
    assert founder.post(round_form(founder, session, 7)).status == 303
    quota.recent_size.cache_clear()  # a minute later
    refused = founder.post(round_form(founder, session, 8))
    assert (refused.status, "has used up its" in refused.alerts[0]) == (422, True)
    assert refused.entry_form("round").fields["scores-0"] == "8"
    assert numbers_saved(founder, session) == [7]
    large = founder.get("/history").html.select("a.session-card")
    empty_the_bin_of(founder, next(a["href"] for a in large if a["href"] != session))
    assert founder.post(round_form(founder, session, 8)).status == start(founder).status == 303


def test_phones_cannot_fill_the_disk_by_opening_links(founder, new_phone, database, monkeypatch):
    links = link_of(founder), founder.link(new_session(founder), "watch")
    monkeypatch.setattr(quota, "MAX_MEGABYTES", size_of(database) / 10**6)
    monkeypatch.setattr(quota, "GRACE_MEGABYTES", 10 / 10**6)
    new_phone().opening(links[0])
    quota.recent_size.cache_clear()
    for link in links:
        assert "has used up its" in new_phone().get(link).alerts[0]


def test_imports_are_counted_by_the_day(founder, monkeypatch):
    monkeypatch.setattr(quota, "MAX_IMPORTS_A_DAY", 2)
    answers = [upload(founder, file_of(plain(id=f"s{number}"))) for number in range(3)]
    assert [answer.status for answer in answers] == [200, 200, 422]
    assert "2 times in 24 hours" in answers[2].alerts[0]


def test_the_end_of_the_disk_is_kept_for_games_under_way(founder, phone, new_phone, monkeypatch):
    session, stranger = new_session(founder), new_phone()
    monkeypatch.setattr(quota, "RESERVED_MEGABYTES", shutil.disk_usage("/").total)
    for refused in (start(founder), stranger.post(stranger.get("/").form(), {"name": "Pub"})):
        assert "disk is nearly full" in refused.alerts[0]
    assert founder.post(round_form(founder, session, 7)).status == start(phone).status == 303


@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
def test_a_groups_size_is_close_to_what_it_takes_on_the_disk(founder, database):
    def on_disk():
        with database.reading() as db:
            return 4096 * db.connection().exec_driver_sql("PRAGMA page_count").scalar()

    before, entries = on_disk(), plain()["entries"] * 30
    upload(founder, file_of(*(plain(id=f"s{n}", entries=entries) for n in range(150))))
    assert 0.7 < size_of(database) / (on_disk() - before) < 1.3
    assert size_of(database, 1) == 0


def test_a_groups_exports_and_imports_take_turns_and_hold_up_no_other_group(
    founder, new_phone, monkeypatch
):
    other, members = signed_up(new_phone()), [new_phone().opening(link_of(founder)) for _ in "ab"]
    with ThreadPoolExecutor(2) as pool:
        with founder.client.get("/export/sessions.json"):  # not read to its end
            monkeypatch.setattr(long_requests, "WAIT_SECONDS", 0)
            assert upload(founder, file_of(plain())).status == 429
            assert other.get("/export/rounds.csv").status == founder.get("/").status == 200
            monkeypatch.setattr(long_requests, "WAIT_SECONDS", 60)
            asked = as_completed([pool.submit(each.get, "/export/rounds.csv") for each in members])
            assert "still running" in next(asked).result().text
        assert next(asked).result().status == 200
    assert upload(founder, b"{").status == 422
    assert upload(founder, file_of(plain())).status == 200


@pytest.mark.parametrize("limit", ["MAX_OWN_GAMES", "MAX_TOURNAMENTS", "MAX_ENTRANTS"])
def test_an_import_is_refused_that_would_keep_other_groups_waiting(
    founder, phone, monkeypatch, limit
):
    for name in ("Golf", "Yams"):
        phone.start("plain", "Ana", "Ben", variant=name)
        Organiser.starting(phone, "gin", 2)
    content = phone.get("/export/sessions.json").content
    monkeypatch.setattr(quota, limit, 1)
    assert "one import can bring" in upload(founder, content).alerts[0]
    assert upload(phone, content).status == 200


def test_own_games_count_that_only_an_imports_sessions_name(founder, monkeypatch):
    monkeypatch.setattr(quota, "MAX_OWN_GAMES", 1)
    content = file_of(plain(id="a", variant="Golf"), plain(id="b", variant="Yams"))
    assert "can bring 1 own games" in upload(founder, content).alerts[0]


def test_a_group_with_too_many_players_takes_no_more_lists_but_plays_on(founder, monkeypatch):
    new_session(founder)
    monkeypatch.setattr(quota, "MAX_PLAYERS", 1)
    for refused in (upload(founder, file_of(plain())), set_up(founder, "gin", 2)):
        assert "can have 1 players" in refused.alerts[0]
    assert start(founder).status == 303


def test_a_long_chain_of_rematches_takes_no_more_statements(founder, new_phone, queries_of):
    def statements(length):
        ids = [f"{length}-{number}" for number in range(length)]
        later = (plain(id=id_, rematch_of=before) for before, id_ in pairwise(ids))
        upload(founder, file_of(plain(id=ids[0], title=f"First of {length}"), *later))
        cards = founder.get("/history").html.select("a.session-card")
        first = next(card["href"] for card in cards if f"First of {length}" in card.text)
        link, form = (
            founder.link(first, "watch"),
            founder.get(f"{first}/share").form("[action$=watch]"),
        )
        guest = new_phone()
        counts = [len(queries_of(guest.get, link, status=303))]
        assert len(guest.get("/").html.select("a.session-card")) == length
        counts.append(len(queries_of(founder.post, form, status=303)))
        assert guest.get(first).status == 404
        return counts

    assert statements(3) == statements(12)
