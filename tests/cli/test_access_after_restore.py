"""A restore brings back scores, and never a link or a phone that was shut out."""

import datetime as dt
import shutil
import sqlite3
from contextlib import closing

import pytest

from scorekeeper.settings import Settings
from scorekeeper.storage import daily_backups, restored_access
from tests.guards.links import replace_link
from tests.support.apps import first_groups_link
from tests.support.files import command, file_of, importing, plain
from tests.support.phones import ClientPhone
from tests.support.releases import FIXTURES, install, known
from tests.support.rounds import new_session, numbers_saved, round_form
from tests.support.servers import link_in
from tests.support.tournaments import Organiser

pytestmark = pytest.mark.slow


@pytest.fixture
def app(new_app, settings):
    """One of its own, since a restore leaves copies in the folder, which a later one reads."""
    return new_app(settings)


@pytest.fixture
def folder(app, settings):
    return settings.data_dir


@pytest.fixture
def elsewhere(new_app, tmp_path):
    """A member of another install, whose folder is `tmp_path / "other"`, and its link."""
    other = new_app(Settings(tmp_path / "other"))
    return ClientPhone(other).opening(link := first_groups_link(other)), link


def back_up(folder, name="backup.db"):
    file = folder.with_name(name)
    assert command(folder, "backup", file).exit_code == 0
    return file


def restore(folder, file):
    result = command(folder, "restore", file)
    assert result.exit_code == 0, result.output
    return result.stdout


def rotate(folder, name="Friends"):
    return link_in(command(folder, "groups", "rotate", name))


def rematch_of(phone, session):
    phone.record(session, "finish")
    return phone.post(phone.get(session).form("[data-action=rematch]")).location


def statuses(phone, *paths):
    return [phone.get(path).status for path in paths]


@pytest.mark.parametrize("played", [True, False])
def test_a_removed_phone_stays_out_and_a_new_one_in(folder, phone, new_phone, group_link, played):
    if played:
        new_session(phone)
    backup = back_up(folder)
    newcomer = new_phone().opening(link := rotate(folder))
    for _ in range(2):
        restore(folder, backup)
        assert statuses(phone, "/", group_link) == [403, 404]
        assert statuses(newcomer, "/", link) == [200, 303]


@pytest.mark.parametrize(("kind", "other"), [("score", "watch"), ("watch", "score")])
def test_a_replaced_link_stays_dead_along_the_chain(folder, phone, new_phone, kind, other):
    chain = [first := new_session(phone), rematch_of(phone, first)]
    old_links = [phone.link(session, kind) for session in chain]
    removed, staying = (new_phone().opening(phone.link(first, each)) for each in (kind, other))
    backup = back_up(folder)
    replace_link(phone, chain[1], kind)
    newcomer = new_phone().opening(link := phone.link(first, kind))
    restore(folder, backup)
    assert statuses(removed, *chain, *old_links) == [404] * 4
    assert statuses(staying, *chain) == [200, 200]
    assert statuses(newcomer, *chain, link) == [200, 200, 303]


def test_an_older_and_then_a_newer_backup_let_nobody_back_in(folder, phone, new_phone):
    first = new_session(phone)
    staying = new_phone().opening(phone.link(first, "watch"))
    older = back_up(folder, "older.db")
    rematch = rematch_of(phone, first)
    removed = new_phone().opening(old_link := phone.link(rematch, "score"))
    newer = back_up(folder, "newer.db")
    replace_link(phone, rematch, "score")
    restore(folder, older)
    assert "1 session has new links" in restore(folder, newer)
    assert statuses(removed, rematch, old_link) == [404, 404]
    assert statuses(staying, first, rematch) == statuses(phone, first, rematch) == [200, 200]


def test_a_lost_group_is_not_given_to_the_one_that_got_its_number(folder, new_phone):
    older = back_up(folder, "older.db")
    old_link = link_in(command(folder, "groups", "add", "Club"))
    session = new_session(new_phone().opening(old_link))
    newer = back_up(folder, "newer.db")
    restore(folder, older)
    namesake = new_phone().opening(their_link := link_in(command(folder, "groups", "add", "Club")))
    assert "The group 'Club' has a new link" in restore(folder, newer)
    assert statuses(namesake, session, their_link, old_link) == [404] * 3
    assert new_phone().opening(rotate(folder, "Club")).get(session).status == 200


def test_a_renamed_group_is_known_by_its_sessions(folder, new_phone):
    member = new_phone().opening(link_in(command(folder, "groups", "add", "Club")))
    session, backup = new_session(member), back_up(folder)
    assert member.post(member.get("/group").form("[data-action=rename]"), {"name": "New"}).location
    newcomer = new_phone().opening(rotate(folder, "New"))
    restore(folder, backup)
    assert [each.get(session).status for each in (member, newcomer)] == [404, 200]


