"""A hundred tables at once: four phones poll at each, and one of them saves every ten seconds."""

import time
from concurrent.futures import ThreadPoolExecutor
from random import Random
from statistics import quantiles
from typing import NamedTuple

from benchmarks.gauges import megabytes
from benchmarks.seats import Seat
from tests.support.servers import Server

TABLES, PHONES_AT_EACH = 100, 4
POLL_SECONDS, POLLS_PER_SAVE = 2, 5
ROUNDS_BEFORE = 30


class Outcome(NamedTuple):
    saves: int
    p99: float
    errors: int
    megabytes: list[float]
    """At the start, and after each quarter of the run."""


def run(server: Server, seconds: int) -> Outcome:
    scorers = [Seat.at_new_table(server, ROUNDS_BEFORE) for _ in range(TABLES)]
    others = [Seat(server, seat.session) for seat in scorers for _ in range(PHONES_AT_EACH - 1)]
    for seat in (*scorers, *others):
        seat.connection.close()  # the server may have closed it for being idle
        seat.open()
    random, start = Random(0), time.monotonic() + 1
    saves: list[float] = []
    errors: list[Exception] = []

    def sit(seat: Seat, offset: float, saving_turn: int | None) -> None:
        for turn in range(seconds // POLL_SECONDS):
            time.sleep(max(0, start + offset + turn * POLL_SECONDS - time.monotonic()))
            try:
                seat.poll()
                if turn % POLLS_PER_SAVE == saving_turn:
                    saves.append(seat.save())
            except Exception as error:
                errors.append(error)

    with ThreadPoolExecutor(TABLES * PHONES_AT_EACH) as phones:
        for seat in (*scorers, *others):
            saving_turn = random.randrange(POLLS_PER_SAVE) if seat in scorers else None
            phones.submit(sit, seat, random.uniform(0, POLL_SECONDS), saving_turn)
        memory = [megabytes(server)]
        for _ in range(4):
            time.sleep(seconds / 4)
            memory.append(megabytes(server))
    return Outcome(len(saves), quantiles(saves, n=100)[-1], len(errors), memory)
