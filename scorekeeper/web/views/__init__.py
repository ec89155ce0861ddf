"""The pages besides the session page. Each module has one feature's `blueprint` and forms."""

import pkgutil
from importlib import import_module

from flask import Flask

from scorekeeper.web.session_page import routes


def init_app(app: Flask) -> None:
    app.register_blueprint(routes.blueprint)
    for module in pkgutil.iter_modules(__path__):
        app.register_blueprint(import_module(f"{__name__}.{module.name}").blueprint)
