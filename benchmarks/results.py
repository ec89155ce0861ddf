"""The rows of the benchmark's table, and how their times are taken."""

from collections.abc import Callable
from statistics import median
from typing import NamedTuple

RUNS = 200


class Result(NamedTuple):
    what: str
    measured: str
    target: str
    holds: bool


def in_turn(*requests: Callable[[], float], runs: int = RUNS) -> list[float]:
    """The median time of each. They alternate, so that a busy moment slows all alike."""
    times = [[request() for request in requests] for _ in range(runs)]
    return [median(column) for column in zip(*times, strict=True)]


def ratio(what: str, ours: float, other: float, most: float, of: str) -> Result:
    measured = f"{ours * 1000:.2f} ms / {other * 1000:.2f} ms = {ours / other:.2f}x"
    return Result(what, measured, f"{most}x {of}", ours <= most * other)


def slowest(what: str, times: list[float], most: float) -> Result:
    measured = f"{median(times) * 1000:.0f} ms, slowest of {len(times)}: {max(times) * 1000:.0f} ms"
    target = f"{most} s" if most >= 1 else f"{most * 1000:.0f} ms"
    return Result(what, measured, target, max(times) < most)
