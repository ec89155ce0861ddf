from flask import Blueprint
from flask.typing import ResponseReturnValue

from scorekeeper.storage import groups
from scorekeeper.web.context import database

blueprint = Blueprint("health", __name__)


@blueprint.get("/healthz")
def check() -> ResponseReturnValue:
    with database().reading() as db:
        groups.first(db)
    return "ok\n", {"Content-Type": "text/plain"}
