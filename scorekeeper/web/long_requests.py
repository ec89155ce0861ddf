"""Imports and exports can keep a thread busy for minutes, so those of one group take turns."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from functools import wraps
from threading import Condition

from flask import Response, abort, make_response
from flask.typing import ResponseReturnValue

from scorekeeper.storage.tables import GroupRow
from scorekeeper.web.access import current_group

WAIT_SECONDS = 5

_changed = Condition()
_running, _waiting = set[int](), set[int]()


def long_request(view: Callable[[], ResponseReturnValue]) -> Callable[[], Response]:
    @wraps(view)
    def in_turn() -> Response:
        with ExitStack() as held:
            held.enter_context(turn_of(current_group()))
            response = make_response(view())
            if response.is_streamed:  # its work is done while it is sent
                response.call_on_close(held.pop_all().close)
            return response

    return in_turn


def turn_of(group: GroupRow) -> AbstractContextManager[None]:
    """It holds for a group from open sign-up, in one process."""
    return _turn(group.id) if group.signed_up_at else nullcontext()


@contextmanager
def _turn(group_id: int) -> Iterator[None]:
    """One more of a group's requests may wait. Others would hold a thread each."""
    with _changed:
        if group_id in _waiting:
            abort(429)
        _waiting.add(group_id)
        is_free = _changed.wait_for(lambda: group_id not in _running, WAIT_SECONDS)
        _waiting.remove(group_id)
        if not is_free:
            abort(429)
        _running.add(group_id)
    try:
        yield
    finally:
        with _changed:
            _running.remove(group_id)
            _changed.notify_all()
