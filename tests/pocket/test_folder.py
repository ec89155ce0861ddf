import json
import stat
import subprocess

import pytest
from deno import find_deno_bin

from pocket.build.app import gzipped_size
from pocket.build.archives import files_in
from tests.support.pocket import MAC

# As it is imported, Pyodide compiles a module with the instructions that iOS gets wrong.
_IMPORT_WORKER = """
const [worker, userAgent] = Deno.args;
Object.defineProperty(globalThis, "navigator", { value: { userAgent, platform: "MacIntel" } });
globalThis.registration = {};
let isCompiled = false;
WebAssembly.compile = () => new Promise(() => isCompiled = true);
await import(worker);
console.log(isCompiled);
"""


def test_the_whole_folder_is_at_most_12_mb_gzipped(site):
    assert gzipped_size(site) <= 12_000_000


def test_no_file_is_writable_by_everyone(site):
    assert [file.name for file in files_in(site) if file.stat().st_mode & stat.S_IWOTH] == []


def test_the_licences_are_in_the_folder(site):
    found = {folder.name for folder in (site / "licences").iterdir() if any(folder.glob("*"))}
    assert {"Scorekeeper", "htmx", "Pyodide", "Python", "Flask", "pydantic_core"} <= found


@pytest.mark.parametrize(("user_agent", "is_ipad"), [(MAC, True), (f"{MAC} Chrome/140", False)])
def test_pyodide_knows_an_ipad_in_the_worker(site, user_agent, is_ipad):
    command = [find_deno_bin(), "eval", "--no-config", _IMPORT_WORKER]
    printed = subprocess.check_output([*command, (site / "worker.js").as_uri(), user_agent])
    assert json.loads(printed) is not is_ipad
