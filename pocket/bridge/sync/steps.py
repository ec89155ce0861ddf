"""A sync, in short steps between which a save can be answered.

Python can't wait for the network here. So each step takes in the server's last answer and gives
the next request, which the service worker sends.
"""

import json

from pydantic import ValidationError

from pocket.bridge.sync.requests import BATCH, Request, for_the_index, for_what_is_due
from pocket.bridge.sync.state import State, Task, Trouble, Waiting, own_index
from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.text import _
from scorekeeper.exchange.plan import Choice
from scorekeeper.exchange.session_file import FORMAT
from scorekeeper.exchange.sync import messages
from scorekeeper.exchange.sync.fingerprints import Fingerprint, Index, Kind, bucket_of
from scorekeeper.exchange.sync.messages import Message
from scorekeeper.exchange.sync.receiving import Incoming
from scorekeeper.storage.tables import now
from scorekeeper.web import language
from scorekeeper.web.access import current_group
from scorekeeper.web.context import database

_NOT_TAKEN = _("The server has another version, and kept it.")
_TOO_LARGE = _("It is too large to send.")


class Answer(Message):
    request: Request
    status: int
    """0 if no Scorekeeper has answered."""
    text: str


def step(state: State, answer: Answer | None) -> Request | None:
    """A sync begins without an answer, and ends without a request."""
    if not state.key:
        return None
    if not answer or (answer.request.server, answer.request.key) != (state.server, state.key):
        return for_the_index(state)
    try:
        refusal = _take_in(state, answer)
    except ValidationError:
        state.trouble = Trouble.UNREACHABLE
        return None
    # After a push that has failed, the server's changes may still come.
    if not state.key or (answer.status != 200 and answer.request.action != "push"):
        return None
    state.note_agreements(ours := own_index())
    keys = answer.request.keys
    if refusal and (len(keys) == 1 or keys[0][0] == Kind.TOURNAMENT):
        state.set_aside(keys[0], ours, reason=refusal)
    # After a refusal, one goes alone: in that way the one that was refused is found.
    request = for_what_is_due(state, ours, 1 if refusal else BATCH)
    if not (request or state.trouble):
        state.synced_at = now()
    return request


def take(state: State, file: str, theirs: Index, choice: Choice | None = None) -> set[str]:
    """Imports the server's file, whose versions are `theirs`. Returns its sessions' keys."""
    received = Incoming(database(), current_group().id, file, state.seen, choice).store()
    ours = own_index()
    for key in received.sessions.keys() & theirs.keys():
        if key in received.waiting:
            alone = json.dumps({"format": FORMAT, "sessions": [received.sessions[key].keys]})
            state.waiting[key] = Waiting(
                ours=ours.get(key), theirs=theirs[key], file=alone, is_stuck=bool(choice)
            )
        elif key in received.ahead and state.waiting.get(key) == Waiting():  # pushed in vain
            state.set_aside(key, ours, reason=language.say(_NOT_TAKEN))
        else:
            state.note_seen(key, theirs[key])
            if key not in received.ahead or key not in ours:
                state.sent[key] = ours.get(key)
    return set(received.sessions)


def _take_in(state: State, answer: Answer) -> str:
    """Returns the reason, if the file that travelled was refused."""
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
        case 507, "push":
            state.reason = messages.Refused.model_validate_json(answer.text).reason
            state.trouble = Trouble.FULL
        case 403, _:
            state.rejected = "" if state.group_name else state.link
            state.trouble, state.key = Trouble.ENDED, ""
        case status, _:
            state.trouble = Trouble.BUSY if status else Trouble.UNREACHABLE
    return ""


def _note_index(state: State, changes: messages.IndexChanges) -> None:
    if state.group != (group := (state.server, changes.group_id)):
        state.group, state.seen, state.sent, state.waiting = group, {}, {}, {}
    if not state.synced_at or now().date() != state.synced_at.date():
        state.retry_refused()  # either side may have been upgraded
    kept = {key: state.theirs[key] for key in state.theirs if bucket_of(key) not in changes.buckets}
    state.theirs, state.group_name = changes.index | kept, changes.group_name
    state.note_what_arrived()
    if state.generation != changes.generation:  # what a backup lacks, nobody has taken away
        for key in {*state.seen, *state.sent, *state.waiting}:
            if key in state.theirs or key[0] != Kind.SESSION:
                state.forget(key)
    state.generation = changes.generation
    state.trouble, state.reason = None, ""


def _note_pull(state: State, answer: Answer) -> str:
    try:
        arrived = take(state, answer.text, state.theirs)
    except Refusal as refusal:
        return language.say_about_file(refusal.reason)
    for key in answer.request.keys:
        if key[0] != Kind.SESSION and key in state.theirs:
            state.seen[key] = state.theirs[key]
            state.waiting.pop(key, None)
        elif key not in arrived:  # it was deleted there just now
            state.theirs.pop(key, None)
    return ""


def _note_push(state: State, request: Request, pushed: messages.Pushed) -> None:
    for key in request.keys:
        sent = state.unanswered.get(key)
        if key[0] != Kind.SESSION or key in pushed.left_out:
            state.sent[key] = sent
            state.waiting.pop(key, None)
        elif key in pushed.waiting:
            if state.task(key, sent) is Task.PUSH:
                state.waiting[key] = Waiting()
                state.theirs.setdefault(key, Fingerprint())
        else:  # the next index corrects this, if the server has made something else of it
            state.theirs[key] = sent or state.theirs[key]._replace(binned=True)
            state.note_seen(key, state.theirs[key])
    state.unanswered = {}
