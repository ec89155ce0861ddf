"""A draw is made once, and whole or not at all."""

import contextlib
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from scorekeeper.storage import tournaments
from tests.failures.test_races import post_at_once
from tests.support.forks import run_forked
from tests.support.phones import per_seat
from tests.support.tournaments import Organiser

pytestmark = pytest.mark.both_databases

BY_LOT = {"by": "lot"}


def test_of_six_organisers_who_draw_at_once_one_does(server):
    organiser = Organiser.starting(server.member(), "plain", 40)
    phones = [server.member() for _ in range(6)]
    for action, statuses in (("draw", [303] * 6), ("redraw", [303] + [422] * 5)):
        forms = [Organiser(phone, organiser.path).form(action).filled(BY_LOT) for phone in phones]
        assert sorted(post_at_once(phones, forms)) == statuses
        assert sorted(row["series"] for row in organiser.rows("tables")) == ["1"] * 40
    assert run_forked("verify", *server.data_flags).stdout == "10 sessions checked, 0 off.\n"


def test_a_first_round_and_a_new_draw_at_once_never_both_succeed(server):
    phones = [server.member() for _ in range(2)]
    for _ in range(5):
        organiser = Organiser.starting(phones[0], "plain", 2)
        (session,) = organiser.draw()
        entry = phones[1].get(session).entry_form("round").filled(per_seat("scores", [1, 2]))
        statuses = post_at_once(phones, [organiser.form("redraw").filled(BY_LOT), entry])
        assert statuses in ([303, 409], [422, 303])
        assert (organiser.rows()[0]["points"] == "2") == (statuses[1] == 303)


def test_a_draw_that_fails_at_its_last_step_leaves_nothing(phone, monkeypatch):
    organiser = Organiser.starting(phone, "plain", 8)
    first, again = organiser.draw(), organiser.form("redraw").filled(BY_LOT)
    with monkeypatch.context() as failing:
        failing.setattr(tournaments, "store", lambda *_: 1 / 0)
        assert phone.post(again).status == 500
    assert organiser.tables() == first
    assert phone.post(again).status == 303


def test_killing_the_server_during_a_draw_leaves_all_of_it_or_none(server):
    organiser = Organiser.starting(server.member(), "skat", 600)
    began = time.perf_counter()
    organiser.do("draw")
    seconds = time.perf_counter() - began
    for share in (0.3, 0.6, 0.9):
        assert organiser.take_back().status == 303
        form = organiser.form("draw")
        with ThreadPoolExecutor(1) as pool, contextlib.suppress(OSError):
            sent = pool.submit(organiser.phone.post, form)
            time.sleep(share * seconds)
            server.kill()
            sent.result()
        server.start()
        assert len(organiser.rows("tables")) in (0, 600)
        assert organiser.phone.post(form).status == 303
        assert len(organiser.rows("tables")) == 600
    assert run_forked("verify", *server.data_flags).stdout == "150 sessions checked, 0 off.\n"
