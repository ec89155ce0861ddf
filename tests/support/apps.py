"""The app with its templates compiled already, which takes longer than most tests."""

import os

from jinja2 import FileSystemBytecodeCache

from scorekeeper.app import create_app
from scorekeeper.storage import groups

CACHE_VARIABLE = "TEST_TEMPLATE_CACHE"


def create_test_app(settings):
    return with_compiled_templates(create_app(settings))


def with_compiled_templates(app):
    app.jinja_env.bytecode_cache = FileSystemBytecodeCache(os.environ[CACHE_VARIABLE])
    return app


def compile_templates(settings):
    """All at once, so that no server writes to the cache while a test has filled its disk."""
    app = create_test_app(settings)
    for name in app.jinja_env.list_templates(extensions=["html"]):
        app.jinja_env.get_template(name)
    app.extensions["database"].close()


def first_groups_link(app):
    with app.extensions["database"].reading() as db:
        return f"/join/{groups.first(db).key}"
