"""The scripts, as far as they can be tested without a browser."""

import os
import re
import subprocess
from pathlib import Path

import pytest
from deno import find_deno_bin

HERE = Path(__file__).parent
SCRIPTS = HERE.parents[1] / "static" / "js"
ENTRY_MODULES = {
    "entrants.js",
    "ranking.js",
    "tables.js",
    "tournament-setup.js",
    "page.js",
    "past.js",
    "preview.js",
    "session.js",
    "setup.js",
    "parts.js",
    "share.js",
    "upload.js",
}


@pytest.fixture
def deno(tmp_path):
    def run(command, *arguments):
        done = subprocess.run(
            [find_deno_bin(), command, "--no-config", "--no-remote", "--no-npm", *arguments],
            env=os.environ | {"DENO_DIR": str(tmp_path), "DENO_NO_UPDATE_CHECK": "1"},
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stdout + done.stderr

    return run


def imported_by(name):
    direct = re.findall(r'from "\./(.+)";', (SCRIPTS / name).read_text())
    return set(direct).union(*map(imported_by, direct))


@pytest.mark.parametrize("file", sorted(HERE.glob("*.test.js")), ids=lambda file: file.name)
def test_in_deno(deno, file):
    deno("test", file)


def test_only_entry_modules_need_a_page_when_imported(deno):
    modules = [file for file in SCRIPTS.glob("*.js") if file.name not in ENTRY_MODULES]
    assert modules
    deno("eval", "".join(f'import "{file.as_uri()}";' for file in modules))


def test_a_page_preloads_just_what_its_entry_module_imports(phone):
    for path in ("/", "/new/blitz", "/past/gin", phone.start("blitz", "Ana", "Ben")):
        html = phone.get(path).html
        (entry,) = html.select("script[type=module]")
        preloaded = {Path(link["href"]).name for link in html.select("[rel=modulepreload]")}
        assert preloaded == imported_by(Path(entry["src"]).name)
