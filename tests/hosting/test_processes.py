"""Two processes on one database, as behind a proxy that sends each request to either."""

from concurrent.futures import ThreadPoolExecutor
from itertools import cycle

import pytest

from tests.support.forks import run_forked
from tests.support.history import player_page
from tests.support.phones import HttpPhone
from tests.support.rounds import Scorer, new_session, numbers_saved, round_form

pytestmark = pytest.mark.both_databases


@pytest.fixture
def twin(new_server, server, database_url, tmp_path):
    """With PostgreSQL it shares no folder with the first."""
    folder = tmp_path / "twin" if database_url else server.data_dir
    with new_server(folder, database_url=database_url) as running:
        yield running


class Roaming(HttpPhone):
    """Its requests go to the servers in turn."""

    def __init__(self, *servers):
        super().__init__(servers[0].origin)
        self._turns = cycle(servers)
        self.opening(servers[0].group_link)

    def request(self, *arguments):
        self.origin = next(self._turns).origin
        return super().request(*arguments)


def test_phones_that_save_through_both_lose_no_round_and_double_none(server, twin):
    session = new_session(server.member())
    orders = [(server, twin), (twin, server)] * 2
    scorers = [Scorer(Roaming(*order), session, 1000 * at) for at, order in enumerate(orders)]
    with ThreadPoolExecutor(len(scorers)) as pool:
        list(pool.map(lambda scorer: [scorer.save() for _ in range(15)], scorers))
    told = sorted(number for scorer in scorers for number in scorer.acknowledged)
    assert 15 <= len(told) < 60, "the saves must have met"
    for phone in (server.member(), twin.member()):
        assert sorted(numbers_saved(phone, session)) == told
    assert run_forked("verify", *twin.data_flags).returncode == 0


def test_a_form_sent_to_both_counts_once(server, twin):
    phone = Roaming(server, twin)
    session = new_session(phone)
    form = round_form(phone, session, 7)
    assert [phone.post(form).status for _ in range(2)] == [303, 303]
    assert numbers_saved(phone, session) == [7]


def test_neither_shows_a_page_that_the_other_has_made_stale(server, twin):
    here, there = server.member(), twin.member()
    session = new_session(here)
    poll = there.get(session).html.select_one("#poll")["hx-get"]
    assert there.get(poll).status == 204
    here.post(round_form(here, session, 7))
    assert there.get(poll).totals == there.get(session).totals == ["7", "0"]
    here.confirm(here.get(f"{session}/entries/0").form(), {"scores-0": 8})
    assert there.get(session).totals == ["8", "0"]
    here.post(here.get(player_page(here, "Ana")).form("[data-action=rename]"), {"name": "Zoe"})
    assert "Ana" not in there.get(session).text
    here.undo(session)
    assert there.get(session).totals == ["7", "0"]
