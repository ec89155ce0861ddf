"""The app with its templates compiled already, which is most of the time that a short test takes.

`python -m tests.support.apps` is the `scorekeeper` command with such an app.
"""

import os

from jinja2 import FileSystemBytecodeCache

import scorekeeper.app
from scorekeeper.app import create_app
from scorekeeper.cli import main

CACHE_VARIABLE = "TEST_TEMPLATE_CACHE"


def create_test_app(settings):
    app = create_app(settings)
    app.jinja_env.bytecode_cache = FileSystemBytecodeCache(os.environ[CACHE_VARIABLE])
    return app


def compile_templates(settings):
    """All at once, so that no server writes to the cache while a test has filled its disk."""
    app = create_test_app(settings)
    for name in app.jinja_env.list_templates(extensions=["html"]):
        app.jinja_env.get_template(name)
    app.extensions["database"].close()


if __name__ == "__main__":
    scorekeeper.app.create_app = create_test_app
    main(prog_name="scorekeeper")
