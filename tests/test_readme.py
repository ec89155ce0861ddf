import os
import re
import shlex
import shutil
import sys
from pathlib import Path

import pytest

from tests.support.servers import link_in, run

ROOT = Path(__file__).parents[1]


@pytest.mark.slow
def test_the_first_line_runs_a_download_and_its_update_on_the_same_scores(tmp_path):
    for name in ("scorekeeper", "templates", "static"):
        shutil.copytree(ROOT / name, tmp_path / name)
    for name in ("pyproject.toml", "requirements.lock", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, tmp_path)
    line = re.search(r"```sh\n(.*)", (ROOT / "README.md").read_text("utf-8"))[1]
    # A Python with nothing installed, so that only what the line installs can run.
    path = os.pathsep.join([str(Path(sys.executable).resolve().parent), os.defpath])
    environment = os.environ | {"PATH": path, "PYTHONPATH": "", "VIRTUAL_ENV": ""}
    uv, *arguments = shlex.split(line)
    command = [Path(sys.executable).with_name(uv), *arguments, "groups", "list"]

    before = run(command=command, cwd=tmp_path, env=environment)
    assert (tmp_path / "instance/scorekeeper.db").exists(), before.stderr
    (tmp_path / "scorekeeper/__init__.py").write_text("print('updated')")
    after = run(command=command, cwd=tmp_path, env=environment)
    assert (after.stdout.split()[0], link_in(after)) == ("updated", link_in(before))
