"""Many tables at once: four phones poll at each, and one of them saves."""

import asyncio
import resource
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from itertools import cycle
from random import Random
from statistics import median, quantiles
from typing import NamedTuple

from benchmarks.games import PREFERENCE, Game
from benchmarks.gauges import megabytes, processor_seconds
from benchmarks.light_phones import Player, Spectator
from benchmarks.results import Result
from scorekeeper.settings import Settings
from scorekeeper.storage import sessions
from scorekeeper.storage.database import Database
from tests.support.files import file_of
from tests.support.servers import Server, run

PHONES_AT_EACH = 4
ROUNDS_BEFORE = 30

Pace = Callable[[float, float, float], float]
"""The seconds from an answer to the next poll, from the usual ones, the answer's and the quiet."""


def steadily(usual: float, answer: float, _quiet: float) -> float:
    return usual - answer


def as_the_page_does(usual: float, answer: float, quiet: float) -> float:
    """Like `pause` in static/js/common.js."""
    return min(usual + min(quiet / 30, 3) + 10 * answer, 10) - answer


class Page(NamedTuple):
    link: str
    path: str


@dataclass
class Crowd:
    """The phones are spread over the servers."""

    servers: Sequence[Server]
    tables: Sequence[Page]
    game: Game
    save_every: int
    pace: Pace
    rankings: Sequence[Page] = ()

    saves: list[float] = field(default_factory=list)
    redraws: dict[type, list[float]] = field(default_factory=lambda: {Player: [], Spectator: []})
    """How long the polls took that brought news."""
    polls: int = 0
    errors: list[Exception] = field(default_factory=list)
    megabytes: list[float] = field(default_factory=list)
    """Of the first server, at the start and after each quarter."""
    cores: float = 0

    def run(self, seconds: int) -> "Crowd":
        _soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (hard, hard))
        asyncio.run(self._run(seconds))
        return self

    async def _run(self, seconds: int) -> None:
        ports, random = cycle(server.port for server in self.servers), Random(0)
        seated = [(Player(next(ports)), page) for page in self.tables * PHONES_AT_EACH]
        watching = [(Spectator(next(ports)), page) for page in self.rankings]
        for phone, page in (*seated, *watching):
            await phone.open(*page)
        end, busy = time.monotonic() + seconds, sum(map(processor_seconds, self.servers))
        await asyncio.gather(
            *(self._poll(phone, 2, random.random(), end) for phone, _page in seated),
            *(
                self._poll(phone, phone.poll_seconds, random.random(), end)
                for phone, _page in watching
            ),
            *(self._save(phone, random.random(), end) for phone, _ in seated[: len(self.tables)]),
            self._weigh(seconds),
        )
        self.cores = (sum(map(processor_seconds, self.servers)) - busy) / seconds
        for phone, _page in (*seated, *watching):
            phone.hang_up()

    async def _poll(self, phone: Player | Spectator, usual: int, lag: float, end: float) -> None:
        await asyncio.sleep(lag * usual)
        news_at = time.monotonic()
        while (began := time.monotonic()) < end:
            try:
                if await phone.poll():
                    self.redraws[type(phone)].append(time.monotonic() - began)
                    news_at = time.monotonic()
            except Exception as error:
                self.errors.append(error)
            self.polls += 1
            now = time.monotonic()
            quiet = now - max(news_at, phone.touched_at)
            await asyncio.sleep(min(self.pace(usual, now - began, quiet), end - now))

    async def _save(self, phone: Player, lag: float, end: float) -> None:
        """On a schedule that no slow answer shifts."""
        due, index = time.monotonic() + lag * self.save_every, ROUNDS_BEFORE
        while due < end:
            await asyncio.sleep(due - time.monotonic())
            try:
                self.saves.append(await phone.save(self.game, index))
            except Exception as error:
                self.errors.append(error)
            due, index = due + self.save_every, index + 1

    async def _weigh(self, seconds: int) -> None:
        self.megabytes.append(megabytes(self.servers[0]))
        for _quarter in range(4):
            await asyncio.sleep(seconds / 4)
            self.megabytes.append(megabytes(self.servers[0]))

    def p99_save(self, what: str, most: float | None) -> Result:
        p99 = quantiles(self.saves, n=100, method="inclusive")[-1]
        measured = f"{p99 * 1000:.0f} ms; {len(self.saves)} saves, {self.polls} polls, "
        measured += f"{len(self.errors)} errors, {self.cores:.2f} cores"
        holds = p99 < (most or float("inf")) and not self.errors
        target = f"{most * 1000:.0f} ms, no errors" if most else "no errors"
        return Result(f"{what}: p99 save", measured, target, holds)

    def median_redraws(self, most: float | None) -> Iterator[Result]:
        for what, phone in (("a sheet", Player), ("the ranking", Spectator)):
            if times := self.redraws[phone]:
                seconds, target = median(times), f"{most * 1000:.0f} ms" if most else ""
                row = f"the same: median redraw of {what}", f"{seconds * 1000:.0f} ms", target
                yield Result(*row, seconds < (most or float("inf")))


def at_tables(servers: Sequence[Server], count: int, seconds: int) -> Crowd:
    """Of Preference, each with a save every 10 s. The phones never slow down."""
    first = servers[0]
    played = [PREFERENCE.session(ROUNDS_BEFORE) | {"id": f"table-{n}"} for n in range(count)]
    imported = run("import", "-", *first.data_flags, input=file_of(*played).decode())
    assert imported.returncode == 0, imported.stderr
    with closing(database_of(first)) as database, database.reading() as db:
        tables = [Page(first.group_link, f"/s/{each}") for each in sessions.all_ids(db)]
    assert len(tables) == count
    return Crowd(servers, tables, PREFERENCE, save_every=10, pace=steadily).run(seconds)


def database_of(server: Server) -> Database:
    return Database(Settings(server.data_dir, server.data_flags[-1]).url_of_database)


def of_a_hundred(server: Server, seconds: int) -> Iterator[Result]:
    crowd = at_tables([server], 100, seconds)
    yield crowd.p99_save("100 tables and 400 phones", 0.2)
    yield from crowd.median_redraws(0.2)
    memory = crowd.megabytes
    flat = max(memory) < 200 and memory[-1] - memory[-3] < 0.05 * memory[-1]
    quarters = ", ".join(f"{each:.0f}" for each in memory)
    yield Result("the same: memory by quarter", f"{quarters} MB", "200 MB, flat", flat)


def of_two_hundred(server: Server, seconds: int) -> Iterator[Result]:
    crowd = at_tables([server], 200, seconds)
    yield crowd.p99_save("200 tables and 800 phones", 1)
    yield from crowd.median_redraws(None)


def on_two_processes(servers: Sequence[Server], seconds: int) -> Iterator[Result]:
    crowd = at_tables(servers, 100, seconds)
    yield crowd.p99_save("100 tables on PostgreSQL, with two processes", None)
    yield from crowd.median_redraws(None)
