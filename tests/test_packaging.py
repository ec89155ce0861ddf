"""Installed outside the checkout, it serves, with its templates, static files and migrations."""

import shutil
import subprocess
import sys
from pathlib import Path

from tests.support.servers import Server

ROOT = Path(__file__).parents[1]


def call(*command, cwd=None):
    done = subprocess.run(list(map(str, command)), cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def uv(*arguments):
    call(sys.executable, "-m", "uv", *arguments)


def git_url(folder):
    for name in ("scorekeeper", "templates", "static"):
        shutil.copytree(ROOT / name, folder / name)
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, folder)
    identity = ("-c", "user.name=Test", "-c", "user.email=test@example.org")
    for step in (("init",), ("add", "."), ("commit", "--no-gpg-sign", "-m", "Copy")):
        call("git", *identity, *step, cwd=folder)
    return f"git+{folder.as_uri()}"


def test_an_install_scores_a_round_from_another_folder(tmp_path):
    """The installer builds the wheel on the way."""
    venv, elsewhere = tmp_path / "venv", tmp_path / "elsewhere"
    elsewhere.mkdir()
    uv("venv", "--python", sys.executable, venv)
    locked = ("--constraints", ROOT / "requirements.lock")
    uv("pip", "install", "--python", venv, *locked, git_url(tmp_path / "source"))
    with Server(tmp_path / "data", command=[venv / "bin/scorekeeper"], cwd=elsewhere) as server:
        phone = server.member()
        session = phone.start("blitz", "Ana", "Ben")
        phone.record(session, "showdown", {"lowest": [1]})
        assert b"total,3,2" in phone.get(f"{session}/sheet.csv").content
        stylesheet = phone.get(session).html.select_one("link[rel=stylesheet]")["href"]
        assert phone.get(stylesheet).status == phone.get("/rules/blitz").status == 200
        for language, undo in (("de", "Rückgängig"), ("es", "Deshacer"), ("it", "Annulla")):
            assert undo in phone.get(session, Accept_Language=language).text
