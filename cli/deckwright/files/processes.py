"""Shares work out among the cores: a pool of workers, and threads that keep several things going."""

import contextvars
import math
import os
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from typing import Any, TypeVar

from deckwright.files.worker import Worker, WorkerStoppedError
from deckwright.model.finding import usage_error
from deckwright.model.progress import Progress

MOST_PROCESSES = 61
THREADS = min(os.cpu_count() or 1, 4)

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")


class Workers(ThreadPoolExecutor):
    """A process starts only if none is idle. `count` are kept, and as many submitted calls run at once."""

    def __init__(self, count: int, memory_bytes: int | None = None) -> None:
        super().__init__(count)
        self._count, self._memory_bytes = count, memory_bytes
        self._progress = Progress()
        self._lock = threading.Lock()
        self._idle: list[Worker] = []
        self._all: set[Worker] = set()

    def run(
        self, work: Callable[[Progress], _Result], seconds: float = math.inf, progress: Progress | None = None
    ) -> _Result:
        """From any thread, which waits for it. Raises WorkerStoppedError."""
        with self._lock:
            self._all.add(worker := self._idle.pop() if self._idle else Worker(self._memory_bytes))
        try:
            return worker.run(work, lambda _: seconds, progress or self._progress)
        finally:
            with self._lock:
                self._idle.append(worker)
                if len(self._idle) > self._count:
                    self._all.remove(spare := self._idle.pop(0))
                    spare.close()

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
        with self._lock:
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


def side_by_side(work: Callable[[_Item], _Result], items: Iterable[_Item]) -> Iterator[_Result]:
    """For work that lets go of Python's lock, such as reading an image or waiting on a worker.

    The results come in order. Only a few items are taken ahead, since each may be large.
    """
    waiting: deque[Future[_Result]] = deque()
    pool = ThreadPoolExecutor(THREADS)
    try:
        for item in items:
            waiting.append(pool.submit(work, item))
            if len(waiting) > THREADS:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
