"""What a release stored of its sync goes on working. See fixtures/README.md."""

import shutil

import pytest

from pocket.bridge.app import create_pocket_app
from scorekeeper.settings import Settings
from tests.support.apps import with_compiled_templates
from tests.support.releases import FIXTURES, install, known
from tests.support.sync import Pocket


@pytest.mark.slow
def test_its_link_its_choice_and_what_it_has_seen_are_kept(new_app, tmp_path):
    install("schema-9", settings := Settings(tmp_path / "server"))
    shutil.copytree(FIXTURES / "pocket-sync", tmp_path / "pocket")
    app = with_compiled_templates(create_pocket_app(tmp_path / "pocket"))
    pocket = Pocket(app, new_app(settings))
    assert known("pocket-sync")["link"] in pocket.get("/sync").text
    assert "Sessions to send: 1." in pocket.says()
    assert pocket.choices() == ["keep-stored", "replace", "keep-both"]
    assert pocket.sync() == ["index"]  # this server has all but the last two
    assert pocket.says(".offer li", "/sync").count("Plain sheet") == 2
    app.extensions["database"].close()
