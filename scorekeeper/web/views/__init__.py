"""The pages besides the session page. Each module has one feature's `blueprint` and forms."""

import pkgutil
from importlib import import_module

from flask import Flask

from scorekeeper.web.session_page import routes

_NEED_A_SERVER = ("groups", "join", "share", "sync")


def init_app(app: Flask) -> None:
    app.register_blueprint(routes.blueprint)
    settings = app.extensions["settings"]
    left_out = [*_NEED_A_SERVER] if settings.pocket else []
    if not settings.open_sign_up:
        left_out.append("sign_up")
    for module in pkgutil.iter_modules(__path__):
        if module.name not in left_out:
            app.register_blueprint(import_module(f"{__name__}.{module.name}").blueprint)
