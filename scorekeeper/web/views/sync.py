"""What a pocket asks of its group's server. The group's key lets it in, and no cookie does."""

from typing import TypeVar

from flask import Blueprint, Response, abort, g, request
from pydantic import ValidationError

from scorekeeper.engine.refusal import Refusal
from scorekeeper.exchange.sync import messages
from scorekeeper.exchange.sync.fingerprints import bucket_digests, bucket_of, index_of
from scorekeeper.exchange.sync.receiving import Incoming, bin_deleted
from scorekeeper.exchange.sync.sending import file_of
from scorekeeper.storage import groups, lineage, quota
from scorekeeper.web import language
from scorekeeper.web.access import TOKEN
from scorekeeper.web.context import database
from scorekeeper.web.csrf import csrf
from scorekeeper.web.errors import MAX_UPLOAD_BYTES
from scorekeeper.web.long_requests import turn_of
from scorekeeper.web.templates import group_name

blueprint = Blueprint("sync", __name__, url_prefix="/sync")
csrf.exempt(blueprint)

Sent = TypeVar("Sent", bound=messages.Message)

_FOR_ANY_SITE = {
    "Access-Control-Allow-Origin": "*",
    "Access-Control-Allow-Headers": "Authorization, Content-Type",
    "Access-Control-Expose-Headers": "Scorekeeper",
    "Access-Control-Max-Age": "86400",
}


@blueprint.before_request
def _find_group() -> None:
    if request.method != "OPTIONS":
        key = request.headers.get("Authorization", "").removeprefix("Bearer ")
        with database().reading() as db:
            g.synced = (TOKEN.fullmatch(key) and groups.with_key(db, key)) or abort(403)
        request.max_content_length = MAX_UPLOAD_BYTES


@blueprint.after_request
def _let_any_site_ask(response: Response) -> Response:
    response.headers.update(_FOR_ANY_SITE)
    return response


@blueprint.post("/index")
def index() -> Response:
    digests, whole = _sent(messages.AskForIndex).digests, index_of(database(), g.synced.id)
    buckets = [at for at, digest in enumerate(bucket_digests(whole)) if digest != digests[at]]
    changed = {key: whole[key] for key in whole if bucket_of(key) in buckets}
    return _answer(
        messages.IndexChanges(
            group_id=g.synced.id,
            group_name=group_name(g.synced),
            generation=lineage.generation(database()),
            buckets=buckets,
            index=changed,
        )
    )


@blueprint.post("/pull")
def pull() -> Response:
    with turn_of(g.synced):
        file = file_of(database(), g.synced.id, set(_sent(messages.Pull).keys))
    return Response(file, mimetype="application/json")


@blueprint.post("/push")
def push() -> Response:
    with turn_of(g.synced):
        sent = _sent(messages.Push)
        try:
            received = Incoming(database(), g.synced.id, sent.file, sent.bases).store()
        except Refusal as refusal:
            return _refused(refusal)
        deleted = {key: sent.bases[key] for key in sent.deleted if key in sent.bases}
        bin_deleted(database(), g.synced.id, deleted)
    return _answer(messages.Pushed(waiting=[*received.waiting], left_out=[*received.left_out]))


def _refused(refusal: Refusal) -> Response:
    """422 lets the pocket go on with its other sessions. With 507, none would fit."""
    status = 422
    try:
        quota.check_import(database(), g.synced.id)
    except Refusal as full:
        refusal, status = full, 507
    reason = language.say_about_file(refusal.reason)
    return _answer(messages.Refused(reason=reason), status)


def _sent(kind: type[Sent]) -> Sent:
    try:
        return kind.model_validate_json(request.get_data())
    except ValidationError:
        abort(400)


def _answer(message: messages.Message, status: int = 200) -> Response:
    return Response(message.model_dump_json(), status, mimetype="application/json")
