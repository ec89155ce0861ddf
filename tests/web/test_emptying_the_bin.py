from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import func, select, text
from sqlmodel import SQLModel

from scorekeeper.sessions import details
from scorekeeper.sessions.load import replay_each
from scorekeeper.sessions.verify import verify_all
from scorekeeper.storage import bins, groups, staging
from tests.support.evenings import FINISH, one_round, store
from tests.support.files import file_of, importing, plain, upload
from tests.support.history import empty_bin_form, empty_the_bin, listed, move_to_bin
from tests.support.phones import per_seat
from tests.support.servers import wait_until


def row_counts(database):
    with database.reading() as db:
        tables = SQLModel.metadata.tables.items()
        return {name: db.scalar(select(func.count()).select_from(table)) for name, table in tables}


def players(phone):
    return [name.text for name in phone.get("/players").html.select("main li strong")]


def undo_latest_import(phone):
    page = phone.get("/data")
    latest = {"import": page.html.select_one("button[name=import]")["value"]}
    return phone.get(phone.post(page.form("[data-action=undo-import]"), latest).location)


def rematch(phone, session):
    new = phone.post(phone.get(session).form("[data-action=rematch]")).location
    phone.record(new, "round", per_seat("scores", [1, 2]))
    phone.record(new, "finish")
    return new


@pytest.mark.both_databases
def test_nothing_is_left_of_its_sessions_and_nothing_else_is_touched(phone, new_phone, database):
    with database.writing() as db:
        club = groups.add(db, "Club").id
    store(database, one_round({"Ana": 1, "Cy": 2}), group_id=club, binned=True)
    kept = store(database, one_round({"Ana": 1, "Ben": 2}, FINISH))
    before = row_counts(database)
    session = phone.start("blitz", "Ana", "Cy", "Dora")
    phone.record(session, "showdown", {"knocker": 0, "lowest": 1})
    phone.record(session, "finish")
    link = phone.link(session, "score")
    guest = new_phone().opening(link)
    move_to_bin(phone, session)
    empty_the_bin(phone)
    assert row_counts(database) == before
    assert [each.status for each in (phone.get(session), guest.get(link))] == [404, 404]
    assert (players(phone), phone.get(kept).totals) == (["Ana", "Ben"], ["1", "2"])


def test_a_latecomer_whose_joining_was_undone_elsewhere_stays(phone):
    kept = phone.start("plain", "Ana", "Ben")
    phone.record(kept, "join", {"name": "Cy"})
    phone.undo(kept)
    move_to_bin(phone, phone.start("plain", "Cy", "Dora"))
    empty_the_bin(phone)
    phone.post(phone.get(kept).form("[data-action=redo]"))
    assert phone.get(kept).totals == ["0", "0", "0"]
    assert players(phone) == ["Ana", "Ben", "Cy"]


def test_a_session_that_came_into_the_bin_unseen_stops_it(phone):
    move_to_bin(phone, phone.start("plain", "Ana", "Ben", title="Old"))
    form = empty_bin_form(phone)
    move_to_bin(phone, phone.start("plain", "Ana", "Ben", title="Tonight"))
    refused = phone.post(form)
    assert (refused.status, sorted(listed(refused))) == (409, ["Old", "Tonight"])
    again = refused.form("[data-action=empty-bin]")
    assert [phone.post(again).status for _tap in range(2)] == [303, 303]


@pytest.mark.both_databases
def test_a_chain_of_rematches_closes_over_the_gap(phone, new_phone, database):
    first = store(database, one_round({"Ana": 1, "Ben": 2}, FINISH))
    second = rematch(phone, first)
    third = rematch(phone, second)
    guest = new_phone().opening(phone.link(first, "watch"))
    for session in (rematch(phone, third), second):
        move_to_bin(phone, session)
    empty_the_bin(phone)
    assert phone.get(third).html.select_one("#series small").text == "2 sessions"
    assert phone.stored(first)["rematch"] == phone.stored(third)["id"]
    assert "rematch" not in phone.stored(third)
    phone.post(phone.get(f"{first}/share").form("[action$='/watch']"))
    assert guest.get(third).status == 404


@pytest.mark.parametrize("database_url", ["postgresql"], indirect=True)
def test_a_rematch_that_is_asked_for_meanwhile_waits_and_does_not_deadlock(
    phone, new_phone, group_link, database, monkeypatch
):
    first = store(database, one_round({"Ana": 1, "Ben": 2}, FINISH))
    move_to_bin(phone, rematch(phone, first))
    other, discard, asked = new_phone().opening(group_link), bins.discard, []
    form = other.get(first).form("[data-action=rematch]")

    def someone_waits():
        with database.autocommit() as connection:
            return connection.scalar(text("SELECT count(*) FROM pg_locks WHERE NOT granted"))

    def discard_while_another_waits(db, group_id, ids):
        groups.lock(db, group_id)
        asked.append(pool.submit(other.post, form))
        wait_until(someone_waits)
        discard(db, group_id, ids)

    monkeypatch.setattr(bins, "discard", discard_while_another_waits)
    with ThreadPoolExecutor(1) as pool:
        empty_the_bin(phone)
    assert asked[0].result().alerts == ["The sheet has just changed. Check it, and try again."]


def test_an_import_can_still_be_undone_and_made_again(phone, settings):
    older = plain(id="one")
    newer = older | {"entries": older["entries"] * 2}
    upload(phone, file_of(older))
    assert importing(settings.data_dir, file_of(newer), "--continue").exit_code == 0
    session = phone.get("/history").html.select_one(".session-card")["href"]
    assert phone.get(session).totals == ["6", "2"]
    move_to_bin(phone, session)
    empty_the_bin(phone)
    assert "The import is undone." in undo_latest_import(phone).text
    upload(phone, file_of(newer))
    assert len(listed(phone.get("/history"))) == 1


def test_if_it_is_cut_off_nothing_comes_back_and_the_next_start_goes_on(
    phone, database, monkeypatch
):
    before = row_counts(database)
    session = store(database, one_round({"Ana": 1, "Ben": 2}), binned=True)
    with monkeypatch.context() as patch:
        patch.setattr(staging, "clear_abandoned", lambda _database: None)
        empty_the_bin(phone)
    assert (phone.get(session).status, players(phone), [*verify_all(database)]) == (404, [], [])
    staging.clear_abandoned(database)
    assert row_counts(database) == before


def test_an_export_or_a_request_under_way_does_without_the_session(phone, database, monkeypatch):
    session = store(database, one_round({"Ana": 1, "Ben": 2}), binned=True)
    restore, set_binned = phone.get(session).form("[data-action=restore]"), details.set_binned
    emptying = phone.get("/history/bin").form("[data-action=empty-bin]")

    def too_late(*arguments, **keys):
        assert phone.post(emptying).status == 303
        set_binned(*arguments, **keys)

    monkeypatch.setattr(details, "set_binned", too_late)
    assert phone.post(restore).status == 404
    assert [*replay_each(database, [session.removeprefix("/s/")])] == []


def test_an_import_is_not_undone_once_what_it_replaced_is_gone(phone, settings):
    for score in (2, 3):
        content = f"Date,Ana,Ben\n2025-01-03,1,{score}".encode()
        importing(settings.data_dir, content, "--rows", "results", "--replace", name="club.csv")
    empty_the_bin(phone)
    assert "what it replaced was deleted for good" in undo_latest_import(phone).text
    assert len(listed(phone.get("/history"))) == 1
