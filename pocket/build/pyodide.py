"""Pyodide on the build machine. Deno fetches it, and checks it against deno.lock."""

import os
import subprocess
from pathlib import Path

from deno import find_deno_bin

_HERE = Path(__file__).parent


def folder() -> Path:
    return Path(_deno().strip())


def run(build: Path, *files: str | Path) -> None:
    """Bytecode is only good for the Python that made it, so Pyodide has to make it."""
    _deno(build.resolve(), *(_HERE / "in_pyodide" / file for file in files))


def _deno(*arguments: Path) -> str:
    flags = ("--quiet", "--frozen", "--allow-read", "--allow-write", "--allow-env", "--allow-sys")
    command = [find_deno_bin(), "run", *flags, _HERE / "in_pyodide.js", *arguments]
    environment = {**os.environ, "DENO_NO_UPDATE_CHECK": "1"}
    return subprocess.run(
        command, env=environment, check=True, stdout=subprocess.PIPE, text=True
    ).stdout
