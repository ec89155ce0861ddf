"""A person's choice about a session that both sides have changed, or that the server has lost."""

from typing import NamedTuple

from pocket.bridge.sync.state import State, Task, own_index
from pocket.bridge.sync.steps import take
from scorekeeper.engine.text import Text
from scorekeeper.exchange import wording
from scorekeeper.exchange.plan import Choice, Verdict
from scorekeeper.exchange.sync.fingerprints import Kind
from scorekeeper.exchange.sync.receiving import plan_of
from scorekeeper.sessions import details
from scorekeeper.sessions.load import load_by_id
from scorekeeper.sessions.session import Session
from scorekeeper.storage import sessions, tournaments
from scorekeeper.storage.tables import new_id
from scorekeeper.web.access import current_group
from scorekeeper.web.context import database


class Offer(NamedTuple):
    key: str
    ours: Session
    theirs: Session
    notes: list[Text]
    choices: list[Choice]


def offer_of(state: State, key: str) -> Offer | None:
    plan = plan_of(database(), current_group().id, state.waiting[key].file)
    if not (step := plan.steps[0]).stored:
        return None
    ours, theirs = load_by_id(database(), step.stored[0].id), plan.replay(step.incoming)
    if step.verdict is not Verdict.DIVERGED:
        return Offer(key, ours, theirs, [], [Choice.KEEP_STORED, Choice.REPLACE])
    either = [Choice.KEEP_STORED, Choice.REPLACE] if step.is_a_save or ours.binned else []
    notes = [*wording.differences(ours, theirs)]
    return Offer(key, ours, theirs, notes, [*either, Choice.KEEP_BOTH])


def choose(state: State, offer: Offer, choice: Choice) -> None:
    """The next sync tells the server."""
    waiting = state.waiting[offer.key]
    if choice is Choice.KEEP_BOTH:
        _make_a_copy_of(state, offer.ours)
    take(state, waiting.file, {offer.key: waiting.theirs} if waiting.theirs else {}, choice)


def _make_a_copy_of(state: State, session: Session) -> None:
    """It gives up its `id`, and its place in a tournament, to the server's version."""
    with database().writing() as db:
        sessions.set_origin(db, session.id, f"{new_id()}-copy-1")
        tournaments.release(db, [session.id])
        if session.tournament_id:
            row, _version = tournaments.with_version(db, session.tournament_id)
            state.forget(Kind.TOURNAMENT + row.origin)
    state.forget(Kind.SESSION + session.origin)


def send_again(state: State) -> None:
    """With the tournaments and own games that the server lacks."""
    ours = own_index()
    for key, task in state.tasks(ours).items():
        if task is Task.GONE or (key[0] != Kind.SESSION and key not in state.theirs):
            state.forget(key)


def move_to_bin(state: State) -> None:
    gone = [key[1:] for key, task in state.tasks(own_index()).items() if task is Task.GONE]
    with database().reading() as db:
        rows = sessions.with_origins(db, current_group().id, gone)
    for row in rows:
        details.set_binned(database(), row.id, binned=True)
