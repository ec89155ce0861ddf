"""A person's choice about a session that both sides have changed, or that the server has lost."""

from collections.abc import Iterable
from typing import NamedTuple

from pocket.bridge.sync.state import State, Task, own_index
from pocket.bridge.sync.steps import take
from scorekeeper.engine.text import Text
from scorekeeper.exchange import wording
from scorekeeper.exchange.plan import Choice, Verdict
from scorekeeper.exchange.sync.fingerprints import Kind
from scorekeeper.exchange.sync.receiving import Incoming
from scorekeeper.sessions import details
from scorekeeper.sessions.session import Session
from scorekeeper.storage import sessions, tournaments
from scorekeeper.storage.tables import new_id
from scorekeeper.tournaments import start
from scorekeeper.web.access import current_group
from scorekeeper.web.context import database


class Offer(NamedTuple):
    key: str
    ours: Session
    theirs: Session
    clashes: list[str]
    notes: list[Text]
    choices: list[Choice]

    @property
    def is_about_details(self) -> bool:
        """Then every round counts, whichever side holds."""
        return Choice.KEEP_BOTH not in self.choices and "binned" not in self.clashes


def offer_of(state: State, key: str) -> Offer | None:
    incoming = Incoming(database(), current_group().id, state.waiting[key].file, state.seen)
    if not (pair := incoming.pairs.get(key)):
        return None
    ours, theirs = pair.stored, incoming.plan.replay(pair.listed)
    either = [Choice.KEEP_STORED, Choice.REPLACE]
    if state.waiting[key].is_stuck:
        either = []
    elif pair.verdict is not Verdict.DIVERGED:
        return Offer(key, ours, theirs, pair.clashes, [], either)
    choices = [*(either if pair.can_be_chosen else ()), Choice.KEEP_BOTH]
    return Offer(key, ours, theirs, pair.clashes, [*wording.differences(ours, theirs)], choices)


def choose(state: State, offer: Offer, choice: Choice) -> None:
    """The next sync tells the server."""
    waiting = state.waiting[offer.key]
    if choice is Choice.KEEP_BOTH:
        _make_a_copy_of(state, offer.ours)
    take(state, waiting.file, {offer.key: waiting.theirs} if waiting.theirs else {}, choice)


def choose_for_details(state: State, keys: Iterable[str], choice: Choice) -> None:
    """For those of them whose sheets don't clash. One rename can be in hundreds."""
    for key in keys:
        if (offer := offer_of(state, key)) and offer.is_about_details:
            choose(state, offer, choice)


def _make_a_copy_of(state: State, session: Session) -> None:
    """It gives up its `id`, and its place in a tournament, to the server's version."""
    with database().writing() as db:
        sessions.set_origin(db, session.id, f"{new_id()}-copy-1")
        tournaments.release(db, [session.id])
        if session.tournament_id:
            row, _version = tournaments.with_version(db, session.tournament_id)
            state.forget(Kind.TOURNAMENT + row.origin)
    state.forget(Kind.SESSION + session.origin)


def give_up_tournament(state: State, key: str) -> None:
    """The next sync fetches the server's. Tables that don't fit that one stay as sessions."""
    with database().reading() as db:
        row = tournaments.with_origin(db, current_group().id, key[1:])
    before = own_index()
    state.forget_tournaments({before[key].tournament})
    if row:
        start.delete(database(), row)
    for gone in before.keys() - own_index().keys():
        state.forget(gone)


def send_again(state: State) -> None:
    """With the tournaments and own games that the server lacks."""
    tasks = state.tasks(ours := own_index())
    state.forget_tournaments({ours[key].tournament for key in tasks if tasks[key] is Task.GONE})
    for key, task in tasks.items():
        if task is Task.GONE or (key[0] != Kind.SESSION and key not in state.theirs):
            state.forget(key)


def move_to_bin(state: State) -> None:
    ours = own_index()
    gone = [key[1:] for key, task in state.tasks(ours).items() if task is Task.GONE]
    state.forget_tournaments({ours[Kind.SESSION + each].tournament for each in gone})
    with database().reading() as db:
        rows = sessions.with_origins(db, current_group().id, gone)
    for row in rows:
        details.set_binned(database(), row.id, binned=True)
