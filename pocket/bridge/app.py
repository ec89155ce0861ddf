"""The app as the pocket edition sets it up."""

from pathlib import Path

from flask import Blueprint, Flask
from jinja2 import FileSystemBytecodeCache

from pocket.bridge.sync import views as sync
from scorekeeper.app import create_app
from scorekeeper.settings import Settings


def create_pocket_app(data_dir: Path, compiled_templates: Path | None = None) -> Flask:
    app = create_app(Settings(data_dir, pocket=True))
    app.register_blueprint(Blueprint("pocket", __name__, template_folder="templates"))
    app.register_blueprint(sync.blueprint)
    if compiled_templates:
        app.jinja_env.bytecode_cache = FileSystemBytecodeCache(str(compiled_templates))
    return app
