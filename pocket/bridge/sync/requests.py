"""What to ask of the server next."""

from typing import Literal

from pocket.bridge.sync.state import State, Task
from scorekeeper.exchange.sync import messages
from scorekeeper.exchange.sync.fingerprints import Index, Kind, bucket_digests
from scorekeeper.exchange.sync.messages import Message
from scorekeeper.exchange.sync.sending import file_of
from scorekeeper.web.access import current_group
from scorekeeper.web.context import database

BATCH = 5
"""How many sessions one step imports or exports. A save may have to wait for that."""

_TABLES_OF_A_NEW_TOURNAMENT = 20
"""Any more go ahead of it, in batches."""

_ORDER: list[str] = [Kind.OWN_GAME, Kind.TOURNAMENT, Kind.SESSION]

Action = Literal["index", "pull", "push"]


class Request(Message):
    action: Action
    server: str
    key: str
    body: str = ""
    keys: list[str] = []
    """What it is about."""


def for_the_index(state: State) -> Request:
    return _request(state, "index", messages.AskForIndex(digests=bucket_digests(state.theirs)), [])


def for_what_is_due(state: State, ours: Index, most: int = BATCH) -> Request | None:
    """The pocket's changes go first, since it has their only copy.

    A tournament goes before the sessions and with its changed tables, so that its draw and its
    players' names hold for them.
    """
    due = {key: task for key, task in state.tasks(ours).items() if task in (Task.PULL, Task.PUSH)}

    # The side that lacks tables takes them first, and so gives them the names that it has changed.
    only_there = {state.theirs[k].tournament for k in due if k not in ours and due[k] is Task.PULL}
    for key in due.keys() & ours.keys() & state.theirs.keys():
        is_unseen = key[0] == Kind.TOURNAMENT and state.theirs[key] != state.seen.get(key)
        if is_unseen and ours[key].tournament in only_there:
            due[key] = Task.PULL

    def tables_of(key: str) -> list[str]:
        sender = state.theirs if due[key] is Task.PULL else ours
        # One that was deleted for good here must not come back with its tournament.
        sent = (
            k
            for k in due
            if k[0] == Kind.SESSION and k in sender and (k in ours or due[k] is Task.PULL)
        )
        own = sender[key].tournament
        return [
            k
            for k in sent
            if own in (side[k].tournament for side in (ours, state.theirs) if k in side)
        ]

    def turn(key: str) -> tuple[int, bool]:
        if key[0] == Kind.SESSION and key not in ours and due[key] is Task.PUSH:
            return -1, False  # a deleted table must give up its place before the draw arrives
        is_new = key[0] == Kind.TOURNAMENT and not (key in ours and key in state.theirs)
        is_last = is_new and len(tables_of(key)) > _TABLES_OF_A_NEW_TOURNAMENT
        return len(_ORDER) if is_last else _ORDER.index(key[0]), due[key] is Task.PULL

    if not (turns := {key: turn(key) for key in due if not state.trouble or due[key] is Task.PULL}):
        return None
    first = min(turns, key=turns.__getitem__)
    if first[0] == Kind.TOURNAMENT:
        keys = [first, *tables_of(first)]
    else:
        keys = [key for key in turns if turns[key] == turns[first]][:most]
    if due[first] is Task.PULL:
        return _request(state, "pull", messages.Pull(keys=keys), keys)
    state.unanswered = {key: ours[key] for key in keys if key in ours}
    push = messages.Push(
        file=file_of(database(), current_group().id, state.unanswered),
        bases={key: state.seen[key] for key in keys if key in state.seen},
        deleted=[key for key in keys if key not in ours],
    )
    return _request(state, "push", push, keys)


def _request(state: State, action: Action, message: Message, keys: list[str]) -> Request:
    body = message.model_dump_json()
    return Request(action=action, server=state.server, key=state.key, body=body, keys=keys)
