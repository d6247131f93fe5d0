"""Slow work. Each task runs in a process of its own, so it holds up no page, shares no PDFium, and stops at once."""

import itertools
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Literal

from deckwright.files.processes import Workers
from deckwright.files.worker import WorkerStoppedError
from deckwright.model.finding import DeckwrightError, Finding
from deckwright.model.progress import Progress, Step
from deckwright.studio.server import News

_STEP_SECONDS = 0.1
_MOST_ENDED_JOBS = 12


@dataclass(frozen=True)
class Task:
    """Lasts while the page that asked waits for it. `work` must pickle. `reply` is given its result, in the server."""

    work: Callable[[Progress], Any]
    reply: Callable[[Any], Any]


@dataclass(frozen=True)
class Job(Task):
    """A task that goes on until it is done or stopped, whatever the pages do. `home` is the address that shows it."""

    title: str
    file: str
    home: str
    # Whether the cards are still those that it started with.
    is_current: Callable[[], bool] = lambda: True


@dataclass
class _Run:
    """`result` is that of the last run that gave one, which is `result_of`."""

    name: str
    job: Job
    number: int
    progress: Progress = field(default_factory=Progress)
    state: Literal["running", "done", "failed", "stopped"] = "running"
    step: Step | None = None
    problems: list[Finding] = field(default_factory=list)
    result: Any = None
    result_of: tuple[int, Job] | None = None

    def summary(self) -> dict[str, Any]:
        told = {"title": self.job.title, "file": self.job.file, "home": self.job.home}
        return told | {
            "name": self.name,
            "run": self.number,
            "state": self.state,
            "step": self.step and self.step._asdict(),
        }


def now_and_then(tell: Callable[[Step], None]) -> Progress:
    """Passes on no more steps than a page can show."""
    last = 0.0

    def listener(step: Step) -> None:
        nonlocal last
        if time.monotonic() - last > _STEP_SECONDS:
            last = time.monotonic()
            tell(step)

    return Progress(listener)


class Tasks:
    def __init__(self, news: News) -> None:
        self._news = news
        self._lock = threading.RLock()
        # One is kept for the next task, which then need not wait for a process to start.
        self._workers = Workers(1)
        # The latest for each function and file.
        self._runs: dict[tuple[str, str], _Run] = {}
        self._numbers = itertools.count(1)

    def run(self, task: Task, progress: Progress) -> Any:
        try:
            return task.reply(self._workers.run(task.work, progress=progress))
        except WorkerStoppedError as stop:
            raise DeckwrightError(Finding("usage", "The job ended before it was done.", stop.detail or None)) from None

    def start(self, name: str, job: Job, answer: Callable[[Callable[[], Any]], dict[str, Any]]) -> int:
        """Gives the run's number. If that job is running already, no other starts. `answer` catches its errors."""
        with self._lock:
            earlier = self._runs.get((name, job.file))
            if earlier and earlier.state == "running":
                return earlier.number
            run = _Run(name, job, next(self._numbers))
            if earlier:
                run.result, run.result_of = earlier.result, earlier.result_of
                del self._runs[name, job.file]
            for old in [key for key, each in self._runs.items() if each.state != "running"][:-_MOST_ENDED_JOBS]:
                del self._runs[old]
            run.progress = now_and_then(lambda step: self._note(run, step))
            self._runs[name, job.file] = run
            self._tell()
        threading.Thread(
            target=lambda: self._end(run, answer(lambda: self.run(job, run.progress))), daemon=True
        ).start()
        return run.number

    def _note(self, run: _Run, step: Step) -> None:
        run.step = step
        self._tell()

    def _end(self, run: _Run, answer: dict[str, Any]) -> None:
        with self._lock:
            if run.state != "running":
                return
            if "result" in answer:
                run.state, run.result, run.result_of = "done", answer["result"], (run.number, run.job)
            else:
                run.state, run.problems = "failed", answer["problems"]
            self._tell()

    def _tell(self) -> None:
        with self._lock:
            self._news.tell_of_jobs([run.summary() for run in self._runs.values()])

    def stop(self, name: str, file: str) -> None:
        with self._lock:
            if (run := self._runs.get((name, file))) and run.state == "running":
                run.state = "stopped"
                run.progress.cancel()
                self._tell()

    def outcome(self, name: str, file: str) -> dict[str, Any]:
        with self._lock:
            run = self._runs.get((name, file))
            result, problems = (run.result, run.problems) if run else (None, [])
            number, job = (run and run.result_of) or (0, None)
        return {
            "result": result,
            "run": number,
            "problems": problems,
            "isOutOfDate": bool(job and not job.is_current()),
        }

    def close(self) -> None:
        with self._lock:
            for name, file in self._runs:
                self.stop(name, file)
        self._workers.shutdown()
