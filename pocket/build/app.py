"""The app for a browser: its archive, its worker, its static files and its start page."""

import gzip
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

from pocket.build import pyodide
from pocket.build.archives import files_in, write_compressed

_FOR_SERVERS = ("__pycache__", "cli", "server.py", "wsgi.py", "postgres.py")
_SIZE = "SIZE"
"""Stands for the download's size on the start page, until that is known."""


def build(project: Path, runtime: Path, site: Path) -> None:
    """Adds app/, static/ and index.html to the site."""
    own = Path(shutil.copytree(project / "pocket/bridge/worker", site / "app"))
    shutil.copy(project / "pocket/bridge/static/download.js", own)
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        _copy_sources(project, folder / "app")
        _compile_catalogues(folder / "app/scorekeeper/translations")
        pyodide.run(folder, runtime.resolve() / "libraries.zip.zst", "compile_app.py")
        write_compressed(folder / "app", own / "app.zip.zst")
        shutil.copytree(folder / "site", site, dirs_exist_ok=True)
    page = (site / "index.html").read_text().replace(_SIZE, str(round(gzipped_size(site) / 1e6)))
    # Some hosts add a script to every HTML file, and the copy must match its hash.
    for file in (site / "index.html", own / "start.txt"):
        file.write_text(page)


def gzipped_size(folder: Path) -> int:
    return sum(len(gzip.compress(file.read_bytes(), 6)) for file in files_in(folder))


def _copy_sources(project: Path, folder: Path) -> None:
    """Laid out as in a checkout, with the bridge's static files among the app's."""
    for name in ("scorekeeper", "templates", "static"):
        shutil.copytree(project / name, folder / name, ignore=shutil.ignore_patterns(*_FOR_SERVERS))
    for_elsewhere = shutil.ignore_patterns("__pycache__", "build", "licences", "static", "worker")
    shutil.copytree(project / "pocket", folder / "pocket", ignore=for_elsewhere)
    shutil.copytree(project / "pocket/bridge/static", folder / "static/pocket")


def _compile_catalogues(folder: Path) -> None:
    for file in list(folder.glob("*.po")):
        with file.open("rb") as source, file.with_suffix(".mo").open("wb") as compiled:
            write_mo(compiled, read_po(source))
        file.unlink()
