"""The headers of every answer: what a page may load, what may be cached, and compression."""

from flask import Flask, Response, g

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "manifest-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)

HEADERS = {
    "Content-Security-Policy": _POLICY,
    "X-Content-Type-Options": "nosniff",
    # By this header the scripts know that an answer is not a hotspot's or a proxy's page.
    "Scorekeeper": "1",
    # "no-referrer" would hide a form's origin, which is checked under https.
    "Referrer-Policy": "same-origin",
    # Back must never show an old sheet as if it were current.
    "Cache-Control": "no-store",
}


def init_app(app: Flask) -> None:
    if not app.extensions["settings"].pocket:
        _compress(app)
    app.after_request(_add_headers)


def _compress(app: Flask) -> None:
    from flask_compress import Compress  # the pocket edition has none

    app.config.update(
        COMPRESS_ALGORITHM="gzip", COMPRESS_LEVEL=5, COMPRESS_STREAMS=False, COMPRESS_REGISTER=False
    )
    compress = Compress(app)

    @app.after_request
    def compress_unless_secret(response: Response) -> Response:
        if not g.get("shows_key"):
            return compress.after_request(response)
        # A page repeats its query, so its compressed size would tell how much of a guess is right.
        response.headers["Cache-Control"] = "no-store, no-transform"
        return response


def _add_headers(response: Response) -> Response:
    for name, value in HEADERS.items():
        response.headers.setdefault(name, value)
    return response
