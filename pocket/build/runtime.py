"""Python and the libraries for a browser. They are slow to make, and change only with the locks.

python -m pocket.build.runtime FOLDER
"""

import gzip
import json
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from pocket.build import libraries, pyodide
from pocket.build.archives import write_compressed, zipped

_UNUSED_STANDARD = (
    *("_pydatetime", "_pydecimal", "_pyio", "_pyrepl/", "bdb", "cProfile", "doctest", "ftplib"),
    *("imaplib", "mailbox", "modulefinder", "multiprocessing/", "pdb", "pickletools", "plistlib"),
    *("poplib", "profile", "pstats", "pydoc", "smtplib", "trace.", "unittest/", "xmlrpc/"),
)


def build(folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    files, source = folder / "files", pyodide.folder()
    files.mkdir(parents=True)
    for name in ("pyodide", "pyodide.asm"):  # not every host knows .mjs
        shutil.copyfile(source / f"{name}.mjs", files / f"{name}.js")
    # Not packed, so that the browser can keep it compiled: see `withMachineCode` in python.js.
    shutil.copyfile(source / "pyodide.asm.wasm", files / "pyodide.asm.wasm")
    lock = json.loads((source / "pyodide-lock.json").read_bytes())
    (files / "pyodide-lock.json").write_text(json.dumps({**lock, "packages": {}}))
    with TemporaryDirectory() as scratch:
        standard, others = Path(scratch, "standard"), Path(scratch, "others")
        with ZipFile(source / "python_stdlib.zip") as whole:
            used = (name for name in whole.namelist() if not name.startswith(_UNUSED_STANDARD))
            whole.extractall(standard, used)
        libraries.collect(others, folder / "licences")
        pyodide.run(Path(scratch), "compile_runtime.py")
        _write_packed(files / "python_stdlib.zip", zipped(standard))
        write_compressed(others, files / "libraries.zip.zst")


def _write_packed(file: Path, content: bytes) -> None:
    """For what Python needs before it can unpack anything. download.js unpacks it.

    A host might unpack a file that is called .gz on the way, and its hash would no longer match.
    """
    Path(f"{file}.packed").write_bytes(gzip.compress(content, mtime=0))


if __name__ == "__main__":
    build(Path(sys.argv[1]))
