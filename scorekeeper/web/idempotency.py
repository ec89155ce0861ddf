"""Reading the idempotency key that makes a form count once."""

import hashlib
import json
from collections.abc import Iterable

from flask import request

from scorekeeper.sessions.conflicts import Conflict, IdempotencyKey
from scorekeeper.web.access import TOKEN

_NOT_VALUES = frozenset({"csrf_token", "revision", "key", "do", "seen", "today"})


def posted_key() -> IdempotencyKey:
    key = request.form.get("key", "")
    if not TOKEN.fullmatch(key):
        raise Conflict
    return IdempotencyKey(key, posted_digest())


def posted_digest() -> str:
    return digest(request.script_root + request.path, request.form.items(multi=True))


def digest(action: str, fields: Iterable[tuple[str, str]]) -> str:
    """Stored digests are compared with new ones, so this must not change between releases."""
    values = [(name, value) for name, value in fields if value and name not in _NOT_VALUES]
    values.sort(key=lambda field: field[0])  # stable, since the order within a list matters
    return hashlib.sha256(json.dumps([action, values]).encode()).hexdigest()[:32]
