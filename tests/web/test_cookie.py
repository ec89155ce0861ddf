import time

import pytest

from scorekeeper.settings import Settings
from tests.support.apps import first_groups_link
from tests.support.phones import ClientPhone, per_seat


class Browser(ClientPhone):
    """One cookie jar for several installs, as a browser has for all the ports of a host."""

    def __init__(self, app, jar):
        self.client, self.jar = app.test_client(use_cookies=False), jar

    def request(self, path, body=None, headers=None):
        sent = "; ".join(f"{name}={value}" for name, value in self.jar.items())
        answer = super().request(path, body, {**headers, "Cookie": sent})
        for header in answer.headers.getlist("Set-Cookie"):
            self.jar.update([header.partition(";")[0].split("=", 1)])
        return answer


@pytest.fixture
def second_install(new_app, tmp_path):
    app = new_app(Settings(tmp_path / "second"))
    return app, first_groups_link(app)


def test_two_installs_on_one_host_both_stay_open(app, group_link, second_install):
    jar, (other_app, other_link) = {}, second_install
    here, there = Browser(app, jar).opening(group_link), Browser(other_app, jar).opening(other_link)
    assert [phone.get("/").status for phone in (here, there, here)] == [200] * 3


@pytest.mark.parametrize("seconds", [-60, -86_400, 500 * 86_400])
def test_cookie_and_token_outlast_a_change_of_the_clock(phone, monkeypatch, seconds):
    session = phone.start("plain", "Ana", "Ben")
    form, then = phone.get(session).entry_form("round"), time.time() + seconds
    monkeypatch.setattr(time, "time", lambda: then)
    assert phone.post(form, per_seat("scores", [1, 2])).status == 303
    assert phone.get(session).totals == ["1", "2"]
