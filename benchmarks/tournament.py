"""A Skat tournament of 1,000 entrants at 250 tables, over six series."""

import re
from collections.abc import Iterator
from contextlib import closing
from random import Random
from urllib.parse import urlencode

from benchmarks.crowd import ROUNDS_BEFORE, Crowd, Page, as_the_page_does, database_of
from benchmarks.games import SKAT
from benchmarks.results import Result, in_turn, ratio, slowest
from benchmarks.seats import Client, Seat
from scorekeeper.games.skat.entries import PaperList, SoloGame
from scorekeeper.sessions.conflicts import IdempotencyKey
from scorekeeper.sessions.journal import Action, Edit
from scorekeeper.sessions.load import load_by_id
from scorekeeper.sessions.save import Version, save_version
from scorekeeper.storage import sessions
from scorekeeper.storage.tables import new_key
from tests.support.servers import Server
from tests.support.tournaments import Organiser

ENTRANTS, SERIES, RUNS, SPECTATORS = 1000, 6, 21, 200


def of_a_thousand(server: Server) -> Iterator[Result]:
    organiser, draws = _in_the_last_series(server)
    yield slowest("tournament: a draw", draws, 3)
    guest, ranking = Client(server), f"{organiser.path}/ranking"
    guest.ask(organiser.ranking_link)
    poll = re.findall(r'data-poll="([^"]+)"', guest.ask(ranking)[1])[0]
    (seconds,) = in_turn(lambda: guest.timed(ranking), runs=RUNS)
    yield Result("tournament: the ranking", f"{seconds * 1000:.0f} ms", "150 ms", seconds < 0.15)
    polls = in_turn(lambda: guest.timed(poll, expect=204), Seat.at_new_table(server, 30).poll)
    yield ratio("tournament: a poll of it with nothing new", *polls, 1.1, "a session's")


def in_a_hall(server: Server, seconds: int) -> Iterator[Result]:
    """Each table's phones have scanned its card, and it saves every minute."""
    organiser, _draws = _in_the_last_series(server)
    with closing(database_of(server)) as database, database.reading() as db:
        rows = [sessions.get(db, path.removeprefix("/s/")) for path in organiser.tables()]
        tables = [Page(f"/join/{row.score_key}", f"/s/{row.id}") for row in rows]
    rankings = [Page(organiser.ranking_link, f"{organiser.path}/ranking")] * SPECTATORS
    crowd = Crowd([server], tables, SKAT, 60, as_the_page_does, rankings).run(seconds)
    yield crowd.p99_save("a tournament: 250 tables, 1,000 phones and 200 on the ranking", 0.2)
    yield from crowd.median_redraws(0.2)


def _in_the_last_series(server: Server) -> tuple[Organiser, list[float]]:
    """With the time of each draw. The earlier series were entered from paper."""
    organiser = Organiser.starting(server.member(), "skat", ENTRANTS, fee=10, fine="0.50")
    client, draws, random = Client(server), [], Random(0)
    client.headers["Cookie"] = "; ".join(f"{c.name}={c.value}" for c in organiser.phone.cookies)
    games = [SoloGame(**SKAT.keys(index)) for index in range(ROUNDS_BEFORE)]
    with closing(database_of(server)) as database:
        for series in range(1, SERIES + 1):
            form = organiser.form("draw").filled({"by": "standings" if series % 3 == 2 else "lot"})
            draws.append(client.timed(form.action, urlencode(form.fields), expect=303))
            for path in organiser.tables():
                entries = games if series == SERIES else [_paper_list(random)]
                played = Version([Edit(Action.RECORD, (each,)) for each in entries], 0, ())
                session = load_by_id(database, path.removeprefix("/s/"))
                save_version(database, session, played, IdempotencyKey(new_key(), ""))
    return organiser, draws


def _paper_list(random: Random) -> PaperList:
    won, lost = ([random.randint(*span) for _ in range(4)] for span in ((4, 9), (0, 3)))
    points = [random.randint(30, 60) * w - 70 * n for w, n in zip(won, lost, strict=True)]
    return PaperList(points=points, won=won, lost=lost)
