"""The application factory."""

from datetime import timedelta

from flask import Flask

from scorekeeper.sessions.refresh import open_database
from scorekeeper.settings import ASSETS, Settings
from scorekeeper.storage.secret import cookie_secret
from scorekeeper.web import (
    access,
    assets,
    cookie,
    csrf,
    errors,
    headers,
    language,
    polls,
    proxy,
    templates,
    views,
)


def create_app(settings: Settings) -> Flask:
    database = open_database(settings)
    app = Flask(__name__, template_folder=ASSETS / "templates", static_folder=None)
    app.config.update(
        SECRET_KEY=cookie_secret(database, settings.data_dir),
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_COOKIE_SECURE=(settings.public_url or "").startswith("https:"),
        SESSION_REFRESH_EACH_REQUEST=False,
        PERMANENT_SESSION_LIFETIME=timedelta(days=400),  # the most that browsers allow
        MAX_CONTENT_LENGTH=errors.MAX_FORM_BYTES,
        WTF_CSRF_TIME_LIMIT=None,  # an evening outlasts the default hour
        WTF_CSRF_SSL_STRICT=False,  # it would need a Referer; see web/csrf.py
    )
    app.extensions.update(app=app, settings=settings, database=database)
    for part in (cookie, polls, proxy, access, language, templates, assets, headers, errors, views):
        part.init_app(app)
    csrf.init_app(app)
    return app
