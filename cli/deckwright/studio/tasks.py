"""Slow jobs. Each runs in a process of its own, so it holds up no page, shares no PDFium, and stops at once."""

import threading
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from deckwright.files.worker import Worker, WorkerStoppedError
from deckwright.model.finding import DeckwrightError, Finding
from deckwright.model.progress import Progress

_NO_MEMORY_LIMIT = 0


@dataclass(frozen=True)
class Task:
    """`work` must pickle. `reply` is given its result, in the server."""

    work: Callable[[Progress], Any]
    reply: Callable[[Any], Any]


class Tasks:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        # One is kept for the next job, which then need not wait for a process to start.
        self._idle: Worker | None = None
        self._busy: set[Worker] = set()

    def run(self, task: Task, progress: Progress) -> Any:
        with self._lock:
            worker, self._idle = self._idle or Worker(_NO_MEMORY_LIMIT), None
            self._busy.add(worker)
        try:
            return task.reply(worker.run(task.work, lambda _: float("inf"), progress))
        except WorkerStoppedError as stop:
            raise DeckwrightError(Finding("usage", "The job ended before it was done.", stop.detail or None)) from None
        finally:
            with self._lock:
                self._busy.discard(worker)
                spare, self._idle = self._idle, worker
            if spare:
                spare.close()

    def close(self) -> None:
        with self._lock:
            workers = [*self._busy, *filter(None, [self._idle])]
        for worker in workers:
            worker.close()
