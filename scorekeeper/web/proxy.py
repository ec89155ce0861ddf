"""Behind a proxy, the app takes its address from --public-url and trusts no header for it."""

from collections.abc import Iterable
from urllib.parse import urlsplit
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask


def init_app(app: Flask) -> None:
    if not (url := app.extensions["settings"].public_url):
        return
    public, inner = urlsplit(url), app.wsgi_app
    app.config["SESSION_COOKIE_PATH"] = public.path or "/"

    def at_public_url(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        environ["wsgi.url_scheme"], environ["HTTP_HOST"] = public.scheme, public.netloc
        environ["SCRIPT_NAME"] = public.path
        if f"{environ['PATH_INFO']}/".startswith(f"{public.path}/"):  # the proxy may have cut it
            environ["PATH_INFO"] = environ["PATH_INFO"].removeprefix(public.path)
        return inner(environ, start_response)

    app.wsgi_app = at_public_url  # type: ignore[method-assign]
