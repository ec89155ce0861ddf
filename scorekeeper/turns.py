"""Letting threads take turns where that is faster than running at once."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock


class Turns:
    """It is only for speed, so a thread that has waited `longest_wait` seconds goes ahead."""

    def __init__(self, longest_wait: float) -> None:
        self._lock, self._longest_wait = Lock(), longest_wait

    @contextmanager
    def turn(self) -> Iterator[None]:
        acquired = self._lock.acquire(timeout=self._longest_wait)
        try:
            yield
        finally:
            if acquired:
                self._lock.release()
