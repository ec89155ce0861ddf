"""A Skat tournament of 1,000 entrants at 250 tables, over six series."""

import re
from collections.abc import Iterator
from contextlib import closing
from random import Random
from urllib.parse import urlencode

from benchmarks.results import Result, in_turn, ratio, slowest
from benchmarks.seats import Client, Seat
from scorekeeper.games.skat.entries import PaperList
from scorekeeper.sessions.conflicts import IdempotencyKey
from scorekeeper.sessions.journal import Action, Edit
from scorekeeper.sessions.load import load_by_id
from scorekeeper.sessions.save import save
from scorekeeper.settings import Settings
from scorekeeper.storage.database import Database
from scorekeeper.storage.tables import new_key
from tests.support.servers import Server
from tests.support.tournaments import Organiser

ENTRANTS, SERIES, RUNS = 1000, 6, 21


def of_a_thousand(server: Server) -> Iterator[Result]:
    organiser = Organiser.starting(server.member(), "skat", ENTRANTS, fee=10, fine="0.50")
    client, draws, random = Client(server), [], Random(0)
    client.headers["Cookie"] = "; ".join(f"{c.name}={c.value}" for c in organiser.phone.cookies)
    with closing(Database(Settings(server.data_dir).url_of_database)) as database:
        for series in range(1, SERIES + 1):
            form = organiser.form("draw").filled({"by": "standings" if series % 3 == 2 else "lot"})
            draws.append(client.timed(form.action, urlencode(form.fields), expect=303))
            for path in organiser.tables():
                session = load_by_id(database, path.removeprefix("/s/"))
                edit = Edit(Action.RECORD, (_paper_list(random),))
                save(database, session, edit, IdempotencyKey(new_key(), ""))
    yield slowest("tournament: a draw", draws, 3)
    guest, ranking = Client(server), f"{organiser.path}/ranking"
    guest.ask(organiser.ranking_link)
    poll = re.findall(r'data-poll="([^"]+)"', guest.ask(ranking)[1])[0]
    (seconds,) = in_turn(lambda: guest.timed(ranking), runs=RUNS)
    yield Result("tournament: the ranking", f"{seconds * 1000:.0f} ms", "150 ms", seconds < 0.15)
    polls = in_turn(lambda: guest.timed(poll, expect=204), Seat.at_new_table(server, 30).poll)
    yield ratio("tournament: a poll of it with nothing new", *polls, 1.1, "a session's")


def _paper_list(random: Random) -> PaperList:
    won, lost = ([random.randint(*span) for _ in range(4)] for span in ((4, 9), (0, 3)))
    points = [random.randint(30, 60) * w - 70 * n for w, n in zip(won, lost, strict=True)]
    return PaperList(points=points, won=won, lost=lost)
