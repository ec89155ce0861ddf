"""The app for any WSGI server, set up from the SCOREKEEPER_* environment variables."""

import atexit

import click

from scorekeeper.app import create_app
from scorekeeper.cli.serve import serve
from scorekeeper.settings import Settings
from scorekeeper.storage.upkeep import Upkeep


def _settings_from_environment() -> Settings:
    """What `scorekeeper serve` would use if it were given no flags."""
    try:
        flags = serve.make_context("serve", args=[]).params
    except click.BadParameter as error:
        raise ValueError(error.format_message()) from None  # this message names the variable
    del flags["no_browser"]
    return Settings(**flags)


app = create_app(_settings_from_environment())

# A server may fork after this import, and processes must not share a database connection.
app.extensions["database"].close()

_upkeep = Upkeep(app.extensions["database"])
app.before_request(_upkeep.start)  # so in each worker, and never before the fork
atexit.register(_upkeep.stop)
