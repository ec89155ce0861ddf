"""The app's libraries at their locked versions, without what a phone has no use for."""

import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from importlib.metadata import Distribution, distribution, distributions
from pathlib import Path, PurePath
from tempfile import TemporaryDirectory

from packaging.requirements import Requirement

from scorekeeper.web.language import offered

LOCK = Path(__file__).parents[2] / "requirements.lock"
PLATFORM = ("--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14")

_COMPILED = "pydantic-core"
"""The one library that has no pure Python to fall back on."""
_FOR_SERVERS = {"brotli", "flask-compress", "h11", "ifaddr", "segno", "uvicorn"}
_UNUSED = re.compile(
    r"""(alembic|sqlalchemy)/testing/ | alembic/templates/ | pydantic/(v1/|mypy\.py)
    | werkzeug/debug/ | mako/(ext|testing)/ | wtforms/locale/ | sqlalchemy/ext/asyncio/
    | sqlalchemy/dialects/(mssql|mysql|oracle)/ | babel/messages/""",
    re.VERBOSE,
)
_LICENCE = re.compile(r"licen[cs]e|copying|notice|authors", re.IGNORECASE)


def collect(folder: Path, licences: Path) -> None:
    with TemporaryDirectory() as scratch:
        for library in _libraries(Path(scratch)):
            for file in library.files or ():
                if file.parts[0].endswith(".dist-info"):
                    if _LICENCE.search(file.name):
                        _copy(file.locate(), licences / library.name / file.name)
                elif _is_used(file):
                    _copy(file.locate(), folder / file)


def _libraries(scratch: Path) -> Iterator[Distribution]:
    """Those in pure Python are this environment's, which was installed from the same lock."""
    for locked in re.split(r"\n(?=\w)", LOCK.read_text()):
        wanted = Requirement(locked.partition("\\")[0])
        applies = not wanted.marker or wanted.marker.evaluate({"python_full_version": "3.14.0"})
        if wanted.name == _COMPILED:
            yield _download(locked, scratch)
        elif applies and wanted.name not in _FOR_SERVERS:
            yield distribution(wanted.name)


def _download(locked: str, scratch: Path) -> Distribution:
    (scratch / "lock.txt").write_text(locked)
    pip = (sys.executable, "-m", "pip", "install", "--quiet", "--disable-pip-version-check")
    checked = ("--no-deps", "--no-compile", "--require-hashes", "--requirement", "lock.txt")
    subprocess.run([*pip, *PLATFORM, *checked, "--target", "."], cwd=scratch, check=True)
    return next(iter(distributions(path=[str(scratch)])))


def _is_used(file: PurePath) -> bool:
    if file.parent.name == "locale-data":
        return file.stem in ("root", *offered())
    is_code = file.suffix in (".py", ".dat") or file.name.endswith("-emscripten.so")
    return is_code and file.parts[0] != ".." and not _UNUSED.match(file.as_posix())


def _copy(source: object, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(str(source), target)
