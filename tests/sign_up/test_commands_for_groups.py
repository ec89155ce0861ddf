import json

import pytest
from click.testing import CliRunner

from scorekeeper.cli import main
from scorekeeper.storage.tables import now
from tests.support.files import file_of, plain, upload
from tests.support.sign_up import link_of, signed_up


@pytest.fixture
def run(settings, app):
    def invoke(*arguments, typed=None):
        flags = "--data-dir", str(settings.data_dir), "--database-url", settings.database_url or ""
        return CliRunner().invoke(main, [*arguments, *flags], typed, catch_exceptions=False)

    return invoke


def table(result):
    header, *lines = (line.split("\t") for line in result.stdout.splitlines())
    return [dict(zip(header, line, strict=True)) for line in lines]


def players(result):
    return [session["players"][0] for session in json.loads(result.stdout)["sessions"]]


@pytest.mark.both_databases
def test_groups_are_listed_by_size_and_by_last_use(run, founder, new_phone):
    large = signed_up(new_phone(), "Pub")
    upload(large, file_of(plain(entries=plain()["entries"] * 1000)))
    founder.start("plain", "Ana", "Ben")
    largest, second, empty = table(run("groups", "list", "--by", "size"))
    assert [row["name"] for row in (largest, second, empty)] == ["Pub", "Club", "Friends"]
    assert (largest["number"], largest["sessions"], largest["MB"]) == ("3", "1", "0.2")
    assert largest["link"].endswith(link_of(large))
    assert (second["last use"], empty["last use"]) == (now().date().isoformat(), "never")
    by_use = table(run("groups", "list", "--by", "last-use"))
    assert [row["name"] for row in by_use] == ["Friends", "Pub", "Club"]


def test_a_name_that_two_groups_have_needs_a_number(run, founder, new_phone):
    founder.start("plain", "Ana", "Ben")
    signed_up(new_phone(), "CLUB").start("plain", "Cy", "Dora")
    for words in ("export - --group", "groups rotate", "groups delete --yes"):
        refused = run(*words.split(), "Club")
        assert (refused.exit_code, "'#2' or '#3'" in refused.stderr) == (1, True)
    assert [players(run("export", "-", "--group", n)) for n in ("2", "#3")] == [["Ana"], ["Cy"]]
    assert run("groups", "add", "Club").exit_code == 0


def test_a_group_that_is_named_like_a_number_takes_no_others_place(run, founder, new_phone):
    founder.start("plain", "Ana", "Ben")
    for name in ("2", "#2", "2024", "#99"):
        signed_up(new_phone(), name).start("plain", f"In {name}", "Ben")
    assert run("export", "-", "--group", "2").exit_code == 1
    assert players(run("export", "-", "--group", "#2")) == ["Ana"]
    assert players(run("export", "-", "--group", "2024")) == ["In 2024"]
    assert "There is no group #99" in run("groups", "delete", "#99", "--yes").stderr


@pytest.mark.both_databases
def test_the_host_deletes_a_group_after_confirming(run, founder):
    session = founder.start("plain", "Ana", "Ben")
    asked = run("groups", "delete", "2", typed="n\n")
    assert (asked.exit_code, "'Club' (sessions: 1)" in asked.stderr) == (1, True)
    assert founder.get(session).status == 200
    assert run("groups", "delete", "2", typed="y\n").exit_code == run("verify").exit_code == 0
    assert founder.get(session).status == 404
    assert run("groups", "delete", "2", "--yes").exit_code == 1
