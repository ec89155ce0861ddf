import socket
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from tests.support.forks import run_forked
from tests.support.history import listed, player_page
from tests.support.phones import HttpPhone
from tests.support.rounds import new_session, numbers_saved, round_form

pytestmark = pytest.mark.both_databases

CLIENTS = 20


def post_at_once(phones, forms):
    line = Barrier(len(phones), timeout=60)

    def post(phone, form):
        line.wait()
        return phone.post(form).status

    with ThreadPoolExecutor(len(phones)) as pool:
        return list(pool.map(post, phones, forms))


@pytest.fixture
def phones(server):
    yield [server.member() for _ in range(CLIENTS)]
    assert "Traceback" not in server.output


def test_of_twenty_phones_that_save_the_same_round_one_wins(phones):
    session = new_session(phones[0])
    statuses = post_at_once(phones, [round_form(phone, session, 7) for phone in phones])
    assert sorted(statuses) == [303] + [409] * (CLIENTS - 1)
    assert numbers_saved(phones[0], session) == [7]


def test_one_form_sent_twenty_times_at_once_is_saved_once(phones):
    phone = phones[0]
    session = new_session(phone)
    statuses = post_at_once([phone] * CLIENTS, [round_form(phone, session, 7)] * CLIENTS)
    assert statuses == [303] * CLIENTS
    assert numbers_saved(phone, session) == [7]


def test_with_one_key_and_other_values_only_the_saved_one_looks_saved(phones):
    phone = phones[0]
    session = new_session(phone)
    form = round_form(phone, session, 0)
    forms = [form.filled({"scores-0": number}) for number in range(CLIENTS)]
    statuses = post_at_once([phone] * CLIENTS, forms)
    assert sorted(statuses) == [303] + [409] * (CLIENTS - 1)
    assert numbers_saved(phone, session) == [statuses.index(303)]


def test_twenty_phones_that_start_sessions_at_once_share_their_new_players(phones):
    forms = [phone.get("/new/plain").form().filled({"players": ["Ana", "Ben"]}) for phone in phones]
    assert post_at_once(phones, forms) == [303] * CLIENTS
    assert len(phones[0].get("/players").html.select("main li strong")) == 2


def test_twenty_phones_that_ask_for_a_rematch_meet_in_one(phones):
    session = new_session(phones[0])
    phones[0].record(session, "finish")
    forms = [phone.get(session).form("[data-action=rematch]") for phone in phones]
    assert post_at_once(phones, forms) == [303] * CLIENTS
    assert len(listed(phones[0].get("/history"))) == 2


def test_a_rename_during_saves_neither_fails_nor_splits_the_player(phones, server):
    renamer, *scorers = phones[:6]
    sessions = [new_session(phone) for phone in scorers]
    page = player_page(renamer, "Ana")
    for turn in range(6):
        forms = [renamer.get(page).form("[data-action=rename]").filled({"name": f"Ana {turn}"})]
        for phone, session in zip(scorers, sessions, strict=True):
            sheet = phone.get(session)
            reopen = sheet.html.select_one("[data-action=rematch]")
            forms.append(sheet.form("[data-action=undo]" if reopen else "[data-entry=finish]"))
        renamed, *saved = post_at_once([renamer, *scorers], forms)
        assert renamed == 303
        assert set(saved) <= {303, 409}
    assert {tuple(renamer.stored(each)["players"]) for each in sessions} == {("Ana 5", "Ben")}
    assert run_forked("verify", *server.data_flags).returncode == 0


def swallow_the_answer(listener, port):
    """Pass one request on to the server, and hang up when its answer comes."""
    phone, _address = listener.accept()
    with phone, socket.create_connection(("127.0.0.1", port), timeout=60) as server:
        stream, length = phone.makefile("rb"), 0
        for line in iter(stream.readline, b"\r\n"):
            server.sendall(line)
            if line.lower().startswith(b"content-length:"):
                length = int(line.split(b":")[1])
        server.sendall(b"\r\n" + stream.read(length))
        stream.close()
        return server.makefile("rb").readline()


def test_a_save_whose_answer_is_lost_counts_once_when_it_is_sent_again(server, phones):
    phone = phones[0]
    session = new_session(phone)
    form = round_form(phone, session, 7)
    with socket.create_server(("127.0.0.1", 0)) as listener, ThreadPoolExecutor(1) as pool:
        listener.settimeout(60)
        swallowed = pool.submit(swallow_the_answer, listener, server.port)
        on_bad_wifi = HttpPhone(f"http://127.0.0.1:{listener.getsockname()[1]}")
        on_bad_wifi.opener = phone.opener
        with pytest.raises(ConnectionError):
            on_bad_wifi.post(form)
    assert b" 303 " in swallowed.result()
    assert phones[1].post(round_form(phones[1], session, 8)).status == 303
    assert phone.post(form).status == 303
    assert numbers_saved(phone, session) == [7, 8]
