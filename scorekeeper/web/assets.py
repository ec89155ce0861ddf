"""Static files, minified, under an address that changes whenever one of them does."""

import hashlib
from datetime import timedelta
from pathlib import PurePath

from flask import Flask, Response, send_from_directory

from scorekeeper.settings import ASSETS

_FOLDER = ASSETS / "static"
_A_YEAR = int(timedelta(days=365).total_seconds())

# Python would ask the system, and the Windows registry may call a script text/plain.
TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webmanifest": "application/manifest+json",
}


def init_app(app: Flask) -> None:
    present = _version()

    @app.get("/static/<version>/<path:filename>", endpoint="static")
    def static(version: str, filename: str) -> Response:
        # A page from before an upgrade still gets its files, but must not keep them.
        response = send_from_directory(
            _FOLDER,
            filename,
            mimetype=TYPES.get(PurePath(filename).suffix),
            max_age=_A_YEAR * (version == present),
            conditional=False,  # a range of the file is not a range of the minified text
        )
        response.cache_control.immutable = version == present
        response.make_sequence()  # small enough to be compressed in one piece
        response.direct_passthrough = False
        if ".min." not in filename:
            _minify(response)
        return response

    @app.url_defaults
    def add_version(endpoint: str, values: dict[str, object]) -> None:
        if endpoint == "static":
            values.setdefault("version", present)


def _minify(response: Response) -> None:
    # Imported here, since they are slow to import and the pocket edition minifies as it is built.
    from rcssmin import cssmin
    from rjsmin import jsmin

    if minify := {"text/css": cssmin, "text/javascript": jsmin}.get(response.mimetype or ""):
        response.set_data(minify(response.get_data()))


def _version() -> str:
    digest = hashlib.sha256()
    for file in sorted(_FOLDER.rglob("*.*")):
        digest.update(file.read_bytes())
    return digest.hexdigest()[:10]
