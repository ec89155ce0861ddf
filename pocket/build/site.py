"""The folder to publish: python -m pocket.build.site RUNTIME FOLDER

What a phone keeps is in folders that are named after their content, so that a half-uploaded build,
or a cache on the way, can't mix two builds.
"""

import base64
import hashlib
import json
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from pocket.build import app
from pocket.build.archives import files_in
from scorekeeper.web.assets import TYPES

PROJECT = Path(__file__).parents[2]

_TYPES = TYPES | {".wasm": "application/wasm"}
_WORKER = """\
import "./{app}ipad.js";
import createPyodideModule from "./{runtime}pyodide.asm.js";
import {{ loadPyodide }} from "./{runtime}pyodide.js";
import {{ serve }} from "./{app}main.js";

serve({{ createPyodideModule, loadPyodide, ...{build} }});
"""


def build(runtime: Path, site: Path) -> None:
    """It replaces `site` only once the new one is complete."""
    with TemporaryDirectory() as scratch:
        draft = Path(scratch, "site")
        shutil.copytree(runtime / "files", draft / "runtime")
        app.build(PROJECT, runtime / "files", draft)
        folders = {name: _name_by_content(draft / name) for name in ("runtime", "app")}
        manifest = json.dumps({**folders, "files": _files(draft)})
        (draft / "files.json").write_text(manifest)
        (draft / "worker.js").write_text(_WORKER.format(**folders, build=manifest))
        shutil.copytree(runtime / "licences", draft / "licences")
        _add_own_licences(draft / "licences")
        if (site / "worker.js").exists():
            shutil.rmtree(site)
        # Without their modes: what Pyodide has written is writable by everyone.
        shutil.copytree(draft, site, copy_function=shutil.copyfile, dirs_exist_ok=True)


def _name_by_content(folder: Path) -> str:
    digest = hashlib.sha256()
    for file in files_in(folder):
        digest.update(file.name.encode() + file.read_bytes())
    return f"{folder.rename(f'{folder}-{digest.hexdigest()[:10]}').name}/"


def _files(site: Path) -> dict[str, dict[str, object]]:
    """For the cache. The browser keeps the worker's own scripts by itself."""
    files = {}
    for file in files_in(site):
        path = file.relative_to(site)
        if len(path.parts) > 1 and (path.parts[0] == "static" or file.suffix != ".js"):
            content, is_gzipped = file.read_bytes(), file.suffix == ".packed"
            address = path.with_suffix("") if is_gzipped else path
            files[address.as_posix()] = {
                "bytes": len(content),
                "sha256": base64.b64encode(hashlib.sha256(content).digest()).decode(),
                "type": _TYPES.get(address.suffix, "application/octet-stream"),
                "packed": is_gzipped,
            }
    return files


def _add_own_licences(folder: Path) -> None:
    shutil.copytree(PROJECT / "pocket/licences", folder, dirs_exist_ok=True)
    for name, file in {"Scorekeeper": "LICENSE", "htmx": "static/vendor/htmx/LICENSE"}.items():
        (folder / name).mkdir()
        shutil.copy(PROJECT / file, folder / name)


if __name__ == "__main__":
    build(Path(sys.argv[1]), Path(sys.argv[2]))
