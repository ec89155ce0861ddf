"""A sync, in short steps between which a save can be answered.

Python can't wait for the network here. So each step takes in the server's last answer and gives
the next request, which the service worker sends.
"""

import json
from typing import Literal

from pydantic import BaseModel, ValidationError

from pocket.bridge.sync.state import State, Task, Trouble, Waiting, own_index
from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.text import _
from scorekeeper.exchange.plan import Choice
from scorekeeper.exchange.session_file import FORMAT
from scorekeeper.exchange.sync import messages
from scorekeeper.exchange.sync.fingerprints import Index, Kind, bucket_digests, bucket_of
from scorekeeper.exchange.sync.receiving import receive
from scorekeeper.exchange.sync.sending import file_of
from scorekeeper.storage.tables import now
from scorekeeper.web import language
from scorekeeper.web.access import current_group
from scorekeeper.web.context import database

BATCH = 5
"""How many sessions one step imports or exports. A save may have to wait for that."""

_ORDER: list[str] = [Kind.OWN_GAME, Kind.TOURNAMENT, Kind.SESSION]
_NOT_TAKEN = _("The server has another version, and kept it.")
_TOO_LARGE = _("It is too large to send.")


class Request(BaseModel):
    action: Literal["index", "pull", "push"]
    server: str
    key: str
    body: str = ""
    keys: list[str] = []
    """What it is for."""
    sent: Index = {}
    """The pocket's versions in its file."""


class Answer(BaseModel):
    request: Request
    status: int
    """0 if no Scorekeeper has answered."""
    text: str


def step(state: State, answer: Answer | None) -> Request | None:
    """A sync begins without an answer, and ends without a request."""
    if not state.key:
        return None
    if not answer or (answer.request.server, answer.request.key) != (state.server, state.key):
        return _request(state, "index", messages.AskForIndex(digests=bucket_digests(state.theirs)))
    try:
        refusal = _take_in(state, answer)
    except ValidationError:
        state.trouble, refusal = Trouble.UNREACHABLE, ""
    if state.trouble:
        return None
    state.note_agreements(ours := own_index())
    keys = answer.request.keys
    if refusal and len(keys) == 1:
        _set_aside(state, keys[0], ours, reason=refusal)
    # After a refusal, one goes alone: in that way the one that was refused is found.
    if not (request := _next(state, ours, 1 if refusal else BATCH)):
        state.synced_at = now()
    return request


def take(state: State, file: str, theirs: Index, choice: Choice | None = None) -> set[str]:
    """Imports the server's file, whose versions are `theirs`. Returns its sessions' keys."""
    received = receive(database(), current_group().id, file, state.seen, choice)
    ours = own_index()
    for key in (received.settled | received.ahead) & theirs.keys():
        state.forget(key)
        state.seen[key] = theirs[key]
        has_other_details = key in ours and ours[key].details != theirs[key].details
        if key in received.settled and not has_other_details:
            state.sent[key] = ours.get(key)
    for key, listed in received.waiting.items():
        alone = json.dumps({"format": FORMAT, "sessions": [listed.keys]})
        state.waiting[key] = Waiting(ours=ours.get(key), theirs=theirs.get(key), file=alone)
    return {*received.settled, *received.ahead, *received.waiting}


def _take_in(state: State, answer: Answer) -> str:
    """Returns the reason, if the file that travelled was refused."""
    state.trouble, state.reason = None, ""
    match answer.status, answer.request.action:
        case 200, "index":
            _note_index(state, messages.IndexChanges.model_validate_json(answer.text))
        case 200, "pull":
            return _note_pull(state, answer)
        case 200, "push":
            _note_push(state, answer.request, messages.Pushed.model_validate_json(answer.text))
        case 413, "push":
            return language.say(_TOO_LARGE)
        case 422, "push":
            return messages.Refused.model_validate_json(answer.text).reason or "?"
        case 403, _:
            state.trouble, state.key = Trouble.ENDED, ""
        case 507, _:
            state.reason = messages.Refused.model_validate_json(answer.text).reason
            state.trouble = Trouble.FULL
        case status, _:
            state.trouble = Trouble.BUSY if status else Trouble.UNREACHABLE
    return ""


def _note_index(state: State, changes: messages.IndexChanges) -> None:
    if state.group != (group := (state.server, changes.group_id)):
        state.group, state.seen, state.sent, state.waiting = group, {}, {}, {}
    if not state.synced_at or now().date() != state.synced_at.date():
        state.retry_refused()  # either side may have been upgraded
    kept = {
        key: each for key, each in state.theirs.items() if bucket_of(key) not in changes.buckets
    }
    state.theirs, state.group_name = changes.index | kept, changes.group_name


def _note_pull(state: State, answer: Answer) -> str:
    try:
        arrived = take(state, answer.text, state.theirs)
    except Refusal as refusal:
        return language.say(refusal.reason).encode(errors="replace").decode()
    for key in answer.request.keys:
        if key[0] != Kind.SESSION and key in state.theirs:
            state.seen[key] = state.theirs[key]
        elif key not in arrived:  # it was deleted there just now
            state.theirs.pop(key, None)
    return ""


def _note_push(state: State, request: Request, pushed: messages.Pushed) -> None:
    for key in {*request.keys, *request.sent}:
        sent = request.sent.get(key)
        if key in pushed.waiting:
            if state.task(key, sent) is Task.PUSH:
                _set_aside(state, key, request.sent, reason=language.say(_NOT_TAKEN))
        elif sent and key[0] == Kind.SESSION:
            state.forget(key)
            state.seen[key] = state.theirs[key] = sent
        else:
            state.sent[key] = sent


def _set_aside(state: State, key: str, ours: Index, reason: str) -> None:
    state.waiting[key] = Waiting(ours=ours.get(key), theirs=state.theirs.get(key), reason=reason)


def _next(state: State, ours: Index, most: int) -> Request | None:
    """The pocket's changes go first, since it has their only copy.

    A tournament that both sides have travels before the sessions and with its tables, so that its
    draw and its players' names hold for them. A new one follows them alone, in a shorter step.
    """

    def turn(key: str) -> tuple[int, bool]:
        is_new = key[0] == Kind.TOURNAMENT and not (key in ours and key in state.theirs)
        return 3 if is_new else _ORDER.index(key[0]), tasks[key] is Task.PULL

    tasks = {key: task for key, task in state.tasks(ours).items() if task in (Task.PULL, Task.PUSH)}
    if not tasks:
        return None
    first = min(map(turn, tasks))
    keys = [key for key in tasks if turn(key) == first]
    keys = keys[: 1 if keys[0][0] == Kind.TOURNAMENT else most]
    with_tables = keys[0] in ours and keys[0] in state.theirs
    if tasks[keys[0]] is Task.PULL:
        return _request(state, "pull", messages.Pull(keys=keys, with_tables=with_tables), keys)
    file, in_file = file_of(database(), current_group().id, keys, with_tables=with_tables)
    every = {*keys, *in_file}
    bases = {key: state.seen[key] for key in every & state.seen.keys()}
    push = messages.Push(file=file, bases=bases, deleted=[key for key in keys if key not in ours])
    request = _request(state, "push", push, keys)
    request.sent = {key: ours[key] for key in every & ours.keys()}
    return request


def _request(
    state: State,
    action: Literal["index", "pull", "push"],
    message: BaseModel,
    keys: list[str] | None = None,
) -> Request:
    body = message.model_dump_json()
    return Request(action=action, server=state.server, key=state.key, body=body, keys=keys or [])
