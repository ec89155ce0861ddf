"""A phone starts Python each time it is picked up, and waits for every import."""

import json
import subprocess
import sys

import pytest

from pocket.bridge.app import create_pocket_app
from tests.support.phones import ClientPhone, per_seat

_START_AND_SAVE = """
import json, pathlib, sys
from pocket.bridge.app import create_pocket_app

data_dir, cookie, action, fields = json.load(sys.stdin)
client = create_pocket_app(pathlib.Path(data_dir)).test_client()
client.set_cookie(*cookie)
assert client.post(action, data=fields, headers={"HX-Request": "true"}).status_code == 200
print(*sys.modules)
"""
NOT_FOR_A_SAVE = {
    *("alembic", "mako", "sqlalchemy.dialects.postgresql"),
    *("bs4", "openpyxl", "rcssmin", "rjsmin"),
}


@pytest.mark.slow
def test_a_start_and_a_save_import_only_the_game_played_and_no_library_for_other_work(tmp_path):
    app = create_pocket_app(tmp_path)
    phone = ClientPhone(app)
    session = phone.start("plain", "Ana", "Ben")
    form = phone.get(session).entry_form("round")
    cookie = phone.client.get_cookie(app.config["SESSION_COOKIE_NAME"])
    fields = form.filled(per_seat("scores", [3, 5])).fields.to_dict(flat=False)
    given = json.dumps([str(tmp_path), [cookie.key, cookie.value], form.action, fields])

    command = [sys.executable, "-c", _START_AND_SAVE]
    imported = set(subprocess.check_output(command, input=given, text=True).split())

    assert phone.entry_count(session) == 1
    app.extensions["database"].close()
    assert imported & NOT_FOR_A_SAVE == set()
    games = {name.split(".")[2] for name in imported if name.startswith("scorekeeper.games.")}
    assert games == {"plain"}


def test_it_starts_without_the_host_once_the_http_cache_is_emptied(installed):
    installed.page.goto("about:blank")
    installed.stop_worker()
    installed.devtools.send("Network.clearBrowserCache")
    installed.open_app()
