import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.servers import require

MAKEFILE = Path(__file__).parents[1] / "Makefile"
OLD_PYTHON = f"""#!{sys.executable}
import sys
sys.version_info = (3, 9, 2)
exec(sys.argv[2])
"""


def test_make_run_lets_nobody_in_without_a_link():
    make = require(shutil.which("make"), "make is missing: apt-get install make.")
    command = [make, "--dry-run", "--no-print-directory", "run", "ARGS="]
    lines = subprocess.check_output(command, cwd=MAKEFILE.parent, text=True).splitlines()
    assert lines[-1].split() == [".venv/bin/scorekeeper", "serve"]


@pytest.mark.slow
def test_an_old_python_is_named_and_what_it_left_is_replaced(tmp_path):
    def make(python):
        program = require(shutil.which("make"), "make is missing: apt-get install make.")
        command = [program, "-f", MAKEFILE, ".venv/created", f"PYTHON={python}"]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    (python := tmp_path / ".venv/bin/python").parent.mkdir(parents=True)
    python.write_text(OLD_PYTHON)
    python.chmod(0o700)
    assert "needs Python 3.11 or newer, not 3.9." in make(python).stderr
    assert make(sys.executable).returncode == 0
    assert python.samefile(sys.executable)
