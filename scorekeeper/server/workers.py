"""The threads that run the app."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future
from queue import SimpleQueue
from threading import Thread
from typing import Any, TypeVar

Result = TypeVar("Result")


class Workers:
    """A `ThreadPoolExecutor` would keep the process from ending while a request is stuck."""

    def __init__(self, count: int) -> None:
        self._jobs: SimpleQueue[tuple[Callable[[], object], Future[Any]]] = SimpleQueue()
        for _ in range(count):
            Thread(target=self._work, daemon=True).start()

    async def run(self, job: Callable[[], Result]) -> Result:
        self._jobs.put((job, future := Future[Result]()))
        return await asyncio.wrap_future(future)

    def _work(self) -> None:
        while True:
            _run(*self._jobs.get())


def _run(job: Callable[[], object], future: Future[Any]) -> None:
    if future.set_running_or_notify_cancel():
        try:
            future.set_result(job())
        except Exception as error:
            future.set_exception(error)