def test_another_installs_backup_keeps_its_links_and_has_no_local_member(
    folder, phone, new_phone, group_link, elsewhere, tmp_path
):
    owner, link = elsewhere
    watch = owner.link(session := new_session(owner), "watch")
    backup = back_up(tmp_path / "other")
    for _ in range(2):
        restore(folder, backup)
        assert statuses(phone, "/", session, group_link) == [403, 404, 404]
        assert [new_phone().opening(each).get(session).status for each in (link, watch)] == [
            200
        ] * 2


def test_another_installs_backup_in_between_lets_nobody_back_in(
    folder, phone, group_link, elsewhere, tmp_path
):
    own = back_up(folder, "own.db")
    rotate(folder)
    restore(folder, back_up(tmp_path / "other"))
    restore(folder, own)
    assert statuses(phone, "/", group_link) == [403, 404]


def test_on_a_new_machine_the_backups_links_work(folder, group_link, tmp_path):
    assert "The backup's links work" in restore(tmp_path / "new", back_up(folder))
    assert link_in(command(tmp_path / "new", "groups", "list")) == group_link


def test_moving_back_to_the_old_machine_revives_no_link(folder, phone, group_link, tmp_path):
    session = new_session(phone)
    restore(away := tmp_path / "away", back_up(folder))
    rotate(away)
    restore(folder, back_up(away))
    assert statuses(phone, session, group_link) == [404, 404]


def test_a_database_of_an_older_schema_is_read_as_its_upgrade_would_leave_it(new_app, settings):
    links = known("schema-1-links")
    install("schema-1-links", settings)
    with closing(sqlite3.connect(settings.data_dir / "scorekeeper.db")) as live, live:
        live.execute("UPDATE player_group SET key = 'the-group-key-of-today'")
    restore(settings.data_dir, FIXTURES / "schema-1-links/scorekeeper.db")
    first, phone = links["score"]["links"][0], ClientPhone(new_app(settings))
    assert statuses(phone, links["group"], first["score"]) == [404, 404]
    assert statuses(phone, "/join/the-group-key-of-today", first["watch"]) == [303, 303]


@pytest.mark.parametrize("table", ["edit", "member"])
def test_a_damaged_database_is_read_if_it_can_be_and_else_its_latest_daily_backup(tmp_path, table):
    importing(folder := tmp_path / "data", file_of(plain()))
    old, backup = link_in(command(folder, "groups", "list")), back_up(folder)
    new = rotate(folder)
    daily_backups.make(folder / "scorekeeper.db", dt.date(2025, 3, 6))
    damaged = shutil.copytree(folder, tmp_path / "damaged")
    with closing(sqlite3.connect(backup)) as connection:
        pages = connection.execute("SELECT rootpage FROM sqlite_master WHERE tbl_name = ?", [table])
        with (damaged / "scorekeeper.db").open("r+b") as file:
            for (page,) in pages:
                file.seek((page - 1) * 4096)
                file.write(b"junk" * 1024)
    said = restore(damaged, backup)
    link = link_in(command(damaged, "groups", "list"))
    assert "was damaged" in said
    assert link != old
    assert (link == new, "has a new link" in said) == (table == "edit", table == "member")


def test_nothing_can_be_saved_once_the_links_have_been_read(folder, phone, monkeypatch):
    session, backup, write = new_session(phone), back_up(folder), restored_access.write
    assert phone.post(round_form(phone, session, 7)).status == 303
    checked = []

    def write_after_trying_to_save(*arguments):
        with (
            closing(sqlite3.connect(folder / "scorekeeper.db", timeout=0)) as other,
            pytest.raises(sqlite3.OperationalError, match="locked") as refused,
        ):
            other.execute("BEGIN IMMEDIATE")
        checked.append(refused)
        return write(*arguments)

    monkeypatch.setattr(restored_access, "write", write_after_trying_to_save)
    restore(folder, backup)
    assert (len(checked), numbers_saved(phone, session)) == (1, [])


def test_a_rankings_link_and_spectators_are_those_from_before_the_restore(phone, new_phone, folder):
    organiser = Organiser.starting(phone, "plain", 4)
    shut_out = new_phone().opening(old := organiser.ranking_link)
    backup = back_up(folder)
    organiser.do("replace-link")
    let_in = new_phone().opening(new := organiser.ranking_link)
    restore(folder, backup)
    statuses = [each.get(f"{organiser.path}/ranking").status for each in (shut_out, let_in)]
    assert (statuses, new_phone().get(old).status, organiser.ranking_link) == ([404, 200], 404, new)


def test_a_deleted_group_comes_back_shut_and_no_number_is_given_out_twice(folder, tmp_path):
    link = link_in(command(folder, "groups", "add", "Club"))
    command(folder, "backup", backup := tmp_path / "backup.db")
    command(folder, "groups", "add", "Pub")
    command(folder, "groups", "delete", "Club", "--yes")
    assert "'Club' has a new link. It is number 2" in restore(folder, backup)
    command(folder, "groups", "add", "Choir")
    listed = command(folder, "groups", "list", "--by", "number").stdout
    assert link not in listed
    assert [int(line.split()[0]) for line in listed.splitlines()[1:]] == [1, 2, 5]
