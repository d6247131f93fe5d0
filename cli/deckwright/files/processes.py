"""Several workers as one pool: for matches, for drawing images, and for a stranger's SVG files."""

import contextvars
import math
import os
import queue
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from typing import Any, TypeVar

from deckwright.files.worker import Worker, WorkerStoppedError
from deckwright.model.finding import usage_error
from deckwright.model.progress import Progress

MOST_PROCESSES = 61

_Result = TypeVar("_Result")


class Workers(ThreadPoolExecutor):
    """Each thread waits on a worker. The last that was used comes first, so others start only if they are needed."""

    def __init__(self, count: int, memory_bytes: int | None = None) -> None:
        super().__init__(count)
        self._progress = Progress()
        self._all = [Worker(memory_bytes) for _ in range(count)]
        self._idle = queue.LifoQueue[Worker]()
        for worker in self._all:
            self._idle.put(worker)

    def run(self, work: Callable[[Progress], _Result], seconds: float = math.inf) -> _Result:
        """From any thread, which waits for it. Raises WorkerStoppedError."""
        worker = self._idle.get()
        try:
            return worker.run(work, lambda _: seconds, self._progress)
        finally:
            self._idle.put(worker)

    def submit(self, function: Callable[..., _Result], /, *arguments: Any, **options: Any) -> "Future[_Result]":
        call = partial(function, *arguments, **options)
        return super().submit(contextvars.copy_context().run, self._called, call)

    def _called(self, call: Callable[[], _Result]) -> _Result:
        try:
            outcome = self.run(partial(_outcome, call))
        except WorkerStoppedError as stop:
            raise usage_error("A process ended before its work was done.", stop.detail or None) from None
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = True) -> None:
        """Stops all work at once, and leaves no process behind."""
        self._progress.cancel()
        super().shutdown(cancel_futures=True)
        for worker in self._all:
            worker.close()


def _outcome(call: Callable[[], _Result], progress: Progress) -> _Result | Exception:
    try:
        return call()
    except Exception as error:
        return error


def process_pool(wanted: int | None, tasks: int) -> AbstractContextManager[Workers | None]:
    """By default one process a core. Gives None where one is enough."""
    count = min(tasks, wanted or min(MOST_PROCESSES, os.cpu_count() or 1))
    return Workers(count) if count > 1 else nullcontext()
