"""What only PostgreSQL can do to the app. Tests marked `both_databases` cover the rest."""

import os
import signal
from concurrent.futures import ThreadPoolExecutor
from random import Random

import psycopg
import pytest
from sqlalchemy import event

from scorekeeper.games import all_games
from scorekeeper.settings import Settings
from scorekeeper.storage.database import Database
from tests.support.apps import first_groups_link
from tests.support.entering import enter
from tests.support.files import command, exported, importing
from tests.support.forks import run_forked
from tests.support.phones import ClientPhone
from tests.support.random_play import random_sheet
from tests.support.rounds import new_session, numbers_saved, round_form


@pytest.fixture
def url(postgres):
    with postgres.new_database() as url:
        yield url


@pytest.fixture
def server(new_server, tmp_path, url):
    with new_server(tmp_path / "served", database_url=url) as running:
        yield running
        assert "Traceback" not in running.output


def test_a_save_is_refused_while_it_is_down_and_goes_through_once_it_is_back(server, postgres):
    phone = server.member()
    session = new_session(phone)
    phone.post(round_form(phone, session, 7))
    form = round_form(phone, session, 8)
    postgres.crash()
    try:
        refused, health = phone.post(form), phone.get("/healthz")
    finally:
        postgres.start()
    assert (refused.status, health.status) == (503, 503)
    assert refused.form().fields == form.fields
    assert [phone.post(form).status for _ in range(2)] == [303, 303]
    assert numbers_saved(phone, session) == [7, 8]


def test_a_restart_between_two_requests_goes_unnoticed(server, postgres):
    phone = server.member()
    session = new_session(phone)
    form = round_form(phone, session, 7)
    postgres.crash()
    postgres.start()
    assert phone.post(form).status == 303
    assert numbers_saved(phone, session) == [7]


def test_a_locked_session_holds_up_no_other_table(server, url):
    phone = server.member()
    stuck, free = new_session(phone), new_session(phone)
    form = round_form(phone, stuck, 7)
    with psycopg.connect(url) as other_program, ThreadPoolExecutor(1) as pool:
        other_program.execute("SELECT FROM session WHERE id = %s FOR UPDATE", [stuck[3:]])
        waiting = pool.submit(phone.post, form)
        assert phone.post(round_form(phone, free, 8)).status == 303
        assert waiting.result().status == 503
    assert phone.post(form).status == 303
    assert (numbers_saved(phone, stuck), numbers_saved(phone, free)) == ([7], [8])


def test_every_game_moves_over_from_sqlite_whole(phone, settings, url, tmp_path):
    for game in all_games().values():
        enter(phone, random_sheet(game, Random(game.key), entries=8), title="Cöch – ½")
    content, folder = phone.get("/export/sessions.json").content, tmp_path / "club"
    imported = importing(folder, content, "--database-url", url)
    assert imported.stdout == f"{len(all_games())} sessions imported.\n"
    assert exported(folder, "--database-url", url) == exported(settings.data_dir)
    assert command(folder, "verify", "--database-url", url).exit_code == 0
    assert not folder.exists()


def test_a_database_made_without_a_locale_keeps_any_name(new_server, postgres, tmp_path):
    with (
        postgres.new_database("TEMPLATE template0 ENCODING SQL_ASCII") as url,
        new_server(tmp_path, database_url=url) as server,
    ):
        phone = server.member()
        assert phone.stored(phone.start("plain", "Zoë", "明"))["players"] == ["Zoë", "明"]


@pytest.mark.slow
def test_a_database_out_of_reach_gets_one_line_without_the_password(tmp_path):
    url = f"postgresql://test:hunter2@/scores?host={tmp_path}"
    result = run_forked("--host", "127.0.0.1", "--port", 0, "--database-url", url)
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert "can't be used" in result.stderr
    assert "hunter2" not in result.stderr


@pytest.mark.parametrize("moment", ["before the save", "at the commit"])
def test_a_frozen_server_gets_a_503_and_the_save_counts_once(
    new_app, tmp_path, url, monkeypatch, moment
):
    app = new_app(Settings(tmp_path, url))
    database = app.extensions["database"]
    phone = ClientPhone(app).opening(first_groups_link(app))
    session = new_session(phone)
    form, frozen = round_form(phone, session, 7), []

    def freeze(connection):
        frozen.append(connection.connection.driver_connection.info.backend_pid)
        os.kill(frozen[-1], signal.SIGSTOP)

    with ThreadPoolExecutor(1) as pool, monkeypatch.context() as impatient:
        impatient.setattr("scorekeeper.storage.postgres.ANSWER_TIMEOUT_SECONDS", 1)
        event.listen(
            database.engine, "commit" if "commit" in moment else "begin", freeze, once=True
        )
        try:
            assert pool.submit(phone.post, form).result(timeout=60).status == 503
        finally:
            os.kill(frozen[0], signal.SIGCONT)
    assert phone.post(form).status == 303
    assert numbers_saved(phone, session) == [7]


def test_options_in_the_url_are_kept_beside_ours(url):
    database = Database(f"{url}&options=-c%20search_path%3Dscores&connect_timeout=9")
    with database.autocommit() as connection:
        shown = [
            connection.exec_driver_sql(f"SHOW {name}").scalar()
            for name in ("search_path", "lock_timeout")
        ]
        given = connection.connection.driver_connection.info.get_parameters()
    database.close()
    assert (shown, given["connect_timeout"]) == (["scores", "5s"], "9")
